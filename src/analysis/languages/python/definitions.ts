import type { Item, Parameter, Signature, Traits } from "../items.js";
import type { Handlers, Reading } from "../reading.js";
import { CALL, INSTANCE, MODULE, OPAQUE, onward, type Route, SELF, UNWRAP, WRAP } from "../routes.js";
import type { Syntax } from "../syntax.js";
import { bindingsIn, importedName, targetsIn } from "./bindings.js";
import { annotated } from "./expressions.js";

/** Any other decorator may give a function other parameters, or a class other members. */
const TRANSPARENT =
  /^(staticmethod|classmethod|abstractmethod|override|final|overload|cache|lru_cache|contextmanager|asynccontextmanager|dataclass|total_ordering|unique|runtime_checkable)$/;
/** Before a name: the pytest fixture that a test's parameter asks for. */
export const FIXTURE = "fixture ";
const PROPERTY = /property$|^(setter|getter|deleter)$/;
/** They bring no member that a class would define for itself. */
const PLAIN_BASE = /^(\w+\.)?(object|ABC|Generic|Protocol|NamedTuple|Enum|IntEnum|Exception)(\[|$)/;
const DEFINING = /^(decorated_definition|(function|class)_definition|import(_from)?_statement)$/;

/** The names that each function binds in one place only, so that their value is known. */
const boundOnce = new WeakSet<Syntax>();

export const DEFINITIONS: Handlers = {
  decorated_definition: (node, reading) => reading.visit(node.child("definition")),
  function_definition: readFunction,
  class_definition: readClass,
  future_import_statement() {},
  import_statement(node, reading) {
    for (const entry of node.all("name")) {
      const path = (entry.child("name") ?? entry).text;
      const [first = "", ...rest] = path.split(".");
      const route = [MODULE, first, ...rest];
      const item = bindImport(entry, entry.child("alias") ? route : [MODULE, first], reading);
      for (let end = 3; end <= route.length; end++) {
        const use = { route: route.slice(0, end), line: reading.lineOf(entry), role: "any" as const };
        item?.uses.push({ ...item.uses.at(-1), ...use });
      }
    }
  },
  import_from_statement(node, reading) {
    const module = [MODULE, node.child("module_name")?.text.replace(/\s/g, "") ?? ""];
    if (node.ofType("wildcard_import").length > 0) reading.link(node, { form: "wildcard", name: "*", route: module });
    for (const entry of node.all("name")) {
      const item = bindImport(entry, [...module, (entry.child("name") ?? entry).text], reading);
      const last = item?.uses.at(-1);
      if (last) item?.uses.push({ ...last, route: module });
    }
  },
  assignment: readAssignment,
  augmented_assignment(node, reading) {
    reading.visitAll(node.children);
  },
  for_statement(node, reading) {
    assign(node.child("left"), onward(reading.visit(node.child("right")), UNWRAP), reading);
    reading.visitAll(node.children.slice(2));
  },
  as_pattern({ parent, children: [value, target] }, reading) {
    const route = reading.visit(value);
    if (target?.type !== "as_pattern_target") return;
    const isEntered = parent?.type === "with_item" && target.children[0]?.type === "identifier";
    assign(target.children[0], isEntered ? onward(route, "__enter__", CALL) : OPAQUE, reading);
  },
  named_expression: (node, reading) => assign(node.child("name"), reading.visit(node.child("value")), reading),
  type_alias_statement(node, reading) {
    assign(targetsIn(node.child("left"))[0], OPAQUE, reading);
    reading.visit(node.child("right"));
  },
};

/** A module's or a class's statements. */
export function readSuite(suite: Syntax | undefined, reading: Reading): void {
  for (const node of suite?.children ?? []) {
    const inner = node.type === "expression_statement" ? node.children[0] : node;
    const assignsName = inner?.type === "assignment" && inner.child("left")?.type === "identifier";
    if (inner?.type === "string") reading.ignore(node);
    else if (assignsName || DEFINING.test(node.type)) reading.visit(inner);
    else reading.define({ node, body: node }, { form: "code", name: "" }, () => reading.visit(node));
  }
}

/** Inside an `if` or a `try`, a name may well be defined twice. */
function traitsOf(name: string, reading: Reading, isUnique = true): Omit<Traits, "form"> {
  const isConditional = reading.item?.form === "code";
  const slot = isUnique && !isConditional && name !== "_" ? name : undefined;
  return { name, slot, isReplaceable: true, condition: isConditional ? "run time" : undefined };
}

/** Returns the item that holds its use. */
function bindImport(entry: Syntax, route: Route, reading: Reading): Item | undefined {
  const name = importedName(entry);
  if (!name) return undefined;
  if (!reading.locals.isInside) return reading.link(entry, { form: "import", route, ...traitsOf(name.text, reading) });
  assign(name, reading.use(route, entry, { role: "any" }), reading);
  return reading.item;
}

function readAssignment(node: Syntax, reading: Reading): Route {
  const [left, right, type] = [node.child("left"), node.child("right"), node.child("type")];
  function value(): Route {
    const [declared, given] = [annotated(type, reading), reading.visit(right)];
    return type ? declared : given;
  }
  if (reading.locals.isInside || left?.type !== "identifier" || node.parent?.type === "assignment") {
    return assign(left, value(), reading);
  }
  const isConstant = /^_*[A-Z][A-Z\d_]*$/.test(left.text) && !right?.text.includes(left.text);
  const traits = traitsOf(left.text, reading, isConstant || type !== undefined);
  const marks = type && !/\bClassVar\b|\binit\s*=\s*False/.test(node.text) ? fieldMarks(node) : undefined;
  reading.define({ node, body: right }, { form: "value", ...traits, marks }, (item) => {
    const outer = item.parent;
    item.route = value();
    // In `a = b = 1`, `b` was taken for a member of `a`.
    for (const member of item.members.splice(0)) {
      Object.assign(member, { parent: outer, owner: outer?.name });
      (outer?.members ?? reading.source.top).push(member);
    }
  });
  return OPAQUE;
}

/** What a dataclass makes of an annotated name. */
function fieldMarks(node: Syntax): string[] {
  const value = node.child("right")?.text;
  const isRequired = value === undefined || (/^(\w+\.)?field\(/.test(value) && !value.includes("default"));
  return ["field", isRequired ? "required" : "", /\bkw_only\s*=\s*True/.test(value ?? "") ? "by name" : ""];
}

function assign(target: Syntax | undefined, route: Route, reading: Reading): Route {
  if (!target) return route;
  if (target.type === "identifier") {
    if (!reading.locals.isInside) reading.imply(target, { form: "value", name: target.text, route }, reading.container);
    else if (boundOnce.has(target)) reading.locals.assign(target.text, route);
  } else if (target.type === "attribute") {
    const holder = reading.visit(target.child("object"));
    const isOwn = holder[0] === SELF && holder.every((step, index) => index === 0 || step === INSTANCE);
    const name = target.child("attribute")?.text ?? "";
    if (isOwn) reading.imply(target, { form: "field", name, route }, reading.item?.parent);
  } else if (target.type === "subscript") reading.visit(target);
  else for (const part of target.children) assign(part, OPAQUE, reading);
  return route;
}

/** A decorator's last name. Only the standard library's `cache` is known to keep a function's parameters. */
function markOf({ text }: Syntax): string {
  const name = /(\w+)\s*(\(|#|$)/.exec(text)?.[1] ?? "";
  return name === "cache" && !/^@(functools\.)?cache/.test(text) ? text : name;
}

function decoratorsOf(node: Syntax): { whole: Syntax; decorators: Syntax[]; marks: string[] } {
  const whole = node.parent?.type === "decorated_definition" ? node.parent : node;
  const decorators = whole.ofType("decorator");
  return { whole, decorators, marks: decorators.map(markOf) };
}

function readFunction(node: Syntax, reading: Reading): void {
  const { whole, decorators, marks } = decoratorsOf(node);
  const body = node.child("body");
  const isMethod = !reading.locals.isInside && reading.container?.form === "class" && !marks.includes("staticmethod");
  const isOnClass = marks.includes("classmethod") || /^__(new|init_subclass)__$/.test(node.child("name")?.text ?? "");

  function read(item?: Item): void {
    reading.visitAll(decorators);
    const { signature, names } = signatureOf(node.child("parameters"), reading);
    const declared = node.child("return_type") && annotated(node.child("return_type"), reading);
    const [receiver] = names;
    if (item && /^test/.test(item.name))
      for (const each of names) if (each.route === OPAQUE) each.route = [FIXTURE + each.node.text, CALL];
    if (isMethod && receiver && signature.parameters.length > 0) receiver.route = isOnClass ? [SELF] : [SELF, INSTANCE];
    const inferred = reading.resultOf(() => readBody(body, names, reading));
    if (!item) return;
    const result = declared ?? inferred;
    if (isMethod && isOnClass) signature.parameters.shift();
    const isPlain = marks.every((mark) => TRANSPARENT.test(mark));
    if (isPlain) item.signature = { ...signature, hasReceiver: isMethod && !isOnClass };
    const isResult = item.form === "field" || (isPlain && !marks.some((mark) => mark.endsWith("contextmanager")));
    if (isResult || marks.join() === "fixture") item.route = node.has("async") ? onward(result, WRAP) : result;
  }
  if (reading.locals.isInside) {
    read();
    return;
  }
  const isVersion = marks.some((mark) => /^(overload|setter|getter|deleter|register|dispatch|expression)$/.test(mark));
  const traits = traitsOf(node.child("name")?.text ?? "", reading, !isVersion);
  const form = marks.some((mark) => PROPERTY.test(mark)) ? "field" : "function";
  const isAbstract = marks.includes("abstractmethod") && reading.container?.marks?.includes("abstract");
  reading.define({ node: whole, body }, { form, ...traits, isAbstract, marks }, read).kind = "function";
}

interface Named {
  node: Syntax;
  route: Route;
}

function readBody(body: Syntax | undefined, parameters: Named[], reading: Reading): void {
  if (!body) return;
  const { bound, global, narrowed } = bindingsIn(body);
  const counts = new Map<string, number>();
  for (const { text } of [...bound, ...narrowed, ...parameters.map(({ node }) => node)])
    counts.set(text, (counts.get(text) ?? 0) + 1);
  for (const name of global) reading.imply(name, { form: "value", name: name.text });
  const [first] = body.children;
  if (first?.children[0]?.type === "string") reading.ignore(first);
  reading.locals.within(() => {
    for (const name of bound) {
      if (counts.get(name.text) === 1) boundOnce.add(name);
      reading.bind(name);
    }
    for (const { node, route } of parameters) reading.bind(node, counts.get(node.text) === 1 ? route : OPAQUE);
    reading.visitAll(body.children);
  });
}

function signatureOf(list: Syntax | undefined, reading: Reading): { signature: Signature; names: Named[] } {
  const signature: Signature = { parameters: [] };
  const names: Named[] = [];
  let by: Parameter["by"];
  for (const parameter of list?.children ?? []) {
    const head = /^(typed|default)/.test(parameter.type) ? parameter.children[0] : parameter;
    const [node] = targetsIn(head);
    const route = annotated(parameter.child("type"), reading);
    reading.visit(parameter.child("value"));
    if (node) names.push({ node, route: node === head ? route : OPAQUE });
    if (head?.type === "positional_separator") for (const earlier of signature.parameters) earlier.by = "position";
    else if (head?.type === "keyword_separator") by = "name";
    else if (head?.type === "list_splat_pattern") [signature.takesMore, by] = [true, "name"];
    else if (head?.type === "dictionary_splat_pattern") signature.takesMoreNames = true;
    else signature.parameters.push({ name: node?.text ?? "", by, isOptional: parameter.child("value") !== undefined });
  }
  return { signature, names };
}

function readClass(node: Syntax, reading: Reading): void {
  const { whole, decorators, marks } = decoratorsOf(node);
  const [body, heritage = []] = [node.child("body"), node.child("superclasses")?.children];
  if (reading.locals.isInside) {
    reading.visitAll([...decorators, ...heritage]);
    readBody(body, [], reading);
    return;
  }
  const isRewritten =
    !marks.every((mark) => TRANSPARENT.test(mark)) ||
    heritage.some(({ text }) => /^metaclass\s*=(?!.*ABCMeta)/.test(text));
  const isOpen =
    isRewritten || /\b(def __getattr(ibute)?__|setattr\(\s*(self|cls)|self\.__dict__)\b/.test(body?.text ?? "");
  const kinds = heritage.flatMap(({ text }) => /\b(NamedTuple|Enum|IntEnum|Exception)$/.exec(text)?.[1] ?? []);
  const traits = { ...traitsOf(node.child("name")?.text ?? "", reading), isOpen };
  const allMarks = [...marks, ...kinds, ...(heritage.length > 0 ? ["abstract"] : [])];
  if (isRewritten) allMarks.push("rewritten");
  if (decorators.some(({ text }) => /\binit\s*=/.test(text))) allMarks.push("own init");
  reading.define({ node: whole, body }, { form: "class", ...traits, marks: allMarks }, (item) => {
    reading.visitAll(decorators);
    item.bases = heritage.flatMap((base) => {
      const route = reading.visit(base.type === "subscript" ? base.child("value") : base);
      reading.visitAll(base.all("subscript"));
      return base.type === "keyword_argument" || PLAIN_BASE.test(base.text) ? [] : [route];
    });
    readSuite(body, reading);
    item.isAbstract = item.members.some(({ isAbstract }) => isAbstract);
  });
}

import type { Item, Parameter, Signature } from "../items.js";
import type { Reading } from "../reading.js";
import { CALL, INSTANCE, OPAQUE, onward, type Route, SELF, WRAP } from "../routes.js";
import type { Syntax } from "../syntax.js";
import { boundOnce, traitsOf } from "./assignments.js";
import { bindingsIn, targetsIn } from "./bindings.js";
import { annotated } from "./expressions.js";

/** Before a name: the pytest fixture that a test's parameter asks for. */
export const FIXTURE = "fixture ";
const PROPERTY = /property$|^(setter|getter|deleter)$/;
/** Any other decorator may give a function other parameters, or a class other members. */
export const TRANSPARENT =
  /^(staticmethod|classmethod|abstractmethod|override|final|overload|cache|lru_cache|contextmanager|asynccontextmanager|dataclass|total_ordering|unique|runtime_checkable)$/;

export function readFunction(node: Syntax, reading: Reading): void {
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

export function readBody(body: Syntax | undefined, parameters: Named[], reading: Reading): void {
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

/** A decorator's last name. Only the standard library's `cache` is known to keep a function's parameters. */
function markOf({ text }: Syntax): string {
  const name = /(\w+)\s*(\(|#|$)/.exec(text)?.[1] ?? "";
  return name === "cache" && !/^@(functools\.)?cache/.test(text) ? text : name;
}

export function decoratorsOf(node: Syntax): { whole: Syntax; decorators: Syntax[]; marks: string[] } {
  const whole = node.parent?.type === "decorated_definition" ? node.parent : node;
  const decorators = whole.ofType("decorator");
  return { whole, decorators, marks: decorators.map(markOf) };
}

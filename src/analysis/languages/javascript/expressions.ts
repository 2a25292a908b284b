import type { Handlers, Reading } from "../reading.js";
import { CALL, INSTANCE, MODULE, OPAQUE, onward, type Route, SELF, SUPER, UNWRAP, WRAP } from "../routes.js";
import type { Syntax } from "../syntax.js";
import { FUNCTIONS, hoistedIn, isReassigned, namesIn, readPattern } from "./bindings.js";

/** The module that is being read. */
const OWN_MODULE: Route = [MODULE, ""];

const TESTS = /^(unary_expression|(if|while)_statement|ternary_expression)$/;

export const EXPRESSIONS: Handlers = {
  ...Object.fromEntries(
    [...FUNCTIONS].map((type) => [type, (node: Syntax, reading: Reading) => void readFunction(node, reading)]),
  ),
  identifier: (node, reading) =>
    isExports(node, reading) ? exportsAt(node, reading) : reading.guarded(isTypeTested(node), () => reading.name(node)),
  shorthand_property_identifier: (node, reading) => void reading.name(node),
  this: (node, reading) =>
    isInOwnMethod(node, reading) ? (reading.item?.isStatic ? [SELF] : [SELF, INSTANCE]) : OPAQUE,
  super: (node, reading) => (isInOwnMethod(node, reading) ? [SUPER] : OPAQUE),
  parenthesized_expression: (node, reading) => reading.visit(node.children[0]),
  await_expression: (node, reading) => onward(reading.visit(node.children[0]), UNWRAP),
  member_expression(node, reading) {
    if (isExports(node, reading)) return exportsAt(node, reading);
    const object = reading.visit(node.child("object"));
    return reading.guarded(isTested(node), () => reading.member(object, node.child("property")));
  },
  call_expression(node, reading) {
    const [callee, [first] = []] = [node.child("function"), node.child("arguments")?.children];
    const isLoad = callee?.type === "import" || callee?.text === "require";
    if (isLoad && first?.type === "string") {
      const module = reading.use([MODULE, first.text.slice(1, -1)], node, { role: "any" });
      return callee?.type === "import" ? onward(module, WRAP) : module;
    }
    reading.visit(node.child("arguments"));
    return onward(reading.visit(callee), CALL);
  },
  return_statement: (node, reading) => reading.returns(reading.visit(node.children[0])),
  new_expression(node, reading) {
    reading.visit(node.child("arguments"));
    return onward(reading.visit(node.child("constructor")), CALL);
  },
  assignment_expression: readAssignment,
  if_statement(node, reading) {
    reading.visit(node.child("condition"));
    const isProbe = /\btypeof\b|^\(\s*[\w$]+(\.[\w$]+)+\s*\)$/.test(node.child("condition")?.text ?? "");
    reading.unsure(isProbe, () => reading.visitAll(node.children.slice(1)));
  },
  try_statement(node, reading) {
    const isOptional =
      node.child("handler") !== undefined && /\b(require|import)\(/.test(node.child("body")?.text ?? "");
    reading.guarded(isOptional, () => reading.visitAll(node.children));
  },
  statement_block: (node, reading) => reading.locals.within(() => readStatements(node.children, reading)),
  for_statement: (node, reading) => reading.locals.within(() => readStatements(node.children, reading)),
  switch_body(node, reading) {
    const statements = node.children.flatMap(({ children }) => children);
    reading.locals.within(() => readStatements(statements, reading));
  },
  for_in_statement: (node, reading) => readWithNames(node, node.child("left"), reading),
  catch_clause: (node, reading) => readWithNames(node, node.child("parameter"), reading),
  variable_declarator(node, reading) {
    readPattern(node.child("name"), reading.visit(node.child("value")), reading, ({ text }, route) => {
      if (node.parent?.has("const")) reading.locals.assign(text, route);
      else if (route[0] === MODULE && !isReassigned(text, reading)) reading.locals.assign(text, route);
    });
  },
  class: (node, reading) => readWithNames(node, node.child("name"), reading),
  class_declaration: (node, reading) => reading.visitAll(node.children.filter(({ field }) => field !== "name")),
  jsx_opening_element: readTag,
  jsx_self_closing_element: readTag,
  jsx_closing_element() {},
};

export function isExports(node: Syntax | undefined, reading: Reading): boolean {
  if (!node || node.end - node.start > "module.exports".length) return false;
  return node.text === "module.exports" || (node.text === "exports" && !reading.locals.has("exports"));
}

/** Once the object is passed on, anything may be put on it. */
function exportsAt(node: Syntax, reading: Reading): Route {
  if (node.parent?.type !== "member_expression") reading.source.isOpen = true;
  return OWN_MODULE;
}

function isTypeTested({ parent }: Syntax): boolean {
  return parent?.has("typeof") ?? false;
}

/** Whether the code is ready for a member to be missing. */
function isTested({ parent, field }: Syntax): boolean {
  if (!parent) return false;
  if (parent.type === "parenthesized_expression") return isTested(parent);
  if (parent.type === "binary_expression") {
    const isLogical = ["&&", "||", "??"].some((operator) => parent.has(operator));
    return isLogical ? field === "left" || isTested(parent) : /^[=!]=/.test(parent.keywords.join());
  }
  if (field === "object" || field === "function") return parent.child("optional_chain") !== undefined;
  return TESTS.test(parent.type) && (field === "condition" || field === "argument");
}

/** Whether `this` is an instance of the class whose member is being read. */
function isInOwnMethod(node: Syntax, { item }: Reading): boolean {
  let around = node.parent;
  while (around && around.parent?.type !== "class_body") {
    if (FUNCTIONS.has(around.type) && around.type !== "arrow_function") return false;
    around = around.parent;
  }
  return item?.parent?.form === "class" && around?.start === item.start;
}

/** Returns the route to its result. */
export function readFunction(node: Syntax, reading: Reading): Route {
  return reading.locals.within(() => {
    const [name, body] = [node.child("name"), node.child("body")];
    const parameters = node.child("parameters") ?? node.child("parameter");
    if (node.type === "function_expression" || node.type === "generator_function") reading.bind(name);
    else if (name?.type === "computed_property_name") reading.visit(name);
    for (const each of [...namesIn(parameters), ...(body ? hoistedIn(body) : [])]) reading.bind(each);
    readPattern(parameters, OPAQUE, reading, () => {});
    const result = reading.resultOf(() =>
      body?.type === "statement_block" ? reading.visit(body) : reading.returns(reading.visit(body)),
    );
    if (node.has("*") || node.has("get")) return OPAQUE;
    return node.has("async") ? onward(result, WRAP) : result;
  });
}

/** What a block declares holds from its first line. */
function readStatements(statements: Syntax[], reading: Reading): void {
  for (const statement of statements) {
    if (/^(class|(generator_)?function)_declaration$/.test(statement.type)) reading.bind(statement.child("name"));
    if (statement.type !== "lexical_declaration") continue;
    for (const name of statement.children.flatMap((each) => namesIn(each.child("name")))) {
      reading.bind(name, OPAQUE, { isUnique: true });
    }
  }
  reading.visitAll(statements);
}

function readWithNames(node: Syntax, pattern: Syntax | undefined, reading: Reading): void {
  reading.locals.within(() => {
    for (const name of namesIn(pattern)) reading.bind(name);
    reading.visitAll(node.children.filter((child) => child !== pattern));
  });
}

function readAssignment(node: Syntax, reading: Reading): Route {
  const [left, value] = [node.child("left"), reading.visit(node.child("right"))];
  if (left?.type !== "member_expression" || isExports(left, reading)) return reading.visit(left) && value;
  const [holder, name] = [reading.visit(left.child("object")), left.child("property")?.text ?? ""];
  if (holder === OWN_MODULE) reading.imply(left, { form: "export", name, exportedAs: name });
  else if (holder[0] === SELF && holder.length <= 2 && holder.at(-1) === (reading.item?.isStatic ? SELF : INSTANCE)) {
    reading.imply(left, { form: "field", name, route: value }, reading.item?.parent);
  } else if (holder.length === 1) reading.imply(left, { form: "field", name, owner: holder[0] });
  return value;
}

function readTag(node: Syntax, reading: Reading): void {
  const isElement = (child: Syntax) => child.field === "name" && /^[a-z][\w:-]*$/.test(child.text);
  reading.visitAll(node.children.filter((child) => !isElement(child)));
}

import type { Call } from "../items.js";
import type { Handlers, Reading } from "../reading.js";
import { INSTANCE, NUMBER, OPAQUE, onward, type Route, SELF, SUPER, TEXT, TRUTH, UNWRAP } from "../routes.js";
import type { Syntax } from "../syntax.js";
import { qualifiedRoute, typeNamed, valueTyped } from "./types.js";

const BLOCKS = ["block", "for_statement", "catch_clause", "try_with_resources_statement", "switch_rule"];
/** A switch directly inside one of these is a statement, and gives no value. */
const HOLDS_STATEMENTS =
  /^(block|constructor_body|switch_block_statement_group|(labeled|expression|if|for|enhanced_for|while)_statement)$/;
const QUALIFIED = /^[a-z]\w*(\.[a-z]\w*)+\.[A-Z]\w*[a-z]\w*$/;

export const EXPRESSIONS: Handlers = {
  ...Object.fromEntries(BLOCKS.map((type) => [type, (node: Syntax, reading: Reading) => reading.block(node)])),
  identifier: (node, reading) => reading.name(node),
  type_identifier: typeNamed,
  scoped_type_identifier: typeNamed,
  this: () => [SELF, INSTANCE],
  super: () => [SUPER],
  string_literal: () => TEXT,
  decimal_integer_literal: () => NUMBER,
  decimal_floating_point_literal: () => NUMBER,
  true: () => TRUTH,
  false: () => TRUTH,
  break_statement() {},
  continue_statement() {},
  labeled_statement: (node, reading) => reading.visitAll(node.children.slice(1)),
  marker_annotation: readAnnotation,
  annotation: readAnnotation,
  parenthesized_expression: (node, reading) => reading.visit(node.children[0]),
  cast_expression(node, reading) {
    reading.visit(node.child("value"));
    const [type, other] = node.all("type").map((each) => valueTyped(each, reading));
    return other ? OPAQUE : type;
  },
  array_access(node, reading) {
    reading.visit(node.child("index"));
    return onward(reading.visit(node.child("array")), UNWRAP);
  },
  field_access(node, reading) {
    const [object, field] = [node.child("object"), node.child("field")];
    if (field?.type === "this") return onward(typeNamed(object, reading), INSTANCE);
    if (QUALIFIED.test(node.text)) return reading.use(qualifiedRoute(node.text), node, { role: "type" });
    return reading.member(holder(object, reading), field, node.field === "object" ? "container" : "value");
  },
  method_invocation(node, reading) {
    const [object, name] = [node.child("object"), node.child("name") as Syntax];
    reading.visit(node.child("type_arguments"));
    const call = argumentsOf(node, reading);
    // In `Base.super.run()` the object is a type, and yet the method is no static one.
    const isOfBase = node.ofType("super").some(({ field }) => field !== "object");
    if (!object) return reading.call([name.text], name, call);
    return reading.call(reading.member(isOfBase ? [SUPER] : holder(object, reading), name), name, call);
  },
  method_reference(node, reading) {
    const from = holder(node.children[0], reading);
    if (!node.has("new")) reading.member(from, node.children.at(-1), "any");
  },
  explicit_constructor_invocation(node, reading) {
    const type = node.child("constructor")?.type === "this" ? [SELF] : reading.item?.parent?.bases?.[0];
    const call = argumentsOf(node, reading);
    if (type) reading.use(type, node, { role: "type", call });
  },
  local_variable_declaration(node, reading) {
    reading.visitAll(node.ofType("modifiers"));
    for (const declarator of node.all("declarator")) readVariable(node, declarator, reading);
  },
  resource: (node, reading) =>
    node.child("name") ? readVariable(node, node, reading) : reading.visitAll(node.children),
  formal_parameter: (node, reading) => void readParameter(node, reading),
  catch_formal_parameter(node, reading) {
    const [type, other] = node.ofType("catch_type")[0]?.children.map((each) => valueTyped(each, reading)) ?? [];
    reading.bind(node.child("name"), other ? OPAQUE : type, { isVariable: true });
  },
  enhanced_for_statement: (node, reading) =>
    reading.locals.within(() => {
      const list = reading.visit(node.child("value"));
      const type = node.child("type");
      const value = type?.text === "var" ? onward(list, UNWRAP) : valueTyped(type, reading, node);
      reading.bind(node.child("name"), value, { isVariable: true });
      reading.visit(node.child("body"));
    }),
  lambda_expression: (node, reading) =>
    reading.locals.within(() => {
      const list = node.child("parameters");
      if (list?.type === "formal_parameters") reading.visit(list);
      else for (const name of list?.type === "identifier" ? [list] : (list?.children ?? [])) reading.bind(name);
      reading.visit(node.child("body"));
    }),
  instanceof_expression(node, reading) {
    reading.visitAll([...node.all("left"), ...node.all("pattern")]);
    bindPattern(node.child("right"), node.child("name"), reading);
  },
  type_pattern: ({ children }, reading) => bindPattern(children.at(-2), children.at(-1), reading),
  record_pattern_component: ({ children }, reading) => bindPattern(children.at(-2), children.at(-1), reading),
  switch_expression: readSwitch,
  return_statement(node, reading) {
    const value = reading.visit(node.children[0]);
    if (!isInLambda(node)) reading.expectFit(reading.item?.route, value, node);
  },
};

export function argumentsOf(node: Syntax, reading: Reading): Call {
  const values = node.child("arguments")?.children.map((argument) => reading.visit(argument)) ?? [];
  return { values, hasNoHandler: hasNoHandler(node) };
}

/** Whether the code around a call can let no checked exception through. */
function hasNoHandler({ parent }: Syntax): boolean {
  if (!parent || parent.type === "lambda_expression" || parent.type === "class_body") return false;
  if (parent.ofType("catch_clause").length > 0) return false;
  if (parent.type !== "method_declaration" && parent.type !== "constructor_declaration") return hasNoHandler(parent);
  return parent.ofType("throws").length === 0 && !parent.ofType("modifiers")[0]?.text.includes("SneakyThrows");
}

function isInLambda({ parent }: Syntax): boolean {
  if (!parent || parent.type === "method_declaration") return false;
  return parent.type === "lambda_expression" || isInLambda(parent);
}

export function readParameter(node: Syntax, reading: Reading): Route {
  reading.visitAll(node.ofType("modifiers"));
  const type = valueTyped(node.child("type"), reading, node);
  reading.bind(node.child("name"), type, { isVariable: true });
  return type;
}

/** What stands before a dot may be a variable or a type. */
function holder(node: Syntax | undefined, reading: Reading): Route {
  return node?.type === "identifier" ? reading.name(node, "container") : reading.visit(node);
}

/** Its scope follows the flow of control, so it only hides a name, and gives it no type that could be wrong. */
function bindPattern(type: Syntax | undefined, name: Syntax | undefined, reading: Reading): void {
  reading.visit(type);
  reading.bind(name);
}

function readVariable(declaration: Syntax, declarator: Syntax, reading: Reading): void {
  const [type, name] = [declaration.child("type"), declarator.child("name")];
  const given = reading.visit(declarator.child("value"));
  const declared = type?.text === "var" ? undefined : valueTyped(type, reading, declarator);
  reading.expectFit(declared, given, declarator);
  // A pattern's variable may have left its scope, so only another declaration counts as a duplicate.
  const isUnique = name !== undefined && name.text !== "_" && reading.locals.isVariable(name.text);
  reading.bind(name, declared ?? given, { isVariable: true, isUnique });
}

function readAnnotation(node: Syntax, reading: Reading): void {
  const type = typeNamed(node.child("name"), reading);
  for (const argument of node.child("arguments")?.children ?? []) {
    reading.member(type, argument.child("key"), "any");
    reading.visit(argument.child("value") ?? argument);
  }
}

function readSwitch(node: Syntax, reading: Reading): void {
  const value = reading.visit(node.child("condition"));
  const groups = node.child("body")?.children ?? [];
  const labels = groups.flatMap((group) => group.ofType("switch_label"));
  const names = labels.flatMap((label) => label.ofType("identifier"));
  reading.expectDistinct(
    labels.flatMap((label) => label.ofType("identifier", "string_literal", "decimal_integer_literal")),
  );
  // A label is a constant of the value's enum, or any other constant.
  const [first] = names.map((name) => reading.member(value, name));
  reading.locals.within(() => reading.visitAll(groups));
  const isValue = !HOLDS_STATEMENTS.test(node.parent?.type ?? "");
  const isPlain = labels.every(
    (label) => !label.has("default") && label.children.every((each) => names.includes(each)),
  );
  if (first && isValue && isPlain) reading.use(first, node, { cases: names.map(({ text }) => text) });
}

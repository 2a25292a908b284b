import type { Handlers, Reading } from "../reading.js";
import { INNER, INSTANCE, NUMBER, OPAQUE, onward, type Route, SELF, TEXT, TRUTH, UNWRAP } from "../routes.js";
import type { Syntax } from "../syntax.js";
import { attributesOf, importsIn, pathRoute, valueTyped } from "./paths.js";

const asType = (node: Syntax, reading: Reading) => pathRoute(node, reading, "type");
const asValue = (node: Syntax, reading: Reading) => pathRoute(node, reading, "value");
const asBlock = (node: Syntax, reading: Reading) => reading.block(node);
const unwrapped = (node: Syntax, reading: Reading) => onward(reading.visit(node.children[0]), UNWRAP);
const skipped = () => {};

export const EXPRESSIONS: Handlers = {
  identifier: asValue,
  scoped_identifier: asValue,
  generic_function: asValue,
  type_identifier: asType,
  scoped_type_identifier: asType,
  self: () => [SELF, INSTANCE],
  attribute_item: skipped,
  inner_attribute_item: skipped,
  lifetime: skipped,
  label: skipped,
  visibility_modifier: skipped,
  string_literal: (node) => (node.text.startsWith('"') ? TEXT : OPAQUE),
  integer_literal: () => NUMBER,
  float_literal: () => NUMBER,
  boolean_literal: () => TRUTH,
  type_binding: (node, reading) => void reading.visit(node.child("type")),
  parenthesized_expression: (node, reading) => reading.visit(node.children[0]),
  reference_expression: (node, reading) => reading.visit(node.child("value")),
  try_expression: unwrapped,
  await_expression: unwrapped,
  index_expression(node, reading) {
    const [list, index] = node.children.map((each) => reading.visit(each));
    return list && index === NUMBER ? onward(list, UNWRAP) : OPAQUE;
  },
  field_expression(node, reading) {
    const value = reading.visit(node.child("value"));
    return node.child("field")?.type === "field_identifier" ? reading.member(value, node.child("field")) : OPAQUE;
  },
  call_expression(node, reading) {
    const list = node.child("arguments")?.children ?? [];
    const isSpread = list.some(({ type, text }) => type === "attribute_item" || text === "..");
    const values = list.map((argument) => reading.visit(argument));
    const callee = node.child("function");
    // `(a.b)()` calls a field.
    if (callee?.type === "parenthesized_expression") return reading.visit(callee) && OPAQUE;
    return reading.call(reading.visit(callee), node, { values: isSpread ? [] : values, isSpread });
  },
  struct_expression(node, reading) {
    const type = pathRoute(node.child("name"), reading, "type");
    const entries = node.child("body")?.children.filter((entry) => entry.type !== "attribute_item") ?? [];
    const given = entries.filter((entry) => entry.type !== "base_field_initializer");
    const names = given.flatMap((entry) => entry.children.find((each) => each.type !== "attribute_item") ?? []);
    if (given.length === entries.length) reading.refine(type, node, { fields: names.map(({ text }) => text) });
    if (!node.text.includes("cfg(")) reading.expectDistinct(names);
    const value = onward(type, INSTANCE);
    for (const entry of entries) {
      const content = reading.visit(entry.children.at(-1));
      const name = names[given.indexOf(entry)];
      if (name?.type !== "integer_literal") reading.expectFit(reading.member(value, name), content, entry);
    }
    return value;
  },
  block: readBlock,
  if_expression(node, reading) {
    reading.locals.within(() => reading.visitAll([...node.all("condition"), ...node.all("consequence")]));
    reading.visit(node.child("alternative"));
  },
  while_expression: asBlock,
  let_declaration(node, reading) {
    const [type, value] = [node.child("type"), reading.visit(node.child("value"))];
    reading.visit(node.child("alternative"));
    const isDeclared = type !== undefined && type.text !== "_";
    readPattern(node.child("pattern"), isDeclared ? valueTyped(type, reading) : value, reading);
  },
  let_condition: (node, reading) => readPattern(node.child("pattern"), reading.visit(node.child("value")), reading),
  for_expression: (node, reading) =>
    reading.locals.within(() => {
      readPattern(node.child("pattern"), onward(reading.visit(node.child("value")), UNWRAP), reading);
      reading.visit(node.child("body"));
    }),
  closure_expression: (node, reading) =>
    reading.locals.within(() => {
      for (const parameter of node.child("parameters")?.children ?? []) readParameter(parameter, reading);
      reading.visitAll(node.children.filter(({ field }) => field !== "parameters"));
    }),
  match_expression: readMatch,
};

/** Returns the route to a value of its type. */
export function readParameter(node: Syntax, reading: Reading): Route {
  const type = node.type === "parameter" ? valueTyped(node.child("type"), reading) : OPAQUE;
  readPattern(node.type === "parameter" ? node.child("pattern") : node, type, reading);
  return type;
}

/** What a block defines or imports holds from its first line. */
function readBlock(node: Syntax, reading: Reading): void {
  reading.locals.within(() => {
    let isOpen = false;
    for (const statement of node.children) {
      const own = statement.type.endsWith("_item") ? statement.child("name") : undefined;
      if (own) reading.bind(own, reading.container ? [INNER, own.text] : OPAQUE);
      if (statement.type !== "use_declaration") continue;
      for (const { node: leaf, name, route } of importsIn(statement.child("argument"))) {
        const [first = "", ...rest] = route;
        const whole = onward(reading.locals.find(first) ?? [first], ...rest);
        reading.locals.bind(name, leaf, reading.use(whole, leaf, { role: "any" }));
        isOpen ||= name === "*" && !/^(std|core)$/.test(first);
      }
    }
    // A glob here hides the module's names, and which ones is not followed.
    reading.unsure(isOpen, () => reading.visitAll(node.children));
  });
}

function readPattern(node: Syntax | undefined, value: Route, reading: Reading): void {
  if (!node) return;
  const isPath = node.type === "scoped_identifier" || (node.type === "identifier" && /^\p{Lu}/u.test(node.text));
  if (isPath) reading.visit(node);
  else if (node.type === "identifier") reading.bind(node, value, { isVariable: true });
  else if (node.type === "tuple_struct_pattern") readTuplePattern(node, value, reading);
  else if (node.type === "struct_pattern") readStructPattern(node, reading);
  else if (node.type === "macro_invocation") reading.visit(node);
  else {
    const isSame = /^(ref|mut|reference|or)_pattern$/.test(node.type);
    for (const part of node.children) readPattern(part, isSame ? value : OPAQUE, reading);
  }
}

function readTuplePattern(node: Syntax, value: Route, reading: Reading): void {
  const [name, ...parts] = node.children;
  const isSpread = parts.some(({ type }) => type === "remaining_field_pattern");
  // `_` is no node of its own.
  const count = parts.length + node.keywords.filter((keyword) => keyword === "_").length - Number(isSpread);
  reading.call(reading.visit(name), node, { values: Array.from({ length: count }, () => OPAQUE), isSpread });
  const inner = name?.text === "Some" || name?.text === "Ok" ? onward(value, UNWRAP) : OPAQUE;
  for (const part of parts) readPattern(part, inner, reading);
}

function readStructPattern(node: Syntax, reading: Reading): void {
  const type = pathRoute(node.child("type"), reading, "type");
  const fields = node.ofType("field_pattern");
  if (node.ofType("remaining_field_pattern").length === 0) {
    reading.refine(type, node, { fields: fields.map((field) => field.child("name")?.text ?? "") });
  }
  for (const field of fields) {
    const value = reading.member(onward(type, INSTANCE), field.child("name"));
    if (field.child("pattern") || field.has("_")) readPattern(field.child("pattern"), value, reading);
    else reading.bind(field.child("name"), value, { isVariable: true });
  }
}

function readMatch(node: Syntax, reading: Reading): void {
  const value = reading.visit(node.child("value"));
  const arms = node.child("body")?.children.filter(({ type }) => !type.endsWith("attribute_item")) ?? [];
  for (const arm of arms) {
    reading.locals.within(() => {
      for (const part of arm.child("pattern")?.children ?? []) {
        if (part.field === "condition") reading.visit(part);
        else readPattern(part, value, reading);
      }
      reading.visit(arm.child("value"));
    });
  }
  const variants = arms.flatMap((arm) => {
    const pattern = arm.child("pattern");
    const found = variantsIn(pattern?.children.find(({ field }) => field !== "condition"));
    // An arm with a guard may not match, so it covers no variant.
    return pattern?.child("condition") && attributesOf(arm).length === 0 ? found.filter(Boolean) : found;
  });
  const [first] = variants;
  if (!first || variants.includes(undefined)) return;
  const cases = variants.map((variant) => (variant?.child("name") ?? variant)?.text ?? "");
  reading.refine(pathRoute(first, reading, "any"), node, { cases, line: reading.lineOf(node) });
}

/** Undefined stands for a pattern that may take any variant. */
function variantsIn(pattern: Syntax | undefined): (Syntax | undefined)[] {
  switch (pattern?.type) {
    case "or_pattern":
      return [...pattern.children.flatMap(variantsIn), ...(pattern.has("_") ? [undefined] : [])];
    case "reference_pattern":
      return variantsIn(pattern.children.at(-1));
    case "captured_pattern":
      return variantsIn(pattern.children[1]);
    case "tuple_struct_pattern":
    case "struct_pattern":
      return [pattern.child("type")];
    case "scoped_identifier":
      return [pattern];
    default:
      return [pattern?.type === "identifier" && /^\p{Lu}/u.test(pattern.text) ? pattern : undefined];
  }
}

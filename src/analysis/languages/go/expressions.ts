import type { Handlers, Reading } from "../reading.js";
import { INSTANCE, NUMBER, OPAQUE, onward, type Route, TEXT, TRUTH, UNWRAP, WRAP } from "../routes.js";
import type { Syntax } from "../syntax.js";
import { readFunction, resultsAround, typeNamed, valueTyped } from "./types.js";

const BLOCKS = ["block", "if_statement", "for_statement", "expression_case", "default_case", "communication_case"];

export const EXPRESSIONS: Handlers = {
  ...Object.fromEntries(BLOCKS.map((type) => [type, (node: Syntax, reading: Reading) => reading.block(node)])),
  identifier: (node, reading) => (node.text === "_" ? OPAQUE : reading.name(node)),
  type_identifier: typeNamed,
  qualified_type: typeNamed,
  interpreted_string_literal: () => TEXT,
  raw_string_literal: () => TEXT,
  int_literal: () => NUMBER,
  float_literal: () => NUMBER,
  true: () => TRUTH,
  false: () => TRUTH,
  selector_expression: (node, reading) => reading.member(reading.visit(node.child("operand")), node.child("field")),
  parenthesized_expression: (node, reading) => reading.visit(node.children[0]),
  unary_expression(node, reading) {
    const operand = reading.visit(node.child("operand"));
    return node.has("&") || node.has("*") ? operand : OPAQUE;
  },
  index_expression(node, reading) {
    reading.visit(node.child("index"));
    return onward(reading.visit(node.child("operand")), UNWRAP);
  },
  type_assertion_expression: converted,
  type_conversion_expression(node, reading) {
    if (node.child("type")?.type !== "generic_type") return converted(node, reading);
    // The grammar cannot tell `F[int](x)` from a conversion.
    const values = [reading.visit(node.child("operand"))];
    const forwards = node.child("operand")?.type === "call_expression";
    return reading.call(typeNamed(node.child("type"), reading), node, { values, forwards });
  },
  func_literal: (node, reading) => void readFunction(node, reading),
  function_type: (node, reading) => void readFunction(node, reading),
  method_elem: (node, reading) => void readFunction(node, reading),
  call_expression: readCall,
  composite_literal(node, reading) {
    const type = valueTyped(node.child("type"), reading);
    readLiteral(node.child("body"), type, reading);
    return type;
  },
  short_var_declaration: declare,
  receive_statement: (node, reading) => (node.has(":=") ? declare(node, reading) : reading.visitAll(node.children)),
  assignment_statement(node, reading) {
    // To assign to a variable is not to use it.
    const isPlain = (target: Syntax) =>
      node.has("=") && target.type === "identifier" && reading.locals.has(target.text);
    const [left = [], right = []] = [node.child("left")?.children, node.child("right")?.children];
    const targets = left.map((target) => (isPlain(target) ? OPAQUE : reading.visit(target)));
    const expected = node.has("=") && left.length === right.length ? targets : [];
    for (const [index, value] of right.entries()) reading.expectFit(expected[index], reading.visit(value), value);
  },
  range_clause(node, reading) {
    const list = reading.visit(node.child("right"));
    if (!node.has(":=")) return reading.visit(node.child("left"));
    for (const [index, name] of (node.child("left")?.children ?? []).entries()) {
      bindVariable(name, index === 1 ? onward(list, UNWRAP) : OPAQUE, reading);
    }
    return OPAQUE;
  },
  expression_switch_statement(node, reading) {
    const cases = node.ofType("expression_case").flatMap((each) => each.child("value")?.children ?? []);
    if (node.child("value")) reading.expectDistinct(cases);
    reading.block(node);
  },
  type_switch_statement: (node, reading) =>
    reading.locals.within(() => {
      reading.visitAll([...node.all("initializer"), ...node.all("value")]);
      const alias = node.child("alias")?.children[0];
      for (const clause of node.ofType("type_case", "default_case")) {
        reading.locals.within(() => {
          const [type = OPAQUE, other] = clause.all("type").map((each) => valueTyped(each, reading));
          reading.bind(alias, other ? OPAQUE : type);
          reading.visitAll(clause.children.filter(({ field }) => field !== "type"));
        });
      }
    }),
  return_statement(node, reading) {
    const [values, results] = [node.children[0]?.children ?? [], resultsAround(node)];
    for (const [index, value] of values.entries()) {
      const given = reading.visit(value);
      if (values.length === results.length) reading.expectFit(results[index], given, value);
    }
  },
};

function converted(node: Syntax, reading: Reading): Route {
  reading.visit(node.child("operand"));
  return valueTyped(node.child("type"), reading);
}

export function bindVariable(name: Syntax, route: Route, reading: Reading, isUnique = false): void {
  if (name.text !== "_") reading.bind(name, route, { mustBeUsed: true, isUnique });
}

function declare(node: Syntax, reading: Reading): void {
  const right = node.child("right");
  const values = (right?.type === "expression_list" ? right.children : [right]).map((value) => reading.visit(value));
  const names = (node.child("left")?.children ?? []).filter(({ text }) => text !== "_");
  const fresh = names.filter(({ text }) => !reading.locals.isInInnermost(text));
  for (const name of fresh.length > 0 ? fresh : names.slice(0, 1)) {
    bindVariable(name, values[name.parent?.children.indexOf(name) ?? 0] ?? OPAQUE, reading, true);
  }
}

function readCall(node: Syntax, reading: Reading): Route {
  const [callee, list = []] = [node.child("function"), node.child("arguments")?.children];
  if (callee?.text === "new" || callee?.text === "make") {
    reading.visitAll(list.slice(1));
    return list[0]?.type.endsWith("_expression") ? reading.visit(list[0]) && OPAQUE : valueTyped(list[0], reading);
  }
  reading.visit(node.child("type_arguments"));
  const values = list.map((argument) => reading.visit(argument));
  const isSpread = list.at(-1)?.type === "variadic_argument";
  const call = { values: isSpread ? values.slice(0, -1) : values, isSpread, results: resultsTaken(node) };
  const forwards = list.length === 1 && list[0]?.type === "call_expression";
  return reading.call(reading.visit(callee), node, { ...call, forwards });
}

function resultsTaken({ parent: list }: Syntax): number | undefined {
  const statement = list?.parent;
  if (list?.type !== "expression_list" || list.children.length > 1 || !statement) return undefined;
  if (statement.type === "return_statement") return resultsAround(statement).length;
  if (statement.type === "var_spec") return statement.all("name").length;
  const isAssigned = /^(short_var_declaration|assignment_statement)$/.test(statement.type);
  return isAssigned ? statement.child("left")?.children.length : undefined;
}

function readLiteral(body: Syntax | undefined, type: Route, reading: Reading): void {
  const elements = body?.children ?? [];
  const isList = type.at(-1) === WRAP;
  function readValue(element: Syntax | undefined, expected: Route): void {
    const value = element?.children[0];
    if (value?.type === "literal_value") readLiteral(value, expected, reading);
    else if (value) reading.expectFit(expected, reading.visit(value), value);
  }
  for (const element of elements) {
    const key = element.child("key")?.children[0];
    const isField = key?.type === "identifier" && !isList;
    // Where the type is not a struct, the key is a name after all.
    if (isField) reading.guarded(true, () => reading.visit(key));
    else readValue(element.child("key"), OPAQUE);
    const field = isField ? reading.member(type, key) : OPAQUE;
    readValue(key ? element.child("value") : element, isList ? type.slice(0, -1) : field);
  }
  const keys = elements.flatMap((element) => element.child("key") ?? []);
  reading.expectDistinct(keys.filter(({ text }) => /^["\w.]+$/.test(text)));
  const isByPosition = elements.length > 0 && elements.every((element) => element.type === "literal_element");
  if (body && isByPosition && type.at(-1) === INSTANCE)
    reading.use(type.slice(0, -1), body, { fields: elements.length });
}

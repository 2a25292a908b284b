import { remembered } from "../../symbols/maps.js";
import type { Reading } from "../reading.js";
import { OPAQUE, type Route } from "../routes.js";
import type { Syntax } from "../syntax.js";

export const FUNCTIONS = new Set([
  "arrow_function",
  "function_declaration",
  "function_expression",
  "generator_function",
  "generator_function_declaration",
  "method_definition",
]);

const NAMES = new Set(["identifier", "shorthand_property_identifier_pattern"]);

/** The names that a pattern binds. */
export function namesIn(pattern: Syntax | undefined): Syntax[] {
  if (!pattern || pattern.type.endsWith("_expression")) return [];
  if (NAMES.has(pattern.type)) return [pattern];
  const inner = pattern.child("left") ?? pattern.child("value");
  return inner ? namesIn(inner) : pattern.children.flatMap(namesIn);
}

/** Reads a pattern that takes `value` apart, and gives each of its names the route to its part. */
export function readPattern(
  pattern: Syntax | undefined,
  value: Route,
  reading: Reading,
  take: (name: Syntax, route: Route) => void,
): void {
  if (!pattern) return;
  if (pattern.type === "identifier") take(pattern, value);
  else if (pattern.type === "shorthand_property_identifier_pattern") take(pattern, reading.member(value, pattern));
  else if (pattern.type.endsWith("assignment_pattern")) {
    reading.visit(pattern.child("right"));
    readPattern(pattern.child("left"), OPAQUE, reading, take);
  } else if (pattern.type === "pair_pattern") {
    const [key, inner] = [pattern.child("key"), pattern.child("value")];
    const isRequired = key?.type === "property_identifier" && inner?.type !== "assignment_pattern";
    reading.visit(key);
    readPattern(inner, isRequired ? reading.member(value, key) : OPAQUE, reading, take);
  } else {
    for (const part of pattern.children)
      readPattern(part, pattern.type === "object_pattern" ? value : OPAQUE, reading, take);
  }
}

/** The names of the `var` declarations under a node, which belong to the function around it. */
export function hoistedIn(node: Syntax): Syntax[] {
  if (FUNCTIONS.has(node.type) || node.type === "expression_statement") return [];
  if (node.type === "variable_declaration") return node.children.flatMap((each) => namesIn(each.child("name")));
  return [...(node.has("var") ? namesIn(node.child("left")) : []), ...node.children.flatMap(hoistedIn)];
}

const assignedByFile = new WeakMap<Syntax, Set<string>>();

/** Whether a variable of this name gets another value anywhere in the file. */
export function isReassigned(name: string, { parsed: { root } }: Reading): boolean {
  return remembered(assignedByFile, root, () => {
    const nodes = [root];
    for (const node of nodes) for (const child of node.children) nodes.push(child);
    const assignments = nodes.filter(({ type }) => type.endsWith("assignment_expression"));
    return new Set(assignments.flatMap((node) => namesIn(node.child("left"))).map(({ text }) => text));
  }).has(name);
}

import type { Reading } from "../reading.js";
import { INSTANCE, MODULE, NUMBER, OPAQUE, onward, type Route, TEXT, TRUTH, WRAP } from "../routes.js";
import type { Syntax } from "../syntax.js";

const NUMBERS = /^(byte|short|int|long|float|double|Byte|Short|Integer|Long|Float|Double)$/;
const BASICS = new Map([
  ["String", TEXT],
  ["boolean", TRUTH],
  ["Boolean", TRUTH],
]);
const LISTS = /^(List|ArrayList|Set|Collection|Iterable|Optional)$/;

/** By convention a package's names are in lower case, and a class's is not. */
export function qualifiedRoute(text: string): Route {
  const names = text.replace(/\s/g, "").split(".");
  const first = names.findIndex((name) => /^[\p{Lu}$]/u.test(name));
  const end = first < 0 ? names.length : first;
  return [MODULE, names.slice(0, end).join("."), ...names.slice(end)];
}

export function typeNamed(node: Syntax | undefined, reading: Reading): Route {
  switch (node?.type) {
    case "identifier":
    case "type_identifier":
      return reading.locals.isVariable(node.text)
        ? reading.use([node.text], node, { role: "type" })
        : reading.name(node, "type");
    case "scoped_identifier":
    case "scoped_type_identifier":
      if (/^[a-z][\w.]*$/.test(node.text)) return reading.use(qualifiedRoute(node.text), node, { role: "type" });
      return reading.member(typeNamed(node.children[0], reading), node.children.at(-1), "type");
    case "generic_type":
      reading.visit(node.children[1]);
      return typeNamed(node.children[0], reading);
    case "annotated_type":
      reading.visitAll(node.children.slice(0, -1));
      return typeNamed(node.children.at(-1), reading);
    default:
      reading.visitAll(node?.children);
      return OPAQUE;
  }
}

/** The route to a value of a type. `declarator` may hold brackets of its own, as in `int a[]`. */
export function valueTyped(node: Syntax | undefined, reading: Reading, declarator?: Syntax): Route {
  if (!node) return OPAQUE;
  const dimensions = (declarator ?? node).child("dimensions")?.keywords.filter((each) => each === "[") ?? [];
  if (dimensions.length > 0) {
    return onward(valueTyped(declarator ? node : node.child("element"), reading), ...dimensions.map(() => WRAP));
  }
  const basic = NUMBERS.test(node.text) ? NUMBER : BASICS.get(node.text);
  if (basic) return basic;
  const [outer, list] = node.children;
  if (node.type !== "generic_type" || !LISTS.test(outer?.text ?? "")) return onward(typeNamed(node, reading), INSTANCE);
  reading.visit(outer);
  return onward(valueTyped(list?.children[0], reading), WRAP);
}

export function bindTypeParameters(node: Syntax, reading: Reading): void {
  const parameters = node.child("type_parameters")?.children ?? [];
  for (const parameter of parameters) reading.bind(parameter.ofType("type_identifier")[0]);
  reading.visitAll(parameters);
}

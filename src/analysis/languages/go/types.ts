import type { Signature } from "../items.js";
import type { Reading } from "../reading.js";
import { INSTANCE, NUMBER, OPAQUE, onward, type Route, TEXT, TRUTH, WRAP } from "../routes.js";
import type { Syntax } from "../syntax.js";

const NUMBERS = /^(u?int(8|16|32|64)?|float(32|64)|byte|rune)$/;

/** The route to a named type, through any pointer. */
export function typeNamed(node: Syntax | undefined, reading: Reading): Route {
  switch (node?.type) {
    case "type_identifier":
      return reading.name(node, "type");
    case "qualified_type":
      return reading.member(reading.name(node.child("package") as Syntax), node.child("name"), "type");
    case "generic_type":
      reading.visit(node.child("type_arguments"));
      return typeNamed(node.child("type"), reading);
    case "pointer_type":
    case "parenthesized_type":
      return typeNamed(node.children[0], reading);
    case "struct_type":
      return reading.visit(node);
    default:
      reading.visit(node);
      return OPAQUE;
  }
}

/** The route to a value of a type. */
export function valueTyped(node: Syntax | undefined, reading: Reading): Route {
  if (node?.type === "type_identifier") {
    if (NUMBERS.test(node.text)) return NUMBER;
    if (node.text === "string" || node.text === "bool") return node.text === "bool" ? TRUTH : TEXT;
  }
  const isCollection = /^(slice|map|(implicit_length_)?array)_type$/.test(node?.type ?? "");
  const element = isCollection && node?.children.at(-1);
  if (!element) return onward(typeNamed(node, reading), INSTANCE);
  reading.visitAll(node?.children.slice(0, -1));
  return onward(valueTyped(element, reading), WRAP);
}

/** Binds the names of a list of parameters, results or type parameters. */
function readParameters(list: Syntax | undefined, reading: Reading): Signature {
  const signature: Signature = { parameters: [] };
  // A parameter may bear the name of a package that a later one's type comes from.
  const typed = (list?.children ?? []).map((node) => ({ node, type: valueTyped(node.child("type"), reading) }));
  for (const { node, type } of typed) {
    const isVariadic = node.type === "variadic_parameter_declaration";
    const names = node.all("name");
    for (const name of names) reading.bind(name, isVariadic ? onward(type, WRAP) : type);
    if (isVariadic) signature.takesMore = true;
    else for (const { text } of names.length > 0 ? names : [node]) signature.parameters.push({ name: text, type });
  }
  return signature;
}

export function bindTypeParameters(node: Syntax, reading: Reading): void {
  const declarations = node.child("type_parameters")?.children ?? [];
  for (const name of declarations.flatMap((each) => each.all("name"))) reading.bind(name);
  for (const declaration of declarations) reading.visit(declaration.child("type"));
}

const resultsByFunction = new WeakMap<Syntax, Route[]>();

/** Reads a function, a method or a function's type. `route` leads to its first result. */
export function readFunction(node: Syntax, reading: Reading): { signature: Signature; route?: Route } {
  return reading.locals.within(() => {
    bindTypeParameters(node, reading);
    const result = node.child("result");
    const single = result && result.type !== "parameter_list" ? [valueTyped(result, reading)] : undefined;
    const results = single ?? readParameters(result, reading).parameters.map(({ type = OPAQUE }) => type);
    const signature = readParameters(node.child("parameters"), reading);
    resultsByFunction.set(node, results);
    // The body shares a scope with the parameters.
    reading.visitAll(node.child("body")?.children);
    return { signature: { ...signature, results: results.length }, route: results[0] };
  });
}

export function resultsAround(node: Syntax | undefined): Route[] {
  return node ? (resultsByFunction.get(node) ?? resultsAround(node.parent)) : [];
}

import { remembered } from "../../symbols/maps.js";
import type { Role } from "../items.js";
import type { Reading } from "../reading.js";
import { INSTANCE, NUMBER, OPAQUE, onward, type Route, SELF, TEXT, TRUTH, WRAP } from "../routes.js";
import type { Syntax } from "../syntax.js";

/** A value of one of these has the members of what it holds. */
const POINTERS = /(^|::)(Box|Rc|Arc)$/;
const WRAPPERS = /(^|::)(Option|Result|Vec)$/;
const PRIMITIVES: Record<string, Route> = { bool: TRUTH, str: TEXT, char: OPAQUE };

/** The route of a path such as `users::User::<T>::new`. */
export function pathRoute(node: Syntax | undefined, reading: Reading, role: Role): Route {
  switch (node?.type) {
    case "identifier":
    case "type_identifier":
      if (node.text === "Self") return reading.refine([SELF], node, { role });
      // A variable does not hide a module of its name.
      return role === "container" && /^[a-z]/.test(node.text) && reading.locals.isVariable(node.text)
        ? reading.use([node.text], node, { role })
        : reading.name(node, role);
    case "crate":
    case "super":
    case "self":
      return [node.type];
    case "scoped_identifier":
    case "scoped_type_identifier": {
      const [path, name] = [node.child("path"), node.child("name")];
      return path ? reading.member(pathRoute(path, reading, "container"), name, role) : pathRoute(name, reading, role);
    }
    case "generic_type":
    case "generic_type_with_turbofish":
    case "generic_function":
      reading.visit(node.child("type_arguments"));
      return node.children[0]?.type === "field_expression"
        ? reading.visit(node.children[0])
        : pathRoute(node.children[0], reading, role);
    default:
      reading.visit(node);
      return OPAQUE;
  }
}

/** The route to a value of a type. */
export function valueTyped(node: Syntax | undefined, reading: Reading): Route {
  switch (node?.type) {
    case "primitive_type":
      return PRIMITIVES[node.text] ?? NUMBER;
    case "reference_type":
      return valueTyped(node.child("type"), reading);
    case "dynamic_type":
    case "abstract_type":
      return onward(pathRoute(node.child("trait"), reading, "type"), INSTANCE);
    case "array_type":
      reading.visit(node.child("length"));
      return onward(valueTyped(node.child("element"), reading), WRAP);
  }
  if (node?.text === "String") return TEXT;
  const outer = node?.type === "generic_type" ? node.child("type") : undefined;
  if (!outer || !(POINTERS.test(outer.text) || WRAPPERS.test(outer.text))) {
    return onward(pathRoute(node, reading, "type"), INSTANCE);
  }
  // The standard `Result` takes two types, so this one must be defined.
  const isAlias =
    outer.text === "Result" && node?.child("type_arguments")?.children.length === 1 && !reading.locals.has("Result");
  if (isAlias) reading.use(["Result<_>"], outer, { role: "type" });
  else reading.visit(outer);
  const [inner = OPAQUE] = node?.child("type_arguments")?.children.map((each) => valueTyped(each, reading)) ?? [];
  return POINTERS.test(outer.text) ? inner : onward(inner, WRAP);
}

export function bindTypeParameters(node: Syntax, reading: Reading): void {
  const parameters = node.child("type_parameters")?.children ?? [];
  for (const parameter of parameters) reading.bind(parameter.child("name"));
  const clauses = node.ofType("where_clause").flatMap(({ children }) => children);
  reading.visitAll([...parameters, ...clauses]);
  // With one bound, its values have that trait's methods and no others.
  for (const name of parameters.flatMap((parameter) => parameter.all("name"))) {
    const about = [name.parent, ...clauses.filter((clause) => clause.child("left")?.text === name.text)];
    const [bound, other] = about.flatMap((each) => each?.child("bounds")?.children ?? []);
    if (bound && !other) reading.locals.assign(name.text, pathRoute(bound, reading, "type"));
  }
}

export interface Imported {
  node: Syntax;
  /** `*` for all that the route leads to. */
  name: string;
  route: Route;
}

/** One entry for each leaf of a `use` tree. */
export function importsIn(node: Syntax | undefined, prefix: Route = []): Imported[] {
  if (!node) return [];
  const extended = (path?: Syntax) => [...prefix, ...(path?.text.match(/[\p{L}\d_#]+/gu) ?? [])];
  if (node.type === "use_list") return node.children.flatMap((each) => importsIn(each, prefix));
  if (node.type === "scoped_use_list") return importsIn(node.child("list"), extended(node.child("path")));
  if (node.type === "use_wildcard") return [{ node, name: "*", route: extended(node.children[0]) }];
  const path = extended(node.child("path") && node.type === "use_as_clause" ? node.child("path") : node);
  const route = path.length > 1 && path.at(-1) === "self" ? path.slice(0, -1) : path;
  return [{ node, name: node.child("alias")?.text ?? route.at(-1) ?? "", route }];
}

const attributesByList = new WeakMap<Syntax, Map<Syntax, Syntax[]>>();

/** The attributes that stand before a node. */
export function attributesOf(node: Syntax): Syntax[] {
  const list = node.parent ?? node;
  const byNode = remembered(attributesByList, list, () => {
    const [found, pending] = [new Map<Syntax, Syntax[]>(), [] as Syntax[]];
    for (const child of list.children) {
      if (child.type === "attribute_item") pending.push(child);
      else if (pending.length > 0) found.set(child, pending.splice(0));
    }
    return found;
  });
  return byNode.get(node) ?? [];
}

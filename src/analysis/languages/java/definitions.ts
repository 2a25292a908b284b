import type { Form, Item, Parameter, Signature, Traits } from "../items.js";
import type { Handlers, Reading } from "../reading.js";
import { CALL, INNER, INSTANCE, MODULE, OPAQUE, onward, type Route, SELF, SUPER } from "../routes.js";
import type { Syntax } from "../syntax.js";
import { argumentsOf, readParameter } from "./expressions.js";
import { bindTypeParameters, qualifiedRoute, typeNamed, valueTyped } from "./types.js";

export const CONSTRUCTOR = "constructor";

const ACCESS = ["public", "protected", "private"];

export const DEFINITIONS: Handlers = {
  package_declaration() {},
  module_declaration() {},
  import_declaration(node, reading) {
    const route = qualifiedRoute(node.children[0]?.text ?? "");
    const isWildcard = node.ofType("asterisk").length > 0;
    const name = isWildcard ? "*" : (route.at(-1) ?? "");
    const marks = node.has("static") ? ["static"] : [];
    // To import one class twice is allowed.
    const slot = isWildcard || node.has("static") ? undefined : name;
    const form = isWildcard ? "wildcard" : "import";
    const item = reading.link(node, { form, name, route, marks, slot, isReplaceable: true });
    if (route.length > 3) item.uses.push({ route: [MODULE, ...route.slice(1, 3)], line: item.line, role: "type" });
  },
  class_declaration: (node, reading) => readType(node, "class", reading),
  record_declaration: (node, reading) => readType(node, "class", reading),
  interface_declaration: (node, reading) => readType(node, "interface", reading),
  annotation_type_declaration: (node, reading) => readType(node, "interface", reading),
  enum_declaration: (node, reading) => readType(node, "enum", reading),
  enum_constant(node, reading) {
    reading.define({ node }, { ...traitsOf(node, "variant", reading), visibility: "public", isStatic: true }, () => {
      reading.use([SELF], node, { role: "type", call: argumentsOf(node, reading) });
      readAnonymous(node.child("body"), [reading.item?.parent?.name ?? ""], reading);
    });
  },
  field_declaration: readFields,
  constant_declaration: readFields,
  method_declaration: readMethod,
  annotation_type_element_declaration: readMethod,
  constructor_declaration: readMethod,
  compact_constructor_declaration(node, reading) {
    const traits = { ...traitsOf(node, "function", reading), name: CONSTRUCTOR, signature: reading.item?.signature };
    reading.define({ node, body: node.child("body") }, traits, () => reading.visit(node.child("body")));
  },
  object_creation_expression(node, reading) {
    const call = argumentsOf(node, reading);
    const [outer] = node.children.filter(({ field, type }) => field === null && type !== "class_body");
    reading.visit(outer);
    // `outer.new Inner()` looks for the name in another place.
    const type = outer ? OPAQUE : reading.refine(typeNamed(node.child("type"), reading), node, { role: "type", call });
    const [body] = node.ofType("class_body");
    readAnonymous(body, type, reading);
    return onward(type, INSTANCE);
  },
};

function traitsOf(node: Syntax, form: Form, { container }: Reading): Traits {
  const [modifiers] = node.ofType("modifiers");
  const name = node.child("name")?.text ?? "";
  const isInInterface = container?.form === "interface";
  const marks = modifiers?.children.map((annotation) => annotation.child("name")?.text.replace(/.*\./, "") ?? "");
  return {
    form,
    name,
    marks,
    slot: `${form === "field" || form === "variant" ? "field" : "type"} ${name}`,
    visibility: ACCESS.find((access) => modifiers?.has(access)) ?? (isInInterface ? "public" : undefined),
    isStatic: modifiers?.has("static") || (isInInterface && form === "field"),
    isAbstract: modifiers?.has("abstract"),
    isOverride: marks?.includes("Override"),
  };
}

function readType(node: Syntax, form: Form, reading: Reading): void {
  const isImplicit = node.parent?.type === "block";
  if (isImplicit) reading.bind(node.child("name"), [INNER, node.child("name")?.text ?? ""]);
  const traits = { ...traitsOf(node, form, reading), isStatic: true, isImplicit };
  reading.define({ node, body: node.child("body") }, traits, (item) =>
    reading.locals.within(() => {
      bindTypeParameters(node, reading);
      reading.visitAll([...node.ofType("modifiers"), ...node.all("permits")]);
      const parent = node.child("superclass")?.children.at(-1);
      const interfaces = node
        .ofType("super_interfaces", "extends_interfaces")
        .flatMap((list) => list.children[0]?.children ?? []);
      item.bases = [...(parent ? [parent] : []), ...interfaces].map((base) => typeNamed(base, reading));
      if (parent) item.marks = [...(item.marks ?? []), "extends"];
      item.isOpen = item.marks?.includes("UtilityClass");
      if (node.type === "record_declaration") readComponents(node, item, reading);
      reading.visit(node.child("body"));
      item.isAbstract ||=
        form === "interface" || item.members.some(({ form, members }) => form === "variant" && members.length > 0);
      const hasOwn = item.members.some(({ name }) => name === CONSTRUCTOR);
      if (!hasOwn && !item.marks?.some((mark) => /Constructor$|Builder$/.test(mark))) callParent(item, node, reading);
    }),
  );
}

/** A constructor that names no other calls its parent's with no arguments. */
function callParent(type: Item | undefined, node: Syntax, reading: Reading): void {
  const [parent] = type?.bases ?? [];
  if (parent && type?.marks?.includes("extends")) reading.use(parent, node, { role: "type", call: { values: [] } });
}

function readComponents(node: Syntax, record: Item, reading: Reading): void {
  record.signature = reading.locals.within(() => signatureOf(node, reading));
  for (const { name, type: route } of record.signature.parameters) {
    reading.imply(node, { form: "field", name, route, visibility: "private" }, record);
    reading.imply(node, { form: "function", name, route, visibility: "public", signature: { parameters: [] } }, record);
  }
}

function readAnonymous(body: Syntax | undefined, base: Route, reading: Reading): void {
  if (!body) return;
  reading.define({ node: body, body }, { form: "class", name: "", bases: [base], isImplicit: true }, () =>
    reading.block(body),
  );
}

function readFields(node: Syntax, reading: Reading): void {
  for (const declarator of node.all("declarator")) {
    const [name, value] = [declarator.child("name")?.text ?? "", declarator.child("value")];
    const traits = { ...traitsOf(node, "field", reading), name, slot: `field ${name}` };
    reading.define({ node, body: value }, traits, (item) => {
      reading.visitAll(node.ofType("modifiers"));
      item.route = valueTyped(node.child("type"), reading, declarator);
      reading.expectFit(item.route, reading.visit(value), declarator);
    });
  }
}

function signatureOf(node: Syntax, reading: Reading): Signature {
  const list = node.child("parameters");
  const parameters = (list?.ofType("formal_parameter") ?? []).map(
    (each): Parameter => ({ name: each.child("name")?.text ?? "", type: readParameter(each, reading) }),
  );
  const [rest] = list?.ofType("spread_parameter") ?? [];
  reading.visitAll(rest?.children.slice(0, -1));
  reading.bind(rest?.children.at(-1)?.child("name"));
  return { parameters, takesMore: rest !== undefined };
}

function readMethod(node: Syntax, reading: Reading): void {
  const [body, isConstructor] = [node.child("body"), node.type === "constructor_declaration"];
  const traits = traitsOf(node, "function", reading);
  const name = isConstructor ? CONSTRUCTOR : traits.name;
  const types = node.child("parameters")?.children.map((each) => erased(each, node)) ?? [];
  const isAbstract = node.type === "method_declaration" && !body && !node.ofType("modifiers")[0]?.has("native");
  reading.define({ node, body }, { ...traits, name, slot: `${name}(${types})`, isAbstract }, (item) =>
    reading.locals.within(() => {
      bindTypeParameters(node, reading);
      reading.visitAll(node.ofType("modifiers"));
      const throws = node.ofType("throws")[0]?.children.map((each) => typeNamed(each, reading));
      item.route = valueTyped(node.child("type"), reading);
      item.signature = { ...signatureOf(node, reading), throws };
      const values = item.signature.parameters.map(({ type = OPAQUE }) => type);
      // An array and varargs override each other.
      const call = { values: item.signature.takesMore ? [...values, OPAQUE] : values };
      if (item.isOverride && !item.parent?.signature) {
        reading.use([SUPER, name], node, { role: "called", call });
        reading.expectFit([SUPER, name, CALL], item.route, node);
      }
      if (isConstructor && body?.children[0]?.type !== "explicit_constructor_invocation")
        callParent(item.parent, node, reading);
      reading.visitAll(body?.children);
    }),
  );
}

/** A parameter's type as it tells overloads apart. */
function erased(parameter: Syntax, method: Syntax): string {
  const type = parameter.child("type") ?? parameter.children.at(-2);
  const name = type?.text.replace(/<.*>|\s/gs, "") ?? "";
  const variable = method
    .child("type_parameters")
    ?.children.find(({ text }) => text.startsWith(`${name.replace(/\W/g, "")} `));
  return `${name}${variable?.text ?? ""}${parameter.type === "spread_parameter" || parameter.child("dimensions") ? "[]" : ""}`;
}

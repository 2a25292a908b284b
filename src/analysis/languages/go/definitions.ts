import type { Form, Item } from "../items.js";
import type { Handlers, Reading } from "../reading.js";
import { INNER, INSTANCE, lastName, MODULE, OPAQUE, onward, type Route } from "../routes.js";
import type { Syntax } from "../syntax.js";
import { bindVariable } from "./expressions.js";
import { bindTypeParameters, readFunction, typeNamed, valueTyped } from "./types.js";

const FORMS: Record<string, Form> = { struct_type: "class", interface_type: "interface" };
/** Its methods are listed as built-ins that any type may have, so embedding it hides no other member. */
const PLAIN_BASE = /^sync\.(RW)?Mutex$/;

export const DEFINITIONS: Handlers = {
  import_spec(node, reading) {
    const path = node.child("path")?.text.slice(1, -1) ?? "";
    const alias = node.child("name")?.text;
    const route = [MODULE, path];
    if (alias === ".") return void reading.link(node, { form: "wildcard", name: "*", route });
    const name = alias ?? likelyName(path);
    const slot = name === "_" || path === "C" ? undefined : `import ${alias ?? path}`;
    return void reading.link(node, { form: "import", name, route, slot, marks: alias === undefined ? [] : ["named"] });
  },
  function_declaration(node, reading) {
    const name = node.child("name")?.text ?? "";
    const traits = { form: "function" as const, name, slot: name === "init" ? undefined : slotOf(name) };
    reading.define({ node, body: node.child("body") }, traits, (item) =>
      Object.assign(item, readFunction(node, reading)),
    );
  },
  method_declaration(node, reading) {
    const receiver = node.child("receiver")?.children[0];
    const [owner = "", ...typeParameters] = receiver?.child("type")?.text.match(/[\p{L}\d_]+/gu) ?? [];
    const name = node.child("name")?.text ?? "";
    const traits = { form: "function" as const, name, owner, slot: slotOf(name, owner) };
    reading.define({ node, body: node.child("body") }, traits, (item) =>
      reading.locals.within(() => {
        for (const each of namesIn(receiver?.child("type"))) if (typeParameters.includes(each.text)) reading.bind(each);
        reading.bind(receiver?.child("name"), valueTyped(receiver?.child("type"), reading));
        asMethod(item, node, reading);
      }),
    );
  },
  struct_type(node, reading) {
    // It has no name, so it goes by its place among those of its definition.
    const name = `struct ${reading.item?.members.length}`;
    if (!reading.container) return reading.visitAll(node.children);
    reading.define({ node }, { form: "class", name, bases: [], isImplicit: true }, (item) => {
      for (const field of node.children[0]?.children ?? []) readField(field, item, reading);
    });
    return [INNER, name];
  },
  type_spec: readType,
  type_alias: readType,
  var_spec: readValues,
  const_spec: readValues,
};

/** What a package outside the tree is most likely called. */
function likelyName(path: string): string {
  const last = path.replace(/[/.]v\d+$/, "").replace(/.*\//, "");
  return last.replace(/^go-|[-.]go$/g, "").replaceAll("-", "");
}

function slotOf(name: string, owner?: string): string | undefined {
  return name === "_" ? undefined : `${owner ?? ""}.${name}`;
}

function namesIn(node: Syntax | undefined): Syntax[] {
  return node?.type === "type_identifier" ? [node] : (node?.children.flatMap(namesIn) ?? []);
}

function asMethod(item: Item, node: Syntax, reading: Reading): void {
  const { signature, route } = readFunction(node, reading);
  item.signature = { ...signature, parameters: [{ name: "" }, ...signature.parameters], hasReceiver: true };
  item.route = route;
}

function readType(node: Syntax, reading: Reading): void {
  const [name, type] = [node.child("name"), node.child("type")];
  if (reading.locals.isInside) {
    reading.bind(name);
    const route = reading.visit(type);
    reading.locals.assign(name?.text ?? "", type?.type === "struct_type" ? route : OPAQUE);
    return;
  }
  const form = node.type === "type_alias" ? "alias" : (FORMS[type?.type ?? ""] ?? "derived");
  const traits = { form, name: name?.text ?? "", slot: slotOf(name?.text ?? "") };
  reading.define({ node }, traits, (item) =>
    reading.locals.within(() => {
      bindTypeParameters(node, reading);
      item.bases = [];
      if (form === "alias") item.route = typeNamed(type, reading);
      else if (form === "class") for (const field of type?.children[0]?.children ?? []) readField(field, item, reading);
      else if (form === "interface") for (const element of type?.children ?? []) readElement(element, item, reading);
      else {
        // It has the fields of the type beneath it.
        const value = valueTyped(type, reading);
        if (value.at(-1) === INSTANCE) item.bases = [value.slice(0, -1)];
        else item.route = value;
      }
    }),
  );
}

function readField(node: Syntax, type: Item, reading: Reading): void {
  const define = (name: string, route: () => Route) =>
    reading.define({ node }, { form: "field", name, slot: slotOf(name, type.name) }, (field) => {
      field.route = route();
    });
  const names = node.all("name");
  for (const { text } of names) define(text, () => valueTyped(node.child("type"), reading));
  if (names.length > 0) return;
  const base = typeNamed(node.child("type"), reading);
  define(lastName(base), () => onward(base, INSTANCE));
  if (!PLAIN_BASE.test(base.join("."))) type.bases?.push(base);
}

function readElement(node: Syntax, type: Item, reading: Reading): void {
  const name = node.child("name")?.text;
  if (name === undefined) type.bases?.push(...node.children.map((each) => typeNamed(each, reading)));
  else {
    const traits = { form: "function" as const, name, slot: slotOf(name, type.name), isAbstract: true };
    reading.define({ node }, traits, (item) => asMethod(item, node, reading));
  }
}

function readValues(node: Syntax, reading: Reading): void {
  const [type, list] = [node.child("type"), node.child("value")];
  function read(): Route[] {
    const declared = type && valueTyped(type, reading);
    const values = (list?.children ?? []).map((value) => reading.visit(value));
    for (const value of values) reading.expectFit(declared, value, node);
    return node.all("name").map((_, index) => declared ?? values[index] ?? OPAQUE);
  }
  const routes = reading.locals.isInside ? read() : undefined;
  for (const [index, name] of node.all("name").entries()) {
    if (routes && node.type === "var_spec") bindVariable(name, routes[index] ?? OPAQUE, reading, true);
    else if (routes) reading.bind(name, routes[index]);
    else {
      const traits =
        name.text === "_" ? { form: "code" as const, name: "" } : { form: "value" as const, name: name.text };
      reading.define({ node, body: list }, { ...traits, slot: slotOf(name.text) }, (item) => {
        item.route = reading.locals.within(read)[index];
      });
    }
  }
}

import type { Form, Item, Signature, Traits } from "../items.js";
import type { Handlers, Reading } from "../reading.js";
import { CALL, isOpaque, lastName, MODULE, OPAQUE, onward, SUPER, WRAP } from "../routes.js";
import type { Syntax } from "../syntax.js";
import { readParameter } from "./expressions.js";
import { attributesOf, bindTypeParameters, importsIn, pathRoute, valueTyped } from "./paths.js";

/** Any other attribute may be a macro that rewrites its item. */
const PLAIN_ATTRIBUTE =
  /^#\[\s*(allow|warn|deny|expect|cfg|cfg_attr|derive|doc|deprecated|must_use|non_exhaustive|repr|serde|error|clap|command|rustfmt|schemars)\b/;
const VALUES = new Set<Form>(["function", "value"]);

export const DEFINITIONS: Handlers = {
  use_declaration(node, reading) {
    if (reading.locals.isInside) return;
    for (const { node: leaf, name, route } of importsIn(node.child("argument"))) {
      // A function, a macro and a type of one name can all be imported, but two types cannot.
      const isType = /^[A-Z][a-z]/.test(name) && !/derive|macro|Error|Debug|Display|erialize/.test(route.join());
      const slot = name === "*" || name === "_" ? undefined : `use ${name} ${isType ? "" : route}`;
      const form = name === "*" ? "wildcard" : "import";
      const item = reading.link(leaf, { ...traitsOf(node, form, reading), name, route, slot });
      // So that a module which is gone is found missing, and not merely unknown.
      for (let end = 1; end < route.length; end++) {
        item.uses.push({ route: route.slice(0, end), line: item.line, role: "container" });
      }
    }
  },
  extern_crate_declaration(node, reading) {
    if (reading.locals.isInside) return;
    const name = node.child("name")?.text ?? "";
    const route = [name === "self" ? "crate" : name];
    const alias = node.child("alias")?.text ?? name;
    reading.link(node, { ...traitsOf(node, "import", reading), name: alias, route, slot: undefined });
  },
  mod_item(node, reading) {
    const body = node.child("body");
    if (reading.locals.isInside) return;
    if (body) {
      reading.define({ node, body }, traitsOf(node, "module", reading), () => reading.visit(body));
      return;
    }
    const traits = traitsOf(node, "import", reading);
    const isElsewhere = attributesOf(node).some(({ text }) => /\bpath\s*=/.test(text));
    reading.link(node, { ...traits, route: isElsewhere ? OPAQUE : [MODULE, traits.name] });
  },
  function_item: readFunction,
  function_signature_item: readFunction,
  const_item: readValue,
  static_item: readValue,
  type_item: (node, reading) =>
    define(node, "alias", reading, (item) => {
      item.route = pathRoute(node.child("type"), reading, "type");
    }),
  associated_type: (node, reading) =>
    define(node, "alias", reading, (item) => {
      item.isAbstract = !/\bSelf\s*:\s*Sized/.test(node.text);
      reading.visit(node.child("bounds"));
    }),
  struct_item: (node, reading) => define(node, "class", reading, (item) => readFields(node, item, reading)),
  union_item: (node, reading) => define(node, "derived", reading, (item) => readFields(node, item, reading)),
  enum_item: (node, reading) => define(node, "enum", reading, () => reading.visit(node.child("body"))),
  enum_variant: (node, reading) =>
    define(node, "variant", reading, (item) => {
      readFields(node, item, reading);
      reading.visit(node.child("value"));
    }),
  field_declaration: (node, reading) =>
    define(node, "field", reading, (item) => {
      item.route = valueTyped(node.child("type"), reading);
    }),
  trait_item: (node, reading) =>
    define(node, "interface", reading, (item) => {
      const bounds = node.child("bounds")?.children.filter(({ type }) => type !== "lifetime") ?? [];
      item.bases = bounds.map((bound) => pathRoute(bound, reading, "type"));
      reading.visit(node.child("body"));
    }),
  impl_item: readImplementation,
  macro_definition(node, reading) {
    if (reading.locals.isInside) return;
    reading.define({ node }, { ...traitsOf(node, "macro", reading), slot: undefined }).kind = "function";
  },
  macro_invocation(node, reading) {
    const macro = node.child("macro");
    const use = () => macro?.type === "identifier" && reading.use([`${macro.text}!`], macro);
    if (isAmongItems(node)) reading.define({ node }, { form: "macro", name: "" }, use);
    else use();
  },
};

function isAmongItems({ parent }: Syntax): boolean {
  const list = parent?.type === "expression_statement" ? parent.parent : parent;
  return list?.type === "source_file" || list?.type === "declaration_list";
}

function traitsOf(node: Syntax, form: Form, { container }: Reading): Traits {
  const attributes = attributesOf(node).map(({ text }) => text.replace(/\s/g, ""));
  const name = node.child("name")?.text ?? "";
  const isOverride = container?.form === "implementation" && container.bases !== undefined;
  const isPublic = isOverride || ["interface", "enum", "variant"].includes(container?.form ?? "") || form === "macro";
  const isRewritten = !attributes.every((text) => PLAIN_ATTRIBUTE.test(text));
  return {
    form,
    name,
    slot: name === "_" ? undefined : `${VALUES.has(form) ? "value" : "type"} ${name}`,
    visibility: isPublic ? "pub" : node.ofType("visibility_modifier")[0]?.text.replace(/\s/g, ""),
    condition: attributes.filter((text) => text.startsWith("#[cfg(")).join("") || undefined,
    isOpen: isRewritten,
    marks: attributes.filter((text) => text.includes("derive(")),
    isOverride,
  };
}

function define(node: Syntax, form: Form, reading: Reading, fill: (item: Item) => void): void {
  const body = form === "function" ? node.child("body") : form === "value" ? node.child("value") : undefined;
  const isImplicit = node.parent?.type === "block";
  const traits = { ...traitsOf(node, form, reading), ...(isImplicit ? { isImplicit, slot: undefined } : {}) };
  reading.define({ node, from: attributesOf(node)[0], body }, traits, (item) =>
    reading.locals.within(() => {
      bindTypeParameters(node, reading);
      fill(item);
      if (item.isOverride) reading.use([SUPER, item.name], node, { role: "any", call: callOf(item.signature) });
    }),
  );
}

/** A method of a trait's implementation must take what a call of the trait's own would pass. */
function callOf(signature?: Signature) {
  return signature && { values: signature.parameters.map(({ type = OPAQUE }) => type) };
}

function readFunction(node: Syntax, reading: Reading): void {
  define(node, "function", reading, (item) => {
    const list = node.child("parameters")?.children ?? [];
    const parameters = list
      .filter(({ type }) => type === "parameter" || type === "self_parameter")
      .map((each) => ({ name: (each.child("pattern") ?? each).text, type: readParameter(each, reading) }));
    const hasReceiver = /\bself$/.test(parameters[0]?.name ?? "");
    item.isStatic = !hasReceiver;
    item.isAbstract = !node.child("body") && item.parent?.form === "interface" && !/Self\s*:\s*Sized/.test(node.text);
    // An attribute may leave a parameter out of some builds.
    if (parameters.length === list.length) item.signature = { parameters, hasReceiver };
    const result = valueTyped(node.child("return_type"), reading);
    item.route = node.ofType("function_modifiers")[0]?.has("async") ? onward(result, WRAP) : result;
    if (item.isOverride) reading.expectFit([SUPER, item.name, CALL], item.route, node);
    reading.visit(node.child("body"));
  });
}

function readValue(node: Syntax, reading: Reading): void {
  define(node, "value", reading, (item) => {
    item.route = valueTyped(node.child("type"), reading);
    item.isAbstract = !node.child("value") && item.parent?.form === "interface";
    reading.visit(node.child("value"));
  });
}

function readFields(node: Syntax, item: Item, reading: Reading): void {
  const body = node.child("body");
  if (body?.type !== "ordered_field_declaration_list") {
    reading.visit(body);
    return;
  }
  const parameters = body.all("type").map((type, index) => ({ name: String(index), type: valueTyped(type, reading) }));
  if (!body.text.includes("cfg(")) item.signature = { parameters };
}

function readImplementation(node: Syntax, reading: Reading): void {
  const [trait, type, body] = [node.child("trait"), node.child("type"), node.child("body")];
  const slot = trait && `impl ${trait.text} for ${type?.text}`;
  const traits = { ...traitsOf(node, "implementation", reading), slot, isImplicit: node.parent?.type === "block" };
  reading.define({ node, from: attributesOf(node)[0], body }, traits, (item) =>
    reading.locals.within(() => {
      bindTypeParameters(node, reading);
      item.route = pathRoute(type?.type === "reference_type" ? type.child("type") : type, reading, "type");
      item.owner = isOpaque(item.route) ? (type?.text.match(/\w+/)?.[0] ?? "") : lastName(item.route);
      item.marks = [type?.text ?? ""];
      if (trait) item.bases = [pathRoute(trait, reading, "type")];
      reading.visit(body);
    }),
  );
}

import { remembered } from "../../symbols/maps.js";
import { EVERYTHING } from "../../symbols/outline.js";
import type { Item, Traits } from "../items.js";
import type { Reading } from "../reading.js";
import { isOpaque, MODULE, OPAQUE, type Route } from "../routes.js";
import type { Syntax } from "../syntax.js";
import { FUNCTIONS, hoistedIn, isReassigned, readPattern } from "./bindings.js";
import { isExports, readFunction } from "./expressions.js";

/** Marks a definition that is exported, and bound to no name in its own file. */
export const UNBOUND = "unbound";

const GROWS = /\bObject\.(assign|defineProperties|defineProperty)\(\s*this\b|\bthis\[.*\]\s*=[^=]|\bnew Proxy\(/;

const EXTENDS =
  /\b(?:assign|extend|mixin|merge|definePropert\w+)\(\s*([\w$]+)|(?<![\w$.])([\w$]+)(?:\.prototype)?\[[^\n;=]{1,100}\]\s*=[^=]/g;

type Naming = Omit<Traits, "form">;

export function readProgram(reading: Reading): void {
  for (const node of reading.parsed.root.children) {
    if (node.type === "import_statement") readImport(node, reading);
    else if (node.type === "export_statement") readExport(node, reading);
    else if (!readDeclaration(node, node, reading) && !readAssignment(node, reading)) {
      for (const name of hoistedIn(node)) reading.imply(name, { form: "value", name: name.text });
      readCode(node, reading);
    }
  }
}

const factsByFile = new WeakMap<Reading, { isModule: boolean; extended: Set<string | undefined> }>();

/** `extended` holds the names that the file gives members in ways that are not followed. */
function factsOf(reading: Reading) {
  const { text } = reading.parsed;
  return remembered(factsByFile, reading, () => ({
    isModule: /^(import|export)\b/m.test(text),
    extended: new Set(Array.from(text.matchAll(EXTENDS), ([, passed, indexed]) => passed ?? indexed)),
  }));
}

function readCode(node: Syntax, reading: Reading): void {
  reading.define({ node, body: node }, { form: "code", name: "" }, () => reading.visit(node));
}

function textOf(name: Syntax | undefined): string {
  return name?.type === "string" ? name.text.slice(1, -1) : (name?.text ?? "default");
}

function readImport(node: Syntax, reading: Reading): void {
  const module = [MODULE, textOf(node.child("source"))];
  reading.link(node, { form: "import", name: "", route: module });
  for (const part of node.ofType("import_clause").flatMap(({ children }) => children)) {
    for (const entry of part.type === "named_imports" ? part.children : [part]) {
      const name = textOf(entry.children.at(-1) ?? entry);
      const original =
        entry.type === "import_specifier" && !entry.has("default") ? textOf(entry.child("name")) : "default";
      const route = entry.type === "namespace_import" ? module : [...module, original];
      reading.link(entry, { form: "import", name, route, slot: name });
    }
  }
}

function readExport(node: Syntax, reading: Reading): void {
  const [declaration, value, source] = [node.child("declaration"), node.child("value"), node.child("source")];
  const module = source ? [MODULE, textOf(source)] : [];
  const exported = (name: string) => ({ name, exportedAs: name, slot: `export ${name}` });
  if (declaration) readDeclaration(declaration, node, reading);
  else if (value) readValue(node, value, { ...exported("default"), marks: [UNBOUND] }, reading);
  else if (node.has("*")) reading.link(node, { form: "wildcard", name: EVERYTHING, route: module });
  else if (source) reading.link(node, { form: "import", name: "", route: module });
  for (const entry of node.ofType("namespace_export")) {
    reading.link(entry, { form: "export", ...exported(textOf(entry.children[0])), route: module });
  }
  for (const entry of node.ofType("export_clause").flatMap(({ children }) => children)) {
    const name = textOf(entry.has("as") ? entry.child("alias") : entry.child("name"));
    reading.link(entry, { form: "export", ...exported(name), route: [...module, textOf(entry.child("name"))] });
  }
}

/** False if it is no declaration. `statement` may be the export around it. */
function readDeclaration(node: Syntax, statement: Syntax, reading: Reading): boolean {
  function naming(name: string): Naming {
    const exportedAs = statement === node ? undefined : statement.has("default") ? "default" : name;
    const isReplaceable =
      statement === node && node.type.endsWith("function_declaration") && !factsOf(reading).isModule;
    return { name, exportedAs, isReplaceable, slot: node.type === "variable_declaration" ? undefined : name };
  }
  if (/^(class|(generator_)?function)_declaration$/.test(node.type)) {
    readValue(statement, node, naming(textOf(node.child("name"))), reading);
    return true;
  }
  if (node.type !== "lexical_declaration" && node.type !== "variable_declaration") return false;
  for (const declarator of node.children) {
    const [pattern, value] = [declarator.child("name"), declarator.child("value")];
    const whole = node.children.length > 1 ? declarator : statement;
    const settled = (name: string, route: Route) => (isReassigned(name, reading) ? OPAQUE : route);
    if (pattern?.type === "identifier") {
      const item = readValue(whole, value, naming(pattern.text), reading);
      item.route = settled(item.name, item.route ?? OPAQUE);
      item.isOpen ||= isReassigned(item.name, reading);
      continue;
    }
    const parts: [Syntax, Route][] = [];
    reading.define({ node: whole, body: whole }, { form: "code", name: "" }, () =>
      readPattern(pattern, reading.visit(value), reading, (name, route) => parts.push([name, route])),
    );
    for (const [name, route] of parts) {
      const form = route[0] === MODULE ? "import" : "value";
      reading.define({ node: name }, { form, ...naming(name.text), route: settled(name.text, route) });
    }
  }
  return true;
}

/** Defines a name by the kind of value that it is given. */
function readValue(node: Syntax, value: Syntax | undefined, naming: Naming, reading: Reading): Item {
  if (value && FUNCTIONS.has(value.type)) {
    return reading.define({ node, body: value.child("body") }, { form: "function", ...naming }, (item) => {
      item.route = readFunction(value, reading);
    });
  }
  if (value?.type === "class" || value?.type === "class_declaration") return readClass(node, value, naming, reading);
  if (value?.type === "object" && !reading.container) {
    return reading.define({ node }, { form: "object", ...naming }, (item) => {
      item.isOpen =
        !readProperties(value, (name) => ({ name, slot: name, isReplaceable: true }), reading) ||
        factsOf(reading).extended.has(item.name);
    });
  }
  const isName = value?.type === "identifier" || value?.type === "shorthand_property_identifier";
  const isLoad = /^require\([^()]*\)[\w$.]*$/.test(value?.text ?? "");
  const form = naming.marks?.includes(UNBOUND) && (isName || isLoad) ? "export" : isLoad ? "import" : "value";
  return reading.define({ node, body: value }, { form, ...naming }, (item) => {
    item.route = value && isName ? reading.name(value) : reading.visit(value);
  });
}

/** False if it has properties whose names cannot be read. */
function readProperties(object: Syntax, naming: (name: string) => Naming, reading: Reading): boolean {
  let isWhole = true;
  for (const node of object.children) {
    const key = node.child("key") ?? node.child("name") ?? node;
    if (node.type === "spread_element" || key.type === "computed_property_name") {
      isWhole = false;
      readCode(node, reading);
    } else {
      const isAccessor = node.has("get") || node.has("set");
      readValue(
        node,
        node.child("value") ?? node,
        { ...naming(textOf(key)), ...(isAccessor ? { slot: undefined } : {}) },
        reading,
      );
    }
  }
  return isWhole;
}

function readClass(node: Syntax, value: Syntax, naming: Naming, reading: Reading): Item {
  const body = value.child("body");
  return reading.define({ node, body }, { form: "class", ...naming }, (item) => {
    item.bases = value.ofType("class_heritage").map((heritage) => reading.visit(heritage.children[0]));
    item.isOpen = GROWS.test(body?.text ?? "") || factsOf(reading).extended.has(item.name);
    for (const member of body?.children ?? []) {
      const key = member.child("name") ?? member.child("property");
      const [name, isStatic] = [textOf(key), member.has("static")];
      const slot = [isStatic, member.has("get"), member.has("set"), member.type, name].join();
      if (!key || key.type === "computed_property_name") readCode(member, reading);
      else
        readValue(
          member,
          member.type === "field_definition" ? member.child("value") : member,
          { name, isStatic, slot, isReplaceable: true },
          reading,
        );
    }
  });
}

/** CommonJS exports, and members that are put on a definition. False for any other statement. */
function readAssignment(statement: Syntax, reading: Reading): boolean {
  let [node] = statement.children;
  if (statement.type !== "expression_statement" || node?.type !== "assignment_expression") return false;
  // `exports = module.exports = …`
  while (isExports(node.child("left"), reading) && isExports(node.child("right")?.child("left"), reading)) {
    node = node.child("right") as Syntax;
  }
  const [left, value] = [node.child("left"), node.child("right")];
  const exported = (name: string) => ({
    name,
    exportedAs: name,
    marks: [UNBOUND],
    slot: `export ${name}`,
    isReplaceable: true,
  });
  if (isExports(left, reading)) {
    if (value?.type === "object") {
      // What the object's last line changes is of no account, but the file must count as a module.
      reading.imply(statement, { form: "export", name: "", exportedAs: "" });
      const isWhole = readProperties(value, exported, reading);
      reading.source.isOpen ||= !isWhole;
    } else {
      const name = value?.child("name")?.text ?? "default";
      const item = readValue(statement, value, { name, exportedAs: EVERYTHING, marks: [UNBOUND] }, reading);
      reading.source.isOpen ||= item.form === "value" && isOpaque(item.route ?? OPAQUE);
    }
    return true;
  }
  const [holder, name] = [left?.child("object"), left?.child("property")?.text];
  const owner = /^([\w$]+)(\.prototype)?$/.exec(holder?.text ?? "")?.[1];
  if (name === undefined || value?.type === "assignment_expression") return false;
  if (isExports(holder, reading)) readValue(statement, value, exported(name), reading);
  else if (owner !== undefined && name !== "prototype" && FUNCTIONS.has(value?.type ?? "")) {
    readValue(statement, value, { name, owner, slot: left?.text, isReplaceable: true }, reading);
  } else return false;
  return true;
}

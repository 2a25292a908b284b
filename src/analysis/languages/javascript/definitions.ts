import { EVERYTHING } from "../../symbols/outline.js";
import type { Reading } from "../reading.js";
import { isOpaque, MODULE, OPAQUE, type Route } from "../routes.js";
import type { Syntax } from "../syntax.js";
import { FUNCTIONS, hoistedIn, isReassigned, readPattern } from "./bindings.js";
import { isExports } from "./expressions.js";
import { factsOf, type Naming, readCode, readProperties, readValue, textOf, UNBOUND } from "./values.js";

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

/** CommonJS exports, and members that are put on a definition. False for any other statement. */
function readAssignment(statement: Syntax, reading: Reading): boolean {
  let [node] = statement.children;
  if (statement.type !== "expression_statement" || node?.type !== "assignment_expression") return false;
  // `exports = module.exports = …`
  while (isExports(node.child("left"), reading) && isExports(node.child("right")?.child("left"), reading)) {
    node = node.child("right") as Syntax;
  }
  const [left, value] = [node.child("left"), node.child("right")];
  const traits = { marks: [UNBOUND], isReplaceable: true };
  const exported = (name: string) => ({ ...traits, name, exportedAs: name, slot: `export ${name}` });
  if (isExports(left, reading)) {
    if (value?.type === "object") {
      // Even with an empty object, the file is a module.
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

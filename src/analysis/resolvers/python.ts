import type { Syntax } from "../languages/syntax.js";
import type { Entry, Group, Order } from "./entries.js";
import { bracketed, entryMaker, firstLine, holds, resolverFor } from "./grammars.js";
import { isReader, isRoute, isSequence } from "./order-hints.js";

/** Their fields are numbered, or passed, by place. */
const POSITIONAL = /dataclass|\battrs?\b|@(define|frozen)|NamedTuple|Enum|Choices|Flag|Struct/;

const entryOf = entryMaker(groupOf);

export const resolver = await resolverFor("python", (root) => root.children.map(statement));

function statement(node: Syntax): Entry {
  if (node.type === "import_statement" || node.type === "import_from_statement") {
    const names = node.all("name").map(boundName);
    // A star may bind any name, and the last binding wins.
    if (names.length === 0) return entryOf(node, node.text, "fixed");
    const module = node.child("module_name")?.text;
    return entryOf(node, module ? `from ${module}` : node.text, "free", { names, isImport: true, isOpen: true });
  }
  const definition = node.child("definition") ?? node;
  const name = definition.type.endsWith("_definition") ? definition.child("name")?.text : undefined;
  if (name !== undefined) {
    const isRouted = node.ofType("decorator").some(({ text }) => isRoute(text));
    return entryOf(node, name, isRouted ? "ordered" : "free", { names: [name] });
  }
  const [assignment] = node.type === "expression_statement" ? node.ofType("assignment") : [];
  const left = assignment?.child("left");
  if (assignment && left?.type === "identifier")
    return entryOf(node, left.text, orderOf(assignment), { names: [left.text] });
  return entryOf(node, firstLine(node), "fixed", { names: [] });
}

/** `import os.path` and `import os.stat` both bind `os`, to the same thing. */
function boundName(node: Syntax): string {
  return (node.child("alias") ?? node).text;
}

function orderOf(assignment: Syntax): Order {
  const owner = assignment.parent?.parent?.parent;
  const decorated = owner?.parent?.type === "decorated_definition" ? owner.parent : owner;
  const header = [...(decorated?.ofType("decorator") ?? []), owner?.child("superclasses")]
    .map((part) => part?.text)
    .join();
  return POSITIONAL.test(header) || hasEffect(assignment) ? "ordered" : "free";
}

function hasEffect(code: Syntax): boolean {
  return holds(code, (node) => {
    const callee = node.type === "call" ? node.child("function") : undefined;
    if (!callee) return node.type === "await" || node.type === "named_expression";
    return (
      isRoute(callee.text) ||
      isReader(callee.text) ||
      callee.text === "next" ||
      (/^[a-z_]+$/.test(callee.text) && node.child("arguments")?.children.length === 0)
    );
  });
}

function groupOf(node: Syntax): Group | undefined {
  if (node.type === "import_from_statement") {
    const entries = node.all("name").map((name) => entryOf(name, boundName(name), "free", { isImport: true }));
    const opening = /\simport\b(\s*\()?/.exec(node.text);
    const start = node.start + (opening?.index ?? 0) + (opening?.[0].length ?? 0);
    return { start, end: node.end - (opening?.[1] ? 1 : 0), noun: "imports", entries, separator: "," };
  }
  if (node.type === "block" && node.parent?.type === "class_definition") {
    const { parent } = node;
    const headerEnd =
      (parent.child("superclasses") ?? parent.child("type_parameters") ?? parent.child("name"))?.end ?? 0;
    const start = parent.start + parent.text.indexOf(":", headerEnd - parent.start) + 1;
    return { start, end: node.end, noun: "members", entries: node.children.map(statement) };
  }
  if (node.type === "dictionary") {
    const isSteps = isSequence(node.parent?.child("left")?.text ?? "");
    const pairs = node.children.map((pair) => {
      const key = pair.child("key");
      const isName = key?.type === "string" && !/[*^]/.test(key.text) && !isSteps && !hasEffect(pair);
      return entryOf(pair, (key ?? pair).text.replaceAll("'", '"'), isName ? "free" : key ? "ordered" : "fixed");
    });
    return bracketed(node, "members", pairs, ",");
  }
  // This list is how a package re-exports.
  const isExports = node.type === "list" && node.parent?.child("left")?.text === "__all__";
  const exported = (item: Syntax) =>
    entryOf(item, item.text.replaceAll("'", '"'), item.type === "string" ? "free" : "fixed");
  return isExports ? bracketed(node, "exports", node.children.map(exported), ",") : undefined;
}

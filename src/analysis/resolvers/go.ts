import type { Syntax } from "../languages/syntax.js";
import type { Entry, Group } from "./entries.js";
import { bracketed, entryMaker, firstLine, holds, resolverFor } from "./grammars.js";

const entryOf = entryMaker(groupOf);

export const resolver = await resolverFor("go", (root) => root.children.map(declaration));

function declaration(node: Syntax): Entry {
  if (node.type === "import_declaration") {
    const [list] = node.ofType("import_spec_list");
    const specs = (list ?? node).children.map(importSpec);
    const names = specs.flatMap((spec) => spec.names ?? []);
    const order = list ? "free" : (specs[0]?.order ?? "fixed");
    return entryOf(node, list ? "import" : node.text, order, { names, isImport: true, isOpen: true });
  }
  const name = node.child("name")?.text;
  if (name !== undefined) {
    const receiverType = node.child("receiver")?.children[0]?.child("type");
    const receiver = receiverType?.text.replace(/^\*|\[.*/g, "");
    const key = receiver ? `${receiver}.${name}` : name;
    return entryOf(node, key, key === "init" ? "ordered" : "free", { names: [key] });
  }
  const specs = specsOf(node).map(spec);
  if (specs.length === 0) return entryOf(node, firstLine(node), "fixed", { names: [] });
  const order = specs.every((one) => one.order === "free") ? "free" : "ordered";
  return entryOf(node, specs[0]?.key ?? "", order, { names: specs.flatMap(({ names }) => names ?? []) });
}

function importSpec(node: Syntax): Entry {
  const [alias, path = ""] = [node.child("name")?.text, node.child("path")?.text.slice(1, -1)];
  const isUnnamed = alias === "_" || alias === ".";
  const names = isUnnamed ? [] : [alias ?? path.replace(/\/v\d+$/, "").replace(/.*\//, "")];
  return entryOf(node, path, isUnnamed ? "ordered" : "free", { names, isImport: true });
}

function specsOf(node: Syntax): Syntax[] {
  return (node.ofType("var_spec_list")[0] ?? node).ofType("const_spec", "var_spec", "type_spec", "type_alias");
}

function spec(node: Syntax): Entry {
  const names = node.all("name").flatMap(({ text }) => (text === "_" ? [] : text));
  // A constant with no value repeats the one above, and `iota` counts its place.
  const isCounted = node.type === "const_spec" && (!node.child("value") || /\biota\b/.test(node.text));
  const runs =
    node.type === "var_spec" &&
    holds(node, (inner) => inner.type === "call_expression" && !/^(errors|regexp|fmt)\./.test(inner.text));
  return entryOf(node, names.join() || node.text, isCounted || runs ? "ordered" : "free", { names });
}

function member(node: Syntax): Entry {
  const names = node.all("name").map(({ text }) => text);
  // Of two fields with one name in their tags, an encoder writes neither.
  const tags = node.child("tag")?.text.match(/\b(json|yaml|xml|toml|db):"\w[^",]*/g) ?? [];
  return entryOf(node, names.join() || node.text, "free", names.length > 0 ? { names: [...names, ...tags] } : {});
}

function groupOf(node: Syntax): Group | undefined {
  const after = (bracket: string, noun: string, entries: Entry[]) => ({
    ...bracketed(node, noun, entries),
    start: node.start + node.text.indexOf(bracket) + 1,
  });
  if (node.type === "import_spec_list") return bracketed(node, "imports", node.children.map(importSpec));
  if (node.type === "field_declaration_list") return bracketed(node, "members", node.children.map(member));
  if (node.type === "interface_type") return after("{", "members", node.children.map(member));
  if (!/^(const|var|type)\s*\(/.test(node.text.slice(0, 20)) || node.parent?.type !== "source_file") return undefined;
  const specs = specsOf(node).map(spec);
  const isCounted = node.type === "const_declaration" && specs.some(({ order }) => order !== "free");
  return isCounted ? undefined : after("(", "declarations", specs);
}

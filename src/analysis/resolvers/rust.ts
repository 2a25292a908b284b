import { attributesOf } from "../languages/rust/paths.js";
import type { Syntax } from "../languages/syntax.js";
import type { Entry, Group } from "./entries.js";
import { bracketed, entryMaker, firstLine, resolverFor } from "./grammars.js";

/** Under these, the order of a struct's fields is its layout, its ranking, its encoding or its arguments' order. */
const POSITIONAL = /\b(repr|(Partial)?Ord|Encode|Decode|Borsh\w*|Parser|Args|account)\b/;

const entryOf = entryMaker(groupOf);

export const resolver = await resolverFor("rust", itemsOf);

/** The grammar lists an item's attributes beside it. */
function itemsOf(list: Syntax): Entry[] {
  return list.children.flatMap((node) => {
    if (node.type === "attribute_item") return [];
    const attributes = attributesOf(node);
    const entry = item(node);
    // A macro is known only below its definition.
    const order = attributes.some(({ text }) => text.includes("macro_use")) ? "fixed" : entry.order;
    return { ...entry, start: attributes[0]?.start ?? entry.start, order };
  });
}

function item(node: Syntax): Entry {
  const argument = node.type === "use_declaration" ? node.child("argument") : undefined;
  if (argument) {
    const key = firstLine(node);
    return entryOf(node, key, "free", { names: boundNames(argument), isImport: true, isOpen: true });
  }
  if (node.type === "impl_item") {
    const key = `impl ${node.child("trait")?.text ?? ""} for ${node.child("type")?.text}`;
    return entryOf(node, key, "free");
  }
  const name = node.type === "macro_definition" ? undefined : node.child("name")?.text;
  return name === undefined
    ? entryOf(node, firstLine(node), "fixed", { names: [] })
    : entryOf(node, `${node.type} ${name}`, "free", { names: [name] });
}

function boundNames(node: Syntax): string[] {
  if (node.type === "use_list") return node.children.flatMap(boundNames);
  const inner = node.child("list") ?? node.child("alias") ?? node.child("name");
  if (inner) return boundNames(inner);
  return node.type === "identifier" && node.text !== "_" ? [node.text] : [];
}

function groupOf(node: Syntax): Group | undefined {
  if (node.type === "declaration_list") return bracketed(node, "declarations", itemsOf(node));
  if (node.type === "use_list") {
    const used = (part: Syntax) => entryOf(part, firstLine(part), "free", { names: boundNames(part), isImport: true });
    return bracketed(node, "imports", node.children.map(used), ",");
  }
  const struct =
    node.type === "field_declaration_list" && node.parent?.type === "struct_item" ? node.parent : undefined;
  if (!struct || attributesOf(struct).some(({ text }) => POSITIONAL.test(text))) return undefined;
  return bracketed(node, "members", itemsOf(node), ",");
}

// What the resolvers for Python, Go, Rust and Java share.
import { parserFor, type Syntax } from "../languages/syntax.js";
import type { Entry, Group, Order, Resolver } from "./entries.js";

export async function resolverFor(grammar: string, top: (root: Syntax) => Entry[]): Promise<Resolver> {
  const parse = await parserFor(grammar);
  return {
    read(text) {
      const { root, hasErrors } = parse(text);
      return hasErrors ? undefined : { start: 0, end: text.length, noun: "declarations", entries: top(root) };
    },
    // One side may drop an import or a declaration just as the other starts to use it.
    accepts(merged, { target, head }) {
      const namesIn = (root: Syntax) => top(root).flatMap(({ names }) => names ?? []);
      const { root, tokens } = parse(merged);
      const [kept, used] = [new Set(namesIn(root)), new Set(tokens)];
      return [target, head]
        .flatMap((text) => namesIn(parse(text).root))
        .every((name) => kept.has(name) || !used.has(name));
    },
  };
}

/** Makes entries whose groups are the outermost ones that `groupOf` finds in them. */
export function entryMaker(groupOf: (node: Syntax) => Group | undefined) {
  const groupsIn = (node: Syntax): Group[] => {
    const group = groupOf(node);
    return group ? [group] : node.children.flatMap(groupsIn);
  };
  return (node: Syntax, key: string, order: Order, more?: Partial<Entry>): Entry => {
    const end = node.start + node.text.trimEnd().length;
    return { start: node.start, end, key, order, groups: () => groupsIn(node), ...more };
  };
}

/** A node that starts and ends with a bracket. */
export function bracketed(node: Syntax, noun: string, entries: Entry[], separator?: Group["separator"]): Group {
  return { start: node.start + 1, end: node.end - 1, noun, entries, separator };
}

export function holds(node: Syntax, isWanted: (inner: Syntax) => boolean): boolean {
  return isWanted(node) || node.children.some((child) => holds(child, isWanted));
}

export function firstLine(node: Syntax): string {
  return node.text.split(/[{\r\n]/, 1)[0] ?? "";
}

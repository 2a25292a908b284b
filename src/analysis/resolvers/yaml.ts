import { isMap, isNode, isScalar, isSeq, parseAllDocuments, visit, type YAMLMap } from "yaml";
import { YAML_OPTIONS } from "../formats/yaml.js";
import { type Entry, endOfLine, type Group, type Resolver } from "./entries.js";
import { asItem, keyTraits } from "./keys.js";

export const resolver: Resolver = {
  distrustsGit: true,
  read(text, path) {
    const documents = parseAllDocuments(text, YAML_OPTIONS);
    // A template's braces read as mappings, and its conditions as text.
    if (documents.some(({ errors }) => errors.length > 0) || /^[ \t]*\{[{%]/m.test(text)) return undefined;

    /** The library counts the comments that follow a block as part of it. */
    function endOf(node: unknown): number {
      if (isMap(node) && !node.flow) return Math.max(endOf(node.items.at(-1)?.key), endOf(node.items.at(-1)?.value));
      if (isSeq(node) && !node.flow) return endOf(node.items.at(-1));
      let end = (isNode(node) && node.range?.[1]) || 0;
      while (end > 0 && /\s/.test(text[end - 1] ?? "")) end--;
      return endOfLine(text, end);
    }

    function groupsIn(node: unknown, keys: string[]): Group[] {
      if (isSeq(node) && !node.flow) return node.items.flatMap((item) => groupsIn(item, keys)).map(asItem);
      if (!isMap(node) || node.flow) return [];
      const entries = entriesOf(node, keys);
      const start = endOfCodeBefore(text, entries[0]?.start ?? 0);
      return [{ start, end: endOf(node), noun: "keys", entries }];
    }

    function entriesOf(map: YAMLMap, keys: string[]): Entry[] {
      return map.items.map(({ key: name, value }) => {
        const key = isScalar(name) ? String(name.value) : "<<";
        const span = { start: (isNode(name) && name.range?.[0]) || 0, end: Math.max(endOf(name), endOf(value)) };
        const traits = keyTraits(path, [...keys, key]);
        // An alias means the last anchor of its name above it.
        const order =
          traits.order === "free" && /(^|\s)&\w/.test(text.slice(span.start, span.end)) ? "ordered" : traits.order;
        return { ...span, key, groups: () => groupsIn(value, [...keys, key]), ...traits, order };
      });
    }

    const [only] = documents;
    const groups = () => documents.flatMap(({ contents }) => groupsIn(contents, []));
    const whole: Entry = { start: 0, end: text.length, key: "", order: "fixed", groups };
    const isPlain =
      documents.length === 1 && isMap(only?.contents) && !only.contents.flow && !/^(---|\.\.\.)/m.test(text);
    const entries = isPlain ? entriesOf(only.contents as YAMLMap, []) : [whole];
    return { start: 0, end: text.length, noun: "keys", entries };
  },
  accepts(merged, { target, head }) {
    const known = new Set([target, head].flatMap(fragileParts));
    return fragileParts(merged).every((part) => known.has(part));
  },
};

/** Blocks of text, which take in the blank lines and comments that come to follow them, and aliases with no anchor. */
function fragileParts(text: string): string[] {
  const parts: string[] = [];
  for (const document of parseAllDocuments(text, YAML_OPTIONS)) {
    const anchors = new Set<string | undefined>();
    visit(document, {
      Alias(_, { source }) {
        if (!anchors.has(source)) parts.push(`*${source}`);
      },
      Value(_, node) {
        anchors.add(node.anchor);
        if (isScalar(node) && node.type?.startsWith("BLOCK")) parts.push(String(node.value));
      },
    });
  }
  return parts;
}

/** A mapping's first entry has its indentation, and the comments above it, like any other. */
function endOfCodeBefore(text: string, offset: number): number {
  let end = offset;
  for (let at = text.lastIndexOf("\n", end - 1); at > 0; at = text.lastIndexOf("\n", end - 1)) {
    if (!/^\s*(#.*)?$/.test(text.slice(at + 1, end))) break;
    end = text[at - 1] === "\r" ? at - 1 : at;
  }
  return end;
}

import { tomlFields } from "../formats/values.js";
import { type Entry, endOfLine, type Resolver } from "./entries.js";
import { asItem, keyTraits } from "./keys.js";

// A comment; a string of any of the four kinds; a bracket, `=` or a line's end; a bare word.
const TOKEN =
  /#.*|"""(?:\\[\s\S]|[^\\])*?"{3,5}|'''[\s\S]*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|[[\]{}=\n]|[^\s#"'[\]{}=]+/g;

interface Line {
  start: number;
  end: number;
  /** A key, or a table's whole header. */
  name: string;
}

/** The library gives no positions, so it only checks that the text is valid and has no repeated key. */
export const resolver: Resolver = {
  distrustsGit: true,
  read(text, path) {
    if (tomlFields(text.replace(/^\uFEFF/, "")) === undefined) return undefined;
    const entries: Entry[] = [];
    const arrays = new Set<string>();
    let table: { entry: Entry; keys: Entry[] } | undefined;
    for (const { start, end, name } of linesOf(text)) {
      if (name.startsWith("[")) {
        const keys: Entry[] = [];
        // `[[name]]` is an item of an array, and a later `[name.part]` belongs to it.
        const parts = name.replace(/[[\]]/g, "").split(".");
        if (name.startsWith("[[")) arrays.add(parts.join("."));
        const isItem = parts.some((_, index) => arrays.has(parts.slice(0, index + 1).join(".")));
        const traits = keyTraits(path, parts);
        const groups = () => {
          const group = { start: end, end: entry.end, noun: "keys", entries: keys };
          return [isItem ? asItem(group) : group];
        };
        const entry: Entry = { start, end, key: name, groups, ...traits, order: isItem ? "ordered" : traits.order };
        table = { entry, keys };
        entries.push(entry);
      } else {
        const outer = table?.entry.key.replace(/[[\]]/g, "").split(".") ?? [];
        const traits = keyTraits(path, [...outer, name]);
        // A key of the top level must stay above every table, as an import does above code.
        (table?.keys ?? entries).push({ start, end, key: name, ...traits, isOpen: false, goesFirst: !table });
        if (table) table.entry.end = end;
      }
    }
    return { start: 0, end: text.length, noun: "keys", entries };
  },
};

/** Headers and assignments, of which a value may span many lines. */
function* linesOf(text: string): Generator<Line> {
  let [depth, start, nameEnd, last] = [0, -1, -1, 0];
  for (const { 0: token, index } of `${text}\n`.matchAll(TOKEN)) {
    if (token === "\n" && depth === 0 && start >= 0) {
      const name = text.slice(start, nameEnd < 0 ? last : nameEnd).replace(/[\s"']/g, "");
      yield { start, end: endOfLine(text, last), name };
      [start, nameEnd] = [-1, -1];
    }
    if (token === "\n" || token.startsWith("#")) continue;
    if (start < 0) start = index;
    if (token === "=" && nameEnd < 0) nameEnd = index;
    depth += Number(token === "[" || token === "{") - Number(token === "]" || token === "}");
    last = index + token.length;
  }
}

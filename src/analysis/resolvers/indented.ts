// pnpm and Yarn write one key to a line. Reading by indentation is many times quicker than a YAML parser.
import type { Entry, Group } from "./entries.js";

const KEY = /^("[^"]*"(?:, .*?)?|'[^']*'|[^\s"'-].*?):(?= |$)/;

/** Undefined if a line is no key, as at the start of a second document. Only the levels that are asked for are read. */
export function indentedGroup(
  text: string,
  traitsOf: (keys: string[]) => Partial<Entry>,
  { start, end, keys } = { start: 0, end: text.length, keys: [] as string[] },
): Group | undefined {
  const part = text.slice(start, end);
  const indent = /^( *)[^\s#]/m.exec(part)?.[1] ?? "";
  const entries: Entry[] = [];
  for (const match of part.matchAll(new RegExp(`^${indent}([^\\s#].*)(?:(?:\\r?\\n)+${indent} .*)*`, "gm"))) {
    const { 0: block, 1: line = "", index } = match;
    const key = KEY.exec(line)?.[1]?.replace(/["']/g, "");
    if (key === undefined) return undefined;
    const span = { start: start + index + indent.length, end: start + index + block.length };
    const inner = { start: span.start + line.length, end: span.end, keys: [...keys, key] };
    const groups = () => [indentedGroup(text, traitsOf, inner) ?? []].flat();
    entries.push({ ...span, key, order: "free", groups, ...traitsOf(inner.keys) });
  }
  return { start, end, noun: "packages", entries };
}

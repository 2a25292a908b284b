// A changelog in Markdown: sections within sections, and in them list entries.
import type { Entry, Group, Resolver } from "./entries.js";

interface Block {
  start: number;
  end: number;
  /** For a heading, how many `#` it has. */
  level?: number;
}

const KIND_OF_CHANGE =
  /^#+ \W*(unreleased|added|changed|deprecated|removed|fixed|security|features|(bug ?)?fixes)\W*$/i;

export const resolver: Resolver = {
  read: (text) => groupOf(text, blocksOf(text), 0, text.length),
  distrustsGit: true,
};

/** A list entry takes in its indented lines, and the lines that run on from it. */
function blocksOf(text: string): Block[] {
  const blocks: Block[] = [];
  let isCode = false;
  for (const { 0: line, index: start } of text.matchAll(/^.*\S.*$/gm)) {
    const [last, end] = [blocks.at(-1), start + line.length];
    const level = /^\uFEFF?(#{1,6}) /.exec(line)?.[1]?.length;
    const runsOn = !level && !/^([-*+] |\[.*\]: )/.test(line) && /^\r?\n$/.test(text.slice(last?.end, start));
    if (last && !last.level && (isCode || runsOn || /^[ \t]/.test(line))) last.end = end;
    else blocks.push({ start, end, level });
    if (/^\s*(```|~~~)/.test(line)) isCode = !isCode;
  }
  return blocks;
}

function groupOf(text: string, blocks: Block[], start: number, end: number): Group {
  const entries: Entry[] = [];
  for (let at = 0, block = blocks[0]; block; block = blocks[at]) {
    const { level, ...span } = block;
    const key = text.slice(span.start, span.end);
    const from = ++at;
    while (level && at < blocks.length && (blocks[at]?.level ?? 7) > level) at++;
    const inner = blocks.slice(from, at);
    const last = inner.at(-1)?.end ?? span.end;
    // An entry must not slip under a heading that the other side added, least of all a release's.
    const isOpen = KIND_OF_CHANGE.test(key);
    const section = {
      end: last,
      order: isOpen ? "free" : "fixed",
      isOpen,
      groups: () => [groupOf(text, inner, span.end, last)],
    } as const;
    entries.push({
      ...span,
      key,
      order: /^[-*+] /.test(key) ? "free" : "fixed",
      ...(level ? section : { goesFirst: true }),
    });
  }
  return { start, end, noun: "changelog entries", entries, isChronological: true };
}

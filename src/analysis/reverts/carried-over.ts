import type { Merge } from "../merge.js";
import { readTexts } from "../read-texts.js";
import { IDENTIFIER } from "./announcements.js";
import { added, type Delta, linesOf, removed } from "./delta.js";
import { comparable, readDeltas } from "./read-deltas.js";
import type { Undone } from "./undone.js";

// How many of a landing's words must recur: anywhere in the branch, or in the file that it changed.
const MOVED = 0.5;
const REWRITTEN = 0.2;
// Formatters add and drop quotes, brackets, commas and semicolons.
const TOKEN = /[\p{L}\p{N}_]+|[^\s'"(){}[\],;]/gu;

/** Leaves out what the branch has only moved or reworded: the landing's words then recur in the branch's lines. */
export async function withoutCarriedOver(merge: Merge, undone: Undone[]): Promise<Undone[]> {
  const doubtful = undone.filter(({ lost }) => added(lost).length > 0);
  if (doubtful.length === 0) return undone;

  const [own = []] = await readDeltas(merge, [comparable(merge, await merge.landingChanges())]);
  const ownLines = new Set(own.flatMap(({ delta }) => added(delta)));
  const ownWords = wordsOf([...ownLines]);
  const paths = new Set(doubtful.map(({ change }) => change.path));
  const files = own.flatMap(({ path, after }) => (paths.has(path) && after) || []);
  const { textOf } = await readTexts(merge, files);
  const keptWords = new Map(
    files.map((file) => [file.path, wordsOf(linesOf(textOf(file) ?? "").filter((line) => !ownLines.has(line)))]),
  );

  function isCarriedOver({ change, lost, how }: Undone): boolean {
    const [older, newer] = [wordsOf(removed(change.delta)), wordsOf(added(change.delta))];
    const edit: Delta = own.find(({ path }) => path === change.path)?.delta ?? new Map();
    if (isRewrapped(edit)) return true;
    const inFile = wordsOf(added(edit));
    const kept = keptWords.get(change.path);
    const brought = [...wordsOf(added(lost))].filter((word) => !older.has(word) && !kept?.has(word));
    // Where old text is back, only names that the branch uses in another file show that the work has moved there.
    if (how === "restored") {
      const names = brought.filter((word) => word.search(IDENTIFIER) >= 0 && !inFile.has(word));
      return names.length > 0 && shareIn(ownWords, names) === 1 && shareIn(ownWords, brought) >= MOVED;
    }
    if (brought.length > 0) return shareIn(ownWords, brought) >= MOVED || shareIn(inFile, brought) >= REWRITTEN;
    // A landing that only removed words is intact as long as the branch does not bring them back.
    const dropped = [...older].filter((word) => !newer.has(word));
    return dropped.length > 0 ? shareIn(inFile, dropped) === 0 : shareIn(ownLines, added(lost)) >= MOVED;
  }

  const carried = new Set(doubtful.filter(isCarriedOver));
  return undone.filter((entry) => !carried.has(entry));
}

/** A formatter breaks the same words and operators into other lines, which may by chance be earlier ones. */
function isRewrapped(edit: Delta): boolean {
  const tokens = new Map<string, number>();
  let lines = 0;
  for (const [line, count] of edit) {
    lines += count;
    for (const token of line.match(TOKEN) ?? []) tokens.set(token, (tokens.get(token) ?? 0) + count);
  }
  return lines !== 0 && [...tokens.values()].every((count) => count === 0);
}

export function wordsOf(lines: string[]): Set<string> {
  return new Set(lines.flatMap((line) => line.match(/[\p{L}\p{N}_]+/gu) ?? []));
}

export function shareIn(whole: Set<string>, parts: string[]): number {
  return parts.filter((part) => whole.has(part)).length / parts.length;
}

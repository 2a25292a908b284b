import type { Merge } from "../merge.js";
import { readTexts } from "../read-texts.js";
import { added, linesOf, removed } from "./delta.js";
import { comparable, readDeltas } from "./read-deltas.js";
import type { Undone } from "./undone.js";

/** Leaves out what the branch has only moved or reworded: the words that the landing brought live on in its lines. */
export async function withoutCarriedOver(merge: Merge, undone: Undone[]): Promise<Undone[]> {
  const doubtful = undone.filter(({ how, lost }) => how !== "restored" && added(lost).length > 0);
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

  function isCarriedOver({ change, lost }: Undone): boolean {
    const older = wordsOf(removed(change.delta));
    const brought = [...wordsOf(added(lost))].filter(
      (word) => !older.has(word) && !keptWords.get(change.path)?.has(word),
    );
    return brought.length > 0 ? holdsHalf(ownWords, brought) : holdsHalf(ownLines, added(lost));
  }

  const carried = new Set(doubtful.filter(isCarriedOver));
  return undone.filter((entry) => !carried.has(entry));
}

function wordsOf(lines: string[]): Set<string> {
  return new Set(lines.flatMap((line) => line.match(/[\p{L}\p{N}_]+/gu) ?? []));
}

function holdsHalf(whole: Set<string>, parts: string[]): boolean {
  return parts.filter((part) => whole.has(part)).length * 2 >= parts.length;
}

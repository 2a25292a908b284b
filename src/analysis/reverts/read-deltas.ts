import { LRUCache } from "lru-cache";
import { type Change, pathsOf, versionsIn } from "../../git/trees.js";
import type { Merge } from "../merge.js";
import { readTexts } from "../read-texts.js";
import { type Delta, deltaBetween } from "./delta.js";

// Lock files and test snapshots are regenerated, so their lines come and go with no meaning of their own.
const GENERATED = /(\.(lockb?|snap)|[-.]lock\.(json|yaml)|(^|\/)(go\.sum|npm-shrinkwrap\.json))$/;

// Every question about one target reads the same recent landings.
const cache = new LRUCache<string, Delta>({
  maxSize: 32 * 1024 ** 2,
  sizeCalculation: (delta) => [...delta.keys()].reduce((size, line) => size + line.length + 64, 256),
});

export interface FileDelta extends Change {
  path: string;
  delta: Delta;
}

/** The changes whose lines are worth comparing, one for each path: a rename is a deletion and an addition. */
export function comparable(merge: Merge, changes: Change[]): Change[] {
  return changes
    .flatMap((change) => (pathsOf(change).length > 1 ? [{ before: change.before }, { after: change.after }] : change))
    .filter((change) => !GENERATED.test(pathOf(change)) && !merge.isIgnored(pathOf(change)));
}

export function pathOf({ before, after }: Change): string {
  return (after ?? before)?.path ?? "";
}

/** Reads all the lists with two git processes at most, and gives them back in the same shape. */
export async function readDeltas(merge: Merge, lists: Change[][]): Promise<FileDelta[][]> {
  const known = new Map(lists.flat().map((change) => [keyOf(change), cache.get(keyOf(change))]));
  const unknown = lists.flat().filter((change) => !known.get(keyOf(change)));
  const { textOf } = await readTexts(merge, unknown.flatMap(versionsIn));

  function compute({ before, after }: Change): Delta {
    const [old, fresh] = [before, after].map((entry) => (entry ? textOf(entry) : ""));
    const isText = old !== undefined && fresh !== undefined && !old.includes("\0") && !fresh.includes("\0");
    // Anything else counts as a file of one line, its id, so only an exact earlier version takes it back.
    return isText ? deltaBetween(old, fresh) : deltaBetween(before?.oid ?? "", after?.oid ?? "");
  }

  return lists.map((changes) =>
    changes.map((change) => {
      const delta = known.get(keyOf(change)) ?? compute(change);
      cache.set(keyOf(change), delta);
      return { ...change, path: pathOf(change), delta };
    }),
  );
}

function keyOf({ before, after }: Change): string {
  return `${before?.oid} ${after?.oid}`;
}

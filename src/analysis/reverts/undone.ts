import type { Landing } from "../../git/landings.js";
import { added, type Delta, removed, reverses, sum } from "./delta.js";
import type { FileDelta } from "./read-deltas.js";

// A removal of fewer lines may be chance, as with an import or a `return null`.
const FEWEST_TELLING_LINES = 3;

/** What one landing did to one file. */
export interface LandedChange extends FileDelta {
  landing: Landing;
}

/** A landed change that the branch takes back. */
export interface Undone {
  change: LandedChange;
  /** The part of it that is taken back. */
  lost: Delta;
  /** The old text is `restored`, the new is `removed`, an update `left-out` the change, or it was `squashed` away. */
  how: "restored" | "removed" | "left-out" | "squashed";
}

/** `history` holds the landed changes to the file that the branch changes by `own`, newest first. */
export function undoneIn(own: FileDelta, history: LandedChange[]): Undone[] {
  const stale = staleSpan(own, history);
  return history.flatMap((change, index) => {
    const isInSpan = stale !== undefined && index < stale.count && change.delta.size > 0;
    if (!isInSpan && !takesBack(own, change.delta, change)) return [];
    const lost = isInSpan ? stale.work : change.delta;
    return { change, lost, how: removed(lost).length > 0 ? "restored" : "removed" };
  });
}

/** How many landings a stale copy of the file undoes. They may edit each other's lines, so their sum is compared. */
function staleSpan(own: FileDelta, history: LandedChange[]): { count: number; work: Delta } | undefined {
  let [work, nearest]: [Delta, number] = [new Map(), own.delta.size];
  let span: { count: number; work: Delta } | undefined;
  for (const [index, change] of history.entries()) {
    work = sum(work, change.delta);
    const distance = sum(work, own.delta).size;
    if (distance >= nearest || !takesBack(own, work, change)) continue;
    [span, nearest] = [{ count: index + 1, work }, distance];
  }
  return span;
}

function takesBack(own: FileDelta, work: Delta, { before }: LandedChange): boolean {
  if (!reverses(own.delta, work)) return false;
  if (own.after?.oid === before?.oid) return true;
  // Deleting a file that is older than the landing says nothing about the landing.
  if (!own.after) return false;
  const isSwap = added(work).length > 0 && removed(work).length > 0;
  return isSwap || work.size >= FEWEST_TELLING_LINES;
}

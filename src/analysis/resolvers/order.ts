import { decline, type Group, type Sides } from "./entries.js";
import type { Layout, Piece } from "./layout.js";

type Comparison = (a: string, b: string) => number;

/** npm sorts by the second, and most other tools by the first. */
const SORTINGS: Comparison[] = [(a, b) => Number(a > b) - Number(a < b), new Intl.Collator("en").compare];

/** The entries that are kept, each after all that preceded it on its own side. */
export function interleaved<Kept extends Piece>(
  { base, target, head }: Sides<Layout>,
  kept: Map<string, Kept>,
  { isChronological }: Group,
): Kept[] {
  const [inBase, inTarget, inHead] = [idsOf(base), idsOf(target), idsOf(head)];
  const all = [base, target, head].flatMap(({ pieces }) => pieces);
  const pinned = new Set(all.filter(({ entry }) => !(entry.isImport && entry.order === "free")).map(({ id }) => id));
  const agree = (isCounted: (id: string) => boolean) => {
    const counted = (ids: Set<string>) => new Set([...ids].filter(isCounted));
    const [old, ours, theirs] = [counted(inBase), counted(inTarget), counted(inHead)];
    return isSameOrder(ours, theirs) && isSameOrder(old, ours) && isSameOrder(old, theirs);
  };
  // Only imports may have been moved, and only within a block of imports.
  const isMoved = !agree(() => true);
  if (isMoved && !agree((id) => pinned.has(id))) decline("entries were moved");
  const leader = isSameOrder(inBase, inTarget) ? inHead : inTarget;
  const shared = new Set([...leader].filter((id) => inTarget.has(id) && inHead.has(id)));
  const [old, ours, theirs] = [runsOf(base, shared), runsOf(target, shared), runsOf(head, shared)];
  const isNew = ({ id }: Piece) => !inBase.has(id);
  // If both sides removed an entry, what each put in its place may be a renamed version of it, and those two conflict.
  const rivalled = new Set([...inBase].filter((id) => !inTarget.has(id) && !inHead.has(id)));
  const sorting = isChronological
    ? undefined
    : SORTINGS.find((compare) => [target, head].every((side) => isSorted(side, compare)));
  let anchor: string | undefined;
  const result = [undefined, ...shared].flatMap((id) => {
    if (id === undefined || inBase.has(id)) anchor = id;
    const [first = [], second = []] = [ours, theirs].map((runs) => runs.get(id)?.filter((piece) => kept.has(piece.id)));
    const isReplaced = old.get(anchor)?.some((piece) => rivalled.has(piece.id) && !piece.entry.isImport);
    if (isReplaced && [...first, ...second].some(isNew)) decline("both sides replaced one entry");
    const ids = zipped(first, second, sorting).map((piece) => piece.id);
    return [id, ...ids].flatMap((next) => (next === undefined ? [] : (kept.get(next) ?? [])));
  });
  if (isMoved && blocksIn(result) > Math.min(blocksIn(target.pieces), blocksIn(head.pieces)))
    decline("entries were moved");
  return result;
}

/** How often the entries switch between imports and others. */
function blocksIn(pieces: Piece[]): number {
  return pieces.filter((piece, index) => isEarly(piece) !== isEarly(pieces[index - 1] ?? piece)).length;
}

function idsOf({ pieces }: Layout): Set<string> {
  return new Set(pieces.map(({ id }) => id));
}

function isSameOrder(one: Set<string>, other: Set<string>): boolean {
  const common = [...other].filter((id) => one.has(id));
  return [...one].filter((id) => other.has(id)).every((id, index) => id === common[index]);
}

/** The entries that follow each shared one, up to the next. */
function runsOf({ pieces }: Layout, shared: Set<string>): Map<string | undefined, Piece[]> {
  let run: Piece[] = [];
  const runs = new Map<string | undefined, Piece[]>([[undefined, run]]);
  for (const piece of pieces) {
    if (shared.has(piece.id)) {
      run = [];
      runs.set(piece.id, run);
    } else run.push(piece);
  }
  return runs;
}

function isSorted({ pieces }: Layout, compare: Comparison): boolean {
  return pieces.every((piece, index) => {
    const previous = pieces[index - 1];
    return !previous || isEarly(previous) !== isEarly(piece) || compare(previous.id, piece.id) <= 0;
  });
}

/** The target's come first, unless the group is kept sorted. */
function zipped(target: Piece[], head: Piece[], compare?: Comparison): Piece[] {
  const result: Piece[] = [];
  const rest = [...head];
  for (const piece of target) {
    const precedes = (other: Piece) =>
      isEarly(other) === isEarly(piece) ? compare && compare(other.id, piece.id) < 0 : isEarly(other);
    while (rest[0] && precedes(rest[0])) result.push(...rest.splice(0, 1));
    result.push(piece);
  }
  return [...result, ...rest];
}

function isEarly({ entry }: Piece): boolean {
  return entry.isImport === true || entry.goesFirst === true;
}

/**
 * What a change does to a file: how many more or fewer times each line occurs. Order, indentation and lines of
 * bare punctuation are left out, so moving or reformatting is no change, and deltas can be added up.
 */
export type Delta = ReadonlyMap<string, number>;

// Less than all, because a branch's own edits overlap some of what it undoes.
const MOSTLY = 0.8;

export function deltaBetween(before: string, after: string): Delta {
  const counts = new Map<string, number>();
  for (const line of linesOf(before)) counts.set(line, (counts.get(line) ?? 0) - 1);
  for (const line of linesOf(after)) counts.set(line, (counts.get(line) ?? 0) + 1);
  const changed = [...counts].filter(([line, count]) => count !== 0 && /[\p{L}\p{N}]/u.test(line));
  // A slice of a string keeps the whole file alive, and deltas are cached.
  return new Map(structuredClone(changed));
}

export function linesOf(text: string): string[] {
  return text.split("\n").map((line) => line.trim());
}

export function sum(...deltas: Delta[]): Delta {
  const counts = new Map<string, number>();
  for (const delta of deltas) for (const [line, count] of delta) counts.set(line, (counts.get(line) ?? 0) + count);
  return new Map([...counts].filter(([, count]) => count !== 0));
}

export function added(delta: Delta): string[] {
  return [...delta].flatMap(([line, count]) => (count > 0 ? line : []));
}

export function removed(delta: Delta): string[] {
  return [...delta].flatMap(([line, count]) => (count < 0 ? line : []));
}

/** The part of `work` that `later` takes back. */
export function takenBack(work: Delta, later: Delta): Delta {
  const back = new Map<string, number>();
  for (const [line, count] of work) {
    const opposite = -(later.get(line) ?? 0);
    if (count * opposite > 0) back.set(line, Math.abs(count) < Math.abs(opposite) ? count : opposite);
  }
  return back;
}

/** How many of the lines that `work` added, or removed, are in `part` of it: from 0 to 1, and 1 if there are none. */
export function shareOf(part: Delta, work: Delta, side: (delta: Delta) => string[]): number {
  const total = (delta: Delta) => side(delta).reduce((lines, line) => lines + Math.abs(delta.get(line) ?? 0), 0);
  return total(work) === 0 ? 1 : total(part) / total(work);
}

/** Whether `later` removes what `work` added, and also restores what it removed. */
export function reverses(later: Delta, work: Delta): boolean {
  const back = takenBack(work, later);
  return back.size > 0 && [added, removed].every((side) => shareOf(back, work, side) >= MOSTLY);
}

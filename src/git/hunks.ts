import { type GitDir, gitLines } from "./git-dir.js";

/** With a count of 0, `start` is the line before the gap. */
export interface Span {
  start: number;
  count: number;
}

export interface Hunk {
  before: Span;
  after: Span;
}

/** The changed lines between two blobs. */
export async function hunksBetween(dir: GitDir, before: string, after: string): Promise<Hunk[]> {
  if (before === after) return [];
  const lines = await gitLines(dir, ["diff", "--unified=0", "--text", "--histogram", before, after]);
  return lines.flatMap((line) => {
    const [, oldStart, oldCount = 1, start, count = 1] = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/.exec(line) ?? [];
    if (oldStart === undefined) return [];
    return {
      before: { start: Number(oldStart), count: Number(oldCount) },
      after: { start: Number(start), count: Number(count) },
    };
  });
}

/**
 * Where a line of the earlier blob stands in the later one. A changed line maps to the nearest that replaced it, and a
 * deleted one to the line on the given side of the gap.
 */
export function lineAfter(hunks: Hunk[], line: number, sideOfGap: "above" | "below" = "above"): number {
  let shift = 0;
  for (const { before, after } of hunks) {
    const first = before.count === 0 ? before.start + 1 : before.start;
    if (line < first) break;
    if (line < first + before.count && after.count === 0 && sideOfGap === "below") return after.start + 1;
    if (line < first + before.count)
      return Math.max(1, after.start + Math.max(0, Math.min(line - first, after.count - 1)));
    shift += after.count - before.count;
  }
  return line + shift;
}

/** Whether this line of the earlier blob is gone from the later one. */
export function isChangedLine(hunks: Hunk[], line: number): boolean {
  return hunks.some(({ before }) => line >= before.start && line < before.start + before.count);
}

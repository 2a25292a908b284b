export interface MarkedConflict {
  line: number;
  endLine: number;
  /** Its lines, markers included. */
  text: string;
  /** The line that opens the Markdown code block around it. */
  fenceLine?: number;
}

const OPENING = /^(<{7,})(?: |$)/;
// A lone marker, left by a half-done resolution. It counts only if it looks exactly as git writes it.
const LEFTOVER = /^(<{7}|>{7}) (\S+|[0-9a-f]{7,} \(.*\)|Updated upstream|Stashed changes)$/;
const FENCE = /^\s*(`{3,}|~{3,})(.*)/;

/** A row of `=` alone is never one: it underlines headings. */
export function markedConflicts(text: string): MarkedConflict[] {
  const lines = text.split(/\r?\n/);
  const conflicts: MarkedConflict[] = [];
  let fence: { line: number; run: string } | undefined;
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? "";
    const [, run, info] = FENCE.exec(line) ?? [];
    if (run && !fence) fence = { line: index + 1, run };
    else if (fence && run?.startsWith(fence.run) && !info?.trim()) fence = undefined;

    const last = closingIndex(lines, index) ?? (LEFTOVER.test(line) ? index : undefined);
    if (last === undefined) continue;
    const marked = lines.slice(index, last + 1).join("\n");
    conflicts.push({ line: index + 1, endLine: last + 1, text: marked, fenceLine: fence?.line });
    index = last;
  }
  return conflicts;
}

function closingIndex(lines: string[], start: number): number | undefined {
  const size = OPENING.exec(lines[start] ?? "")?.[1]?.length;
  if (size === undefined) return undefined;
  const [opening, middle, closing] = ["<".repeat(size), "=".repeat(size), ">".repeat(size)];
  let isDivided = false;
  for (let index = start + 1; index < lines.length; index++) {
    const [marker] = (lines[index] ?? "").split(" ", 1);
    if (marker === opening) break;
    if (marker === closing && isDivided) return index;
    isDivided ||= marker === middle;
  }
  return undefined;
}

// A few lines of a file, or of a change to it, for people to read.
import { type GitDir, git } from "./git-dir.js";
import type { Hunk } from "./hunks.js";
import { blobSizes, readText } from "./objects.js";
import { isRegularFile, listFiles } from "./trees.js";

const FILE_LIMIT_BYTES = 1024 ** 2;
const CONTEXT = 4;
const MOST_LINES = 30;
const LINE_LIMIT = 300;

export interface ExcerptLine {
  /** A removed line has none. */
  number?: number;
  text: string;
  mark?: "added" | "removed" | "meant";
}

/** Its spans include the unchanged lines around the change. */
export interface ShownHunk extends Hunk {
  lines: ExcerptLine[];
}

/** Empty for a file that is missing, binary or large, or that has no such line. */
export async function linesAround(
  dir: GitDir,
  tree: string,
  { path, line, endLine = line }: { path: string; line: number; endLine?: number },
): Promise<ExcerptLine[]> {
  const file = (await listFiles(dir, tree, [path])).find((entry) => entry.path === path && isRegularFile(entry));
  if (!file || ((await blobSizes(dir, [file.oid])).get(file.oid) ?? 0) > FILE_LIMIT_BYTES) return [];
  const content = await readText(dir, file.oid);
  const lines = content.replace(/\r?\n$/, "").split(/\r?\n/);
  if (content.includes("\0") || line > lines.length) return [];
  const first = Math.max(1, line - CONTEXT);
  return lines.slice(first - 1, Math.min(endLine + CONTEXT, first - 1 + MOST_LINES)).map((text, index) => {
    const number = first + index;
    const mark = number >= line && number <= endLine ? "meant" : undefined;
    return { number, text: text.slice(0, LINE_LIMIT), mark };
  });
}

/** The part of a landing's change to a file that lies nearest to `line`. */
export async function changeNear(dir: GitDir, commit: string, path: string, line = 1): Promise<ExcerptLine[]> {
  const options = ["-p", `-U${CONTEXT}`, "--root", "--no-commit-id", "--diff-merges=first-parent"];
  const config = { "core.bigFileThreshold": String(FILE_LIMIT_BYTES) };
  const { stdout } = await git(dir, ["diff-tree", ...options, commit, "--", path], { config });
  const { lines = [] } = nearestHunk(hunksIn(stdout), line) ?? {};
  const at = lines.length > MOST_LINES ? lines.findIndex(({ number }) => number === line) : 0;
  return lines.slice(Math.max(0, at - 2 * CONTEXT)).slice(0, MOST_LINES);
}

/** Between two blobs. */
export async function shownHunks(dir: GitDir, before: string, after: string): Promise<ShownHunk[]> {
  return hunksIn((await git(dir, ["diff", "--unified=2", "--text", "--histogram", before, after])).stdout);
}

/** `line` is counted on the given side of the change. */
export function nearestHunk(hunks: ShownHunk[], line: number, side: keyof Hunk = "after"): ShownHunk | undefined {
  const distance = ({ [side]: { start, count } }: ShownHunk) => Math.max(start - line, line - (start + count - 1), 0);
  return hunks.toSorted((a, b) => distance(a) - distance(b))[0];
}

function hunksIn(patch: Buffer): ShownHunk[] {
  // `^` would also match after a lone carriage return in the file.
  const parts = patch.toString().split(/\n(?=@@ |diff --git )/);
  return parts.filter((part) => part.startsWith("@@")).map(hunkOf);
}

function hunkOf(text: string): ShownHunk {
  const [header = "", ...rows] = text.split(/\r?\n/);
  const [, oldStart, oldCount = 1, start, count = 1] = /-(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))?/.exec(header) ?? [];
  let number = Number(start);
  const lines = rows
    .filter((row) => /^[ +-]/.test(row))
    .map((row): ExcerptLine => {
      const text = row.slice(1, LINE_LIMIT);
      if (row.startsWith("-")) return { text, mark: "removed" };
      return { number: number++, text, mark: row.startsWith("+") ? "added" : undefined };
    });
  return {
    before: { start: Number(oldStart), count: Number(oldCount) },
    after: { start: Number(start), count: Number(count) },
    lines,
  };
}

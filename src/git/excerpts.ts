// A few lines of a file, or of what a commit did to it, for people to read.
import { type GitDir, git } from "./git-dir.js";
import { blobSizes, isRegularFile, listFiles, readText } from "./trees.js";

const FILE_LIMIT_BYTES = 1024 ** 2;
const CONTEXT = 4;
const MOST_LINES = 30;
const LINE_LIMIT = 300;
const FAR = Number.MAX_SAFE_INTEGER;

export interface ExcerptLine {
  /** A removed line has none. */
  number?: number;
  text: string;
  mark?: "added" | "removed" | "meant";
}

/** Empty for a file that is missing, binary or large. */
export async function linesAround(
  dir: GitDir,
  tree: string,
  { path, line, endLine = line }: { path: string; line: number; endLine?: number },
): Promise<ExcerptLine[]> {
  const file = (await listFiles(dir, tree, [path])).find((entry) => entry.path === path && isRegularFile(entry));
  if (!file || ((await blobSizes(dir, [file.oid])).get(file.oid) ?? 0) > FILE_LIMIT_BYTES) return [];
  const content = await readText(dir, file.oid);
  const first = Math.max(1, line - CONTEXT);
  return (content.includes("\0") ? [] : content.replace(/\r?\n$/, "").split(/\r?\n/))
    .slice(first - 1, Math.min(endLine + CONTEXT, first - 1 + MOST_LINES))
    .map((text, index) => {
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
  const parts = stdout.toString().split(/^(?=@@ |diff --git )/m);
  const hunks = parts.filter((part) => part.startsWith("@@")).map(linesOfHunk);
  const distance = (lines: ExcerptLine[]) =>
    lines.reduce((least, { number = FAR }) => Math.min(least, Math.abs(number - line)), FAR);
  const [nearest = []] = hunks.sort((a, b) => distance(a) - distance(b));
  const at = nearest.length > MOST_LINES ? nearest.findIndex(({ number }) => number === line) : 0;
  return nearest.slice(Math.max(0, at - 2 * CONTEXT)).slice(0, MOST_LINES);
}

function linesOfHunk(hunk: string): ExcerptLine[] {
  const [header = "", ...rows] = hunk.split(/\r?\n/);
  let number = Number(/ \+(\d+)/.exec(header)?.[1]);
  return rows
    .filter((row) => /^[ +-]/.test(row))
    .map((row) => {
      const text = row.slice(1, LINE_LIMIT);
      if (row.startsWith("-")) return { text, mark: "removed" };
      return { number: number++, text, mark: row.startsWith("+") ? "added" : undefined };
    });
}

import type { GitDir } from "./git-dir.js";
import { type CommitSummary, firstParentLine, logCommits, type Range } from "./history.js";
import { type Change, diffTree } from "./trees.js";

/** The changed text files in which an added or removed line matches `pattern`, a POSIX extended expression. */
export function changesMatching(dir: GitDir, before: string, after: string, pattern: string): Promise<Change[]> {
  return diffTree(dir, ["--find-renames", `-G${pattern}`, before, after]);
}

/** The landings that changed how often `text` occurs in a file. */
export async function landingsOfText(dir: GitDir, range: Range, path: string, text: string): Promise<CommitSummary[]> {
  return logCommits(dir, [`-S${text}`, ...(await firstParentLine(dir, range)), "--", path]);
}

import { hash } from "node:crypto";
import { type GitDir, git } from "../../git/git-dir.js";
import type { Change } from "../../git/trees.js";

const CONTEXT_LINES = 2;
const MOST_FILES = 200;
/** A file that is edited more widely than this counts as edited everywhere. */
const MOST_MARKS = 200;
const MARK_LENGTH = 6;

/**
 * Where a head edits each file, as one mark for every two neighbouring lines of the base in or around an edit. Marks
 * are made from the lines' content, because two heads seldom share a base and so number their lines differently. A file
 * that is added, deleted, renamed or binary gets none.
 */
export async function editedRegions(
  dir: GitDir,
  base: string,
  head: string,
  changes: Change[],
): Promise<Record<string, string[]>> {
  const edited = changes
    .flatMap(({ before, after }) => (before && before.path === after?.path && before.mode === after.mode ? after : []))
    .slice(0, MOST_FILES);
  if (edited.length === 0) return {};
  // The diff algorithm that a merge uses, so that both place an edit among identical lines alike.
  const likeMerge = ["--histogram", "--no-indent-heuristic"];
  const command = ["diff-tree", "-r", "--patch", "--full-index", `--unified=${CONTEXT_LINES}`, ...likeMerge];
  const { stdout } = await git(dir, [...command, base, head, "--", ...edited.map(({ path }) => path)]);
  const [, ...patches] = stdout.toString("latin1").split(/^diff --git /m);
  if (patches.length !== edited.length) return {};

  // git lists the patches in the order in which it listed the changes, which spares reading quoted paths.
  const regions = edited.map(({ path }, index) => [path, marksIn(patches[index] ?? "")] as const);
  return Object.fromEntries(regions.filter(([, marks]) => marks.length > 0 && marks.length <= MOST_MARKS));
}

function marksIn(patch: string): string[] {
  const [, ...hunks] = patch.split(/\n@@ [^\n]*/);
  const marks = hunks.flatMap((hunk) => {
    const lines = hunk.split("\n").flatMap((line) => (/^[- ]/.test(line) ? line.slice(1) : []));
    const neighbours = lines.slice(1).map((line, index) => `${lines[index]}\n${line}`);
    return neighbours.map((pair) => hash("sha1", pair, "base64").slice(0, MARK_LENGTH));
  });
  return [...new Set(marks)];
}

import { hash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { askBatch, END_MARK } from "./batch.js";
import { type GitDir, gitLines } from "./git-dir.js";
import { treeOf } from "./objects.js";
import { GitError } from "./run.js";

export const GITLINK_MODE = "160000";

/** What git printed for two trees, which can never change. */
const diffs = new LRUCache<string, string>({
  maxSize: 4 * 1024 ** 2,
  sizeCalculation: (output, key) => output.length + key.length,
});

export interface Entry {
  path: string;
  mode: string;
  oid: string;
}

/** `before` is missing for an added path and `after` for a deleted one; their paths differ for a rename. */
export interface Change {
  before?: Entry;
  after?: Entry;
}

export function isRegularFile(entry: Entry): boolean {
  return entry.mode.startsWith("100");
}

export function versionsIn({ before, after }: Change): Entry[] {
  return [before, after].filter((entry) => entry !== undefined);
}

export function pathsOf(change: Change): string[] {
  return [...new Set(versionsIn(change).map(({ path }) => path))];
}

/** The path that a change creates or moves a file to, if any. */
export function addedPath({ before, after }: Change): string[] {
  return after && after.path !== before?.path ? [after.path] : [];
}

/** Each commit's tree, with one process. Unknown commits are left out. */
export async function treesOf(dir: GitDir, commits: string[]): Promise<Map<string, string>> {
  const args = ["rev-list", "--no-walk", "--no-commit-header", "--format=%H %T", "--ignore-missing", "--stdin"];
  const lines = await gitLines(dir, args, { input: `${commits.join("\n")}\n` });
  return new Map(lines.map((line) => line.split(" ") as [string, string]));
}

/** Every file of a tree or commit, or only those at or under `paths`. */
export async function listFiles(dir: GitDir, tree: string, paths: string[] = []): Promise<Entry[]> {
  return (await diffTree(dir, null, tree, ["--", ...paths])).flatMap(({ after }) => after ?? []);
}

/** What differs between two trees or commits, following renames. */
export function changesBetween(dir: GitDir, before: string, after: string): Promise<Change[]> {
  return diffTree(dir, before, after, ["--find-renames"]);
}

/** With no `before`, every file is new. `options` are for `git diff-tree`. */
export async function diffTree(
  dir: GitDir,
  before: string | null,
  after: string,
  options: string[] = [],
  env?: NodeJS.ProcessEnv,
): Promise<Change[]> {
  const to = await treeOf(dir, after);
  const pair = `${before === null ? emptyTreeLike(to) : await treeOf(dir, before)} ${to}\n`;
  const args = ["diff-tree", "--stdin", "-r", "-z", ...options];
  const key = JSON.stringify([dir, pair, options, env]);
  const ending = `${END_MARK}\n`;
  const output = diffs.get(key) ?? String(await askBatch(dir, { args, env, input: pair + ending, ending }));
  // git repeats the pair, unless it cannot read one of the trees. That must not pass for an empty diff.
  if (!output.startsWith(pair)) throw GitError.of(args, `cannot read the tree objects ${pair}`);
  diffs.set(key, output);
  return parseChanges(output.slice(pair.length).split("\0").slice(0, -1));
}

function emptyTreeLike(oid: string): string {
  return hash(oid.length === 40 ? "sha1" : "sha256", "tree 0\0");
}

export function parseChanges(output: string[]): Change[] {
  const fields = output.values();
  const changes: Change[] = [];
  for (const header of fields) changes.push(parseChange(header, fields));
  return changes;
}

/** One entry of `--raw -z` output: a header, and the one or two paths that follow it in `fields`. */
export function parseChange(header: string, fields: Iterator<string, undefined>): Change {
  const [oldMode = "", mode = "", oldOid = "", oid = "", status = ""] = header.trimStart().slice(1).split(" ");
  const oldPath = fields.next().value ?? "";
  const path = status.startsWith("R") ? (fields.next().value ?? "") : oldPath;
  return {
    before: status === "A" ? undefined : { path: oldPath, mode: oldMode, oid: oldOid },
    after: status === "D" ? undefined : { path, mode, oid },
  };
}

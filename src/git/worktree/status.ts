import { existsSync, lstatSync } from "node:fs";
import { utimes } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gitAsUser, type UserDir, userFields, userLines, type WorktreeDir } from "../as-user.js";
import { GitError } from "../run.js";
import { GITLINK_MODE } from "../trees.js";
import { asCheckedOut } from "./as-checked-out.js";

/** A line of `git status --porcelain=v2` about a tracked path, changed or unmerged. */
const TRACKED = /^(?:1(?: \S+){7}|u(?: \S+){9}) /;
/** A regular file that differs from the index in content alone. */
const UNSTAGED_EDIT = /^1 \.M \S+ \d+ (100\d+) \1 /;
const OPERATION_FILES = {
  "rebase-merge": "rebase",
  "rebase-apply": "rebase",
  MERGE_HEAD: "merge",
  BISECT_LOG: "bisect",
};
/** With reftable these are no files, so only git can tell. */
const OPERATION_REFS = { CHERRY_PICK_HEAD: "cherry-pick", REVERT_HEAD: "revert" };

/** A folder's path ends in a slash. Among the untracked, only a nested repository is listed as a folder. */
export interface Status {
  changed: string[];
  untracked: string[];
  ignored: string[];
  /** git lists these as changed, though nobody has edited them. They are not among `changed`. */
  falseChanges: string[];
}

export interface IndexEntry {
  path: string;
  oid: string;
  isSubmodule: boolean;
  /** Marked assume-unchanged or skip-worktree, so that `git status` does not look at it. */
  isUnwatched: boolean;
}

export async function readStatus(dir: UserDir, { submodules = true } = {}): Promise<Status> {
  return statusIn(dir, await userFields(dir, statusCommand(submodules)));
}

/** Through one process, since starting git from Node costs more than a status does. It fails if any checkout does. */
export async function readStatuses(paths: string[]): Promise<Status[]> {
  const key = "integration-guard.read-checkout";
  const listed = paths.flatMap((path) => ["-c", `${key}=${path}`]);
  const each = ["for-each-repo", `--config=${key}`, "--", ...statusCommand(true), "--branch", "--no-ahead-behind"];
  // Started inside a worktree, git would pass that one's location on to the others.
  const { stdout } = await gitAsUser({ path: "/" }, [...listed, ...each]);
  const [, ...outputs] = `\0${stdout}`.split("\0# branch.oid ");
  if (outputs.length !== paths.length)
    throw GitError.of(each, `${outputs.length} answers for ${paths.length} checkouts`);
  return Promise.all(paths.map((path, at) => statusIn({ path }, outputs[at]?.split("\0").slice(1) ?? [])));
}

/** Every option is spelt out, since configuration can hide untracked files and submodules. */
function statusCommand(submodules: boolean): string[] {
  const shown = ["--untracked-files=all", "--ignored=matching", `--ignore-submodules=${submodules ? "none" : "all"}`];
  return ["status", "--porcelain=v2", "-z", "--no-renames", ...shown];
}

async function statusIn(dir: UserDir, fields: string[]): Promise<Status> {
  const pathsAfter = (start: RegExp, among = fields) =>
    among.filter((field) => start.test(field)).map((field) => field.replace(start, ""));
  const edits = fields.filter((field) => UNSTAGED_EDIT.test(field));
  const falseChanges = new Set(await asCheckedOut(dir, pathsAfter(TRACKED, edits)));
  const changed = pathsAfter(TRACKED).filter((path) => !falseChanges.has(path));
  return { changed, untracked: pathsAfter(/^\? /), ignored: pathsAfter(/^! /), falseChanges: [...falseChanges] };
}

/** Makes git see these files as unchanged: it trusts a file that it wrote and that is older than the index. */
export async function clearFalseChanges(dir: WorktreeDir, { falseChanges }: Status): Promise<void> {
  if (falseChanges.length === 0) return;
  const input = `${falseChanges.join("\0")}\0`;
  await gitAsUser(dir, ["checkout-index", "--force", "--index", "-z", "--stdin"], { input });
  // git compares whole seconds.
  await sleep(1050 - (Date.now() % 1000));
  await utimes(join(dir.gitDir, "index"), new Date(), new Date());
}

export async function readIndex(dir: UserDir): Promise<IndexEntry[]> {
  const fields = await userFields(dir, ["ls-files", "--stage", "-v", "-z"]);
  return fields.map((field) => {
    const tab = field.indexOf("\t");
    const [tag = "", mode, oid = ""] = field.slice(0, tab).split(" ");
    return { path: field.slice(tab + 1), oid, isSubmodule: mode === GITLINK_MODE, isUnwatched: /[a-zS]/.test(tag) };
  });
}

/** The edits that `git status` was told to overlook. */
export async function unwatchedEdits(dir: UserDir, index: IndexEntry[]): Promise<string[]> {
  const files = index.filter(
    ({ path, isUnwatched }) => isUnwatched && lstatSync(join(dir.path, path), { throwIfNoEntry: false })?.isFile(),
  );
  if (files.length === 0) return [];
  const oids = await userLines(dir, ["hash-object", "--", ...files.map(({ path }) => path)]);
  const differing = files.filter(({ oid }, at) => oid !== oids[at]).map(({ path }) => path);
  const falseChanges = new Set(await asCheckedOut(dir, differing));
  return differing.filter((path) => !falseChanges.has(path));
}

/** The git command that has stopped halfway in a checkout, if one has. */
export async function operationInProgress(gitDir: string): Promise<string | undefined> {
  const marked = Object.entries(OPERATION_FILES).find(([file]) => existsSync(join(gitDir, file)));
  if (marked) return marked[1];
  const input = `${Object.keys(OPERATION_REFS).join("\n")}\n`;
  const types = await userLines({ path: gitDir, gitDir }, ["cat-file", "--batch-check=%(objecttype)"], { input });
  // Between two commits of a series, only the list of the rest is left.
  const series = existsSync(join(gitDir, "sequencer")) ? "cherry-pick or revert" : undefined;
  return Object.values(OPERATION_REFS)[types.indexOf("commit")] ?? series;
}

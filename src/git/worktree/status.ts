import { existsSync, lstatSync } from "node:fs";
import { join } from "node:path";
import { type OwnerDir, ownerFields, ownerLines } from "../owner.js";
import { GITLINK_MODE } from "../trees.js";

const OPERATIONS = {
  "rebase-merge": "rebase",
  "rebase-apply": "rebase",
  MERGE_HEAD: "merge",
  CHERRY_PICK_HEAD: "cherry-pick",
  REVERT_HEAD: "revert",
  BISECT_LOG: "bisect",
};

/** A folder's path ends in a slash. Among the untracked, only a nested repository is listed as a folder. */
export interface Status {
  changed: string[];
  untracked: string[];
  ignored: string[];
}

export interface IndexEntry {
  path: string;
  oid: string;
  isSubmodule: boolean;
  /** Marked assume-unchanged or skip-worktree, so that `git status` does not look at it. */
  isUnwatched: boolean;
}

/** Every option is spelt out, since configuration can hide untracked files and submodules. */
export async function readStatus(dir: OwnerDir, { submodules = true } = {}): Promise<Status> {
  const shown = [
    "--untracked-files=all",
    "--ignored=matching",
    `--ignore-submodules=${submodules ? "none" : "all"}`,
    "--no-renames",
  ];
  const fields = await ownerFields(dir, ["status", "--porcelain", "-z", ...shown]);
  const marked = (mark: RegExp) => fields.filter((field) => mark.test(field)).map((field) => field.slice(3));
  return { changed: marked(/^[^?!]/), untracked: marked(/^\?/), ignored: marked(/^!/) };
}

export async function readIndex(dir: OwnerDir): Promise<IndexEntry[]> {
  const fields = await ownerFields(dir, ["ls-files", "--stage", "-v", "-z"]);
  return fields.map((field) => {
    const tab = field.indexOf("\t");
    const [tag = "", mode, oid = ""] = field.slice(0, tab).split(" ");
    return { path: field.slice(tab + 1), oid, isSubmodule: mode === GITLINK_MODE, isUnwatched: /[a-zS]/.test(tag) };
  });
}

/** The edits that `git status` was told to overlook. */
export async function unwatchedEdits(dir: OwnerDir, index: IndexEntry[]): Promise<string[]> {
  const files = index.filter(
    ({ path, isUnwatched }) => isUnwatched && lstatSync(join(dir.path, path), { throwIfNoEntry: false })?.isFile(),
  );
  if (files.length === 0) return [];
  const oids = await ownerLines(dir, ["hash-object", "--", ...files.map(({ path }) => path)]);
  return files.filter(({ oid }, at) => oid !== oids[at]).map(({ path }) => path);
}

export function operationInProgress(gitDir: string): string | undefined {
  return Object.entries(OPERATIONS).find(([file]) => existsSync(join(gitDir, file)))?.[1];
}

import { LRUCache } from "lru-cache";
import { type GitDir, type GitOptions, git, gitFields, gitLines } from "./git-dir.js";
import { GitError } from "./run.js";

export const GITLINK_MODE = "160000";

const OBJECT_ID = /^[0-9a-f]{40,}$/;
const MOST_REMEMBERED_CHARACTERS = 4 * 1024 ** 2;

const listings = new LRUCache<string, string[]>({
  maxSize: MOST_REMEMBERED_CHARACTERS,
  sizeCalculation: (fields, key) => fields.reduce((size, field) => size + field.length, key.length),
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

export async function treeOf(dir: GitDir, commit: string): Promise<string> {
  const [tree = ""] = await gitLines(dir, ["rev-parse", "--verify", `${commit}^{tree}`]);
  return tree;
}

/** Each commit's tree, with one process. Unknown commits are left out. */
export async function treesOf(dir: GitDir, commits: string[]): Promise<Map<string, string>> {
  const args = ["rev-list", "--no-walk", "--no-commit-header", "--format=%H %T", "--ignore-missing", "--stdin"];
  const lines = await gitLines(dir, args, { input: `${commits.join("\n")}\n` });
  return new Map(lines.map((line) => line.split(" ") as [string, string]));
}

/** Every file of a tree or commit, or only those at or under `paths`. */
export async function listFiles(dir: GitDir, tree: string, paths: string[] = []): Promise<Entry[]> {
  const fields = await listing(dir, "ls-tree", [tree, "--", ...paths]);
  return fields.map((field) => {
    const tab = field.indexOf("\t");
    const [mode = "", , oid = ""] = field.slice(0, tab).split(" ");
    return { path: field.slice(tab + 1), mode, oid };
  });
}

/** What differs between two trees or commits, following renames. */
export function changesBetween(dir: GitDir, before: string, after: string): Promise<Change[]> {
  return diffTree(dir, ["--find-renames", before, after]);
}

export async function diffTree(dir: GitDir, args: string[], options?: GitOptions): Promise<Change[]> {
  return parseChanges(await listing(dir, "diff-tree", args, options));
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

/** Caches the output where every revision is an object id, since that output can never change. */
async function listing(dir: GitDir, command: string, args: string[], options?: GitOptions): Promise<string[]> {
  const key = JSON.stringify([dir, command, args, options]);
  const fields = listings.get(key) ?? (await gitFields(dir, [command, "-r", "-z", ...args], options));
  const revisions = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  if (revisions.every((word) => word.startsWith("-") || OBJECT_ID.test(word))) listings.set(key, fields);
  return fields;
}

export async function blobSizes(dir: GitDir, oids: string[]): Promise<Map<string, number>> {
  if (oids.length === 0) return new Map();
  const lines = await gitLines(dir, ["cat-file", "--batch-check"], { input: `${oids.join("\n")}\n` });
  return new Map(lines.map(parseObjectHeader));
}

/** Reads any number of blobs with one process. */
export async function readBlobs(dir: GitDir, oids: string[]): Promise<Map<string, Buffer>> {
  const blobs = new Map<string, Buffer>();
  if (oids.length === 0) return blobs;
  const { stdout } = await git(dir, ["cat-file", "--batch"], { input: `${[...new Set(oids)].join("\n")}\n` });
  for (let offset = 0; offset < stdout.length; ) {
    const start = stdout.indexOf("\n", offset) + 1;
    const [oid, size] = parseObjectHeader(stdout.toString("latin1", offset, start - 1));
    blobs.set(oid, stdout.subarray(start, start + size));
    offset = start + size + 1;
  }
  return blobs;
}

export async function readText(dir: GitDir, oid: string): Promise<string> {
  const { stdout } = await git(dir, ["cat-file", "blob", oid]);
  return new TextDecoder().decode(stdout);
}

function parseObjectHeader(header: string): [string, number] {
  const [oid = "", , size] = header.split(" ");
  if (size === undefined) throw GitError.of(["cat-file"], `object ${header}`);
  return [oid, Number(size)];
}

import { randomUUID } from "node:crypto";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { type GitDir, git, gitLines } from "./git-dir.js";
import { diffTree, listFiles } from "./trees.js";

/** `tree`, with these paths as they are in `source`. */
export async function withFilesOf(dir: GitDir, tree: string, source: string, paths: string[]): Promise<string> {
  const wanted = new Set(paths);
  if (wanted.size === 0) return tree;
  const entries = (await diffTree(dir, tree, source))
    .filter(({ before, after }) => wanted.has((after ?? before)?.path ?? ""))
    .map(({ before, after }) =>
      after ? `${after.mode} ${after.oid}\t${after.path}\0` : `0 ${before?.oid}\t${before?.path}\0`,
    );
  return withEntries(dir, tree, entries);
}

/** `tree`, with new content in some of its files. */
export async function withTexts(dir: GitDir, tree: string, texts: Map<string, string>): Promise<string> {
  if (texts.size === 0) return tree;
  const entries: string[] = [];
  for (const { path, mode } of await listFiles(dir, tree, [...texts.keys()])) {
    const [oid] = await gitLines(dir, ["hash-object", "-w", "--no-filters", "--stdin"], { input: texts.get(path) });
    entries.push(`${mode} ${oid}\t${path}\0`);
  }
  return withEntries(dir, tree, entries);
}

async function withEntries(dir: GitDir, tree: string, entries: string[]): Promise<string> {
  const env = { GIT_INDEX_FILE: join(dir.path, `index-${randomUUID()}`) };
  try {
    await git(dir, ["read-tree", tree], { env });
    await git(dir, ["update-index", "-z", "--index-info"], { env, input: entries.join("") });
    const [result = ""] = await gitLines(dir, ["write-tree", "--missing-ok"], { env });
    return result;
  } finally {
    await rm(env.GIT_INDEX_FILE, { force: true });
  }
}

import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { GitDir } from "./git-dir.js";
import { readBlobs } from "./objects.js";
import { createFolderAtomically } from "./temporary-folders.js";
import { diffTree, type Entry, isRegularFile } from "./trees.js";

/**
 * A bare repository ignores `.gitattributes`, so merges run in a folder that holds those files and nothing else.
 * They come from `commit` alone: the branch being judged never chooses how it is merged.
 */
export async function attributesFolder(dir: GitDir, commit: string): Promise<string> {
  const changes = await diffTree(dir, null, commit, ["--", ":(glob)**/.gitattributes"], { GIT_LITERAL_PATHSPECS: "0" });
  const files = changes
    .flatMap((change) => change.after ?? [])
    // A crafted tree can hold a folder named "..".
    .filter((file) => isRegularFile(file) && !file.path.split(/[/\\]/).includes(".."));
  return folderHolding(dir, files);
}

export function folderWithoutAttributes(dir: GitDir): Promise<string> {
  return folderHolding(dir, []);
}

async function folderHolding(dir: GitDir, files: Entry[]): Promise<string> {
  const folder = join(dir.path, "attributes", hash("sha256", JSON.stringify(files)));
  if (existsSync(folder)) return folder;

  const oids = files.map((file) => file.oid);
  const blobs = await readBlobs(dir, oids);
  await createFolderAtomically(folder, async (draft) => {
    for (const { path, oid } of files) {
      await mkdir(join(draft, dirname(path)), { recursive: true });
      await writeFile(join(draft, path), blobs.get(oid) ?? "");
    }
  });
  return folder;
}

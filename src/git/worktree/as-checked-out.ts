// A file that was committed before its attributes asked for other line endings, or for a filter, looks changed to git
// whenever git reads it, although it is exactly what a checkout writes.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { gitAsUser, type UserDir, userFields } from "../as-user.js";
import { withTemporaryFolder } from "../temporary-folders.js";
import { haveSameBytes } from "./same-bytes.js";

/** Those of the tracked `paths` that a checkout would write just as they are. */
export async function asCheckedOut(dir: UserDir, paths: string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  return withTemporaryFolder(async (folder) => {
    const args = ["checkout-index", `--prefix=${folder}/`, "--ignore-skip-worktree-bits", "-z", "--stdin"];
    // A file that a filter fails on is not written, and so counts as changed.
    await gitAsUser(dir, args, { input: `${paths.join("\0")}\0`, allowExit: [1, 128] });
    const same: string[] = [];
    for (const path of paths) if (await haveSameBytes(join(dir.path, path), join(folder, path))) same.push(path);
    return same;
  });
}

/** The files that hold more than their filter lets git see, such as a notebook with its results. LFS drops nothing. */
export async function strippedByFilter(dir: UserDir): Promise<string[]> {
  const unfiltered = ["!filter", "-filter", "filter=lfs"].map((state) => `:(exclude,attr:${state})`);
  const filtered = (await userFields(dir, ["ls-files", "-z", "--deduplicate", "--", ".", ...unfiltered])).filter(
    (path) => lstatSync(join(dir.path, path), { throwIfNoEntry: false })?.isFile(),
  );
  const whole = new Set(await asCheckedOut(dir, filtered));
  return filtered.filter((path) => !whole.has(path));
}

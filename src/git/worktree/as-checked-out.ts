// A file that was committed before its attributes asked for other line endings, or for a filter, looks changed to git
// whenever git reads it, although it is exactly what a checkout writes.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gitAsOwner, type OwnerDir } from "../owner.js";
import { haveSameBytes } from "./same-bytes.js";

/** Those of the tracked `paths` that a checkout would write just as they are. */
export async function asCheckedOut(dir: OwnerDir, paths: string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  const folder = await mkdtemp(join(tmpdir(), "integration-guard-"));
  try {
    const args = ["checkout-index", `--prefix=${folder}/`, "--ignore-skip-worktree-bits", "-z", "--stdin"];
    // A file that a filter fails on is not written, and so counts as changed.
    await gitAsOwner(dir, args, { input: `${paths.join("\0")}\0`, allowExit: [1, 128] });
    const same: string[] = [];
    for (const path of paths) if (await haveSameBytes(join(dir.path, path), join(folder, path))) same.push(path);
    return same;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

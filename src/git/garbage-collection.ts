// What keeps a long-lived clone small.
import { type GitDir, git, gitLines } from "./git-dir.js";
import { TRANSFER_DEADLINE_MS } from "./remote.js";

export const COMMIT_REFS = "refs/guard/commits/";

const SLOW = { deadlineMs: TRANSFER_DEADLINE_MS };

export async function bytesIn(dir: GitDir): Promise<number> {
  const sizes = (await gitLines(dir, ["count-objects", "-v"])).filter((line) => line.startsWith("size"));
  return 1024 * sizes.reduce((sum, line) => sum + Number(line.split(" ")[1]), 0);
}

/** Creates a ref for each commit in `whole`, and deletes the ref of each commit that is not `wanted`. */
export async function keepRefsFor(dir: GitDir, wanted: Set<string>, whole: string[]): Promise<void> {
  const pinned = await gitLines(dir, ["for-each-ref", "--format=%(objectname)", COMMIT_REFS]);
  const orders = [
    ...pinned.filter((commit) => !wanted.has(commit)).map((commit) => `delete ${COMMIT_REFS}${commit}\n`),
    ...whole.map((commit) => `update ${COMMIT_REFS}${commit} ${commit}\n`),
  ];
  await git(dir, ["update-ref", "--stdin"], { input: orders.join("") });
}

/** Repacks once there is enough to gain. It spares new objects, since a chain that is being built has no ref. */
export async function collectGarbage(dir: GitDir): Promise<void> {
  const config = { "gc.auto": "6700", "gc.autoDetach": "false", "gc.pruneExpire": "1.hour.ago" };
  await git(dir, ["gc", "--auto", "--cruft", "--quiet"], { ...SLOW, config });
}

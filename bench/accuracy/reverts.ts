import { createCommit } from "../../src/git/commits.js";
import type { GitDir } from "../../src/git/git-dir.js";
import { mergeBases } from "../../src/git/history.js";
import { type MergeResult, mergeCommits } from "../../src/git/merge.js";
import { withFilesOf } from "../../src/git/overlay.js";
import { GitError } from "../../src/git/run.js";
import type { Sides } from "./compiler.js";
import type { Reliance } from "./reliances.js";

// With a fixed author and date, the same history gives the same commits.
const MADE = { author: { name: "Integration Guard", email: "" }, date: "2000000000 +0000" };

/** Undefined where git cannot make the two sides, or merge them. */
export async function sidesOf(dir: GitDir, reliance: Reliance): Promise<Sides | undefined> {
  try {
    return await (reliance.kind === "split commit" ? withHalfReverted : withEarlierReverted)(dir, reliance);
  } catch (error) {
    // A root commit has nothing to go back to, and a partial clone lacks some files.
    if (error instanceof GitError) return undefined;
    throw error;
  }
}

/** The head is the later commit, and the target its parent less the earlier one, in each file where that is clean. */
async function withEarlierReverted(dir: GitDir, { earlier, later, path }: Reliance): Promise<Sides | undefined> {
  if ((await mergeBases(dir, earlier, later))[0] !== earlier) return undefined;
  const base = `${later}^`;
  const commit = (tree: string, parent: string): Promise<string> =>
    createCommit(dir, { ...MADE, tree, parents: [parent], message: `Revert ${earlier}\n` });

  const reverted = await mergeCommits(dir, base, await commit(`${earlier}^^{tree}`, earlier), earlier);
  if (conflictsOf(reverted).includes(path)) return undefined;
  const draft = await withFilesOf(dir, reverted.tree, base, conflictsOf(reverted));
  const collisions = conflictsOf(await mergeCommits(dir, await commit(draft, base), later));
  if (collisions.includes(path)) return undefined;
  return merged(dir, await commit(await withFilesOf(dir, draft, base, collisions), base), later);
}

/** The commit's change to one file lands first, and is reverted. The head is the rest, so both sides are real trees. */
async function withHalfReverted(dir: GitDir, { later, path }: Reliance): Promise<Sides | undefined> {
  const commit = (tree: string, parent: string, message: string): Promise<string> =>
    createCommit(dir, { ...MADE, tree, parents: [parent], message });
  const half = await commit(await withFilesOf(dir, `${later}^^{tree}`, later, [path]), `${later}^`, `Change ${path}\n`);
  const target = await commit(`${later}^^{tree}`, half, `Revert ${half}\n`);
  return merged(dir, target, await commit(`${later}^{tree}`, half, `The rest of ${later}\n`));
}

async function merged(dir: GitDir, target: string, head: string): Promise<Sides | undefined> {
  const { tree, conflicts } = await mergeCommits(dir, target, head);
  return conflicts.length > 0 ? undefined : { tree, target, head };
}

function conflictsOf({ conflicts }: MergeResult): string[] {
  return conflicts.flatMap(({ paths }) => paths);
}

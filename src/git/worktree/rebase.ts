import { rm } from "node:fs/promises";
import { join } from "node:path";
import { GitError } from "../run.js";
import { gitAsOwner, ownerFields, type Site, TRANSFER_DEADLINE_MS } from "./as-owner.js";
import { operationInProgress } from "./status.js";

/** Replays the commits after `upstream`. Answers the paths in conflict; with any, the rebase has been undone. */
export async function rebaseOnto(site: Required<Site>, onto: string, upstream: string): Promise<string[]> {
  // Configuration could otherwise move other branches, reorder commits, or replay an old resolution.
  const flags = ["--merge", "--no-update-refs", "--no-autosquash", "--no-autostash", "--no-rerere-autoupdate"];
  const args = ["rebase", "--quiet", ...flags, "--onto", onto, upstream];
  const { code, stderr } = await gitAsOwner(site, args, { allowExit: [1, 128], deadlineMs: TRANSFER_DEADLINE_MS });
  if (code === 0) return [];

  const conflicts = await ownerFields(site, ["diff-files", "--name-only", "--diff-filter=U", "-z"]);
  if (operationInProgress(site.gitDir) === "rebase") await gitAsOwner(site, ["rebase", "--abort"]);
  if (conflicts.length === 0) throw new GitError(args, stderr);
  return [...new Set(conflicts)];
}

/** The paths that a rebase would write on its way. git overwrites an ignored file there without a word. */
export async function pathsAddedByRebase(site: Site, onto: string, upstream: string): Promise<string[]> {
  const added = ["--name-only", "--diff-filter=A", "--no-renames", "-z"];
  const lists = await Promise.all([
    ownerFields(site, ["diff-tree", "-r", ...added, "HEAD", onto]),
    ownerFields(site, ["log", "--format=", "--no-show-signature", ...added, `${upstream}..HEAD`, "--"]),
  ]);
  return lists.flat();
}

/** Only for a worktree in which no git process is left. */
export async function dropStaleLocks(gitDir: string): Promise<void> {
  await Promise.all(["index.lock", "HEAD.lock"].map((name) => rm(join(gitDir, name), { force: true })));
}

/** Returns to the branch, whatever a killed rebase left. `--abort` would need all of its state files. */
export async function abandonRebase(site: Site, branch: string): Promise<void> {
  await gitAsOwner(site, ["checkout", "--quiet", "--force", branch, "--"], { deadlineMs: TRANSFER_DEADLINE_MS });
  await gitAsOwner(site, ["update-ref", "-d", "REBASE_HEAD"]);
  await gitAsOwner(site, ["rebase", "--quit"]);
}

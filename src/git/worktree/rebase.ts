import { rm } from "node:fs/promises";
import { join } from "node:path";
import { gitAsUser, type UserDir, userFields, type WorktreeDir } from "../as-user.js";
import { TRANSFER_DEADLINE_MS } from "../remote.js";
import { GitError } from "../run.js";
import { operationInProgress } from "./status.js";

/** Replays the commits after `upstream`. On a conflict it undoes the rebase, and returns the paths. */
export async function rebaseOnto(dir: WorktreeDir, onto: string, upstream: string): Promise<string[]> {
  // Configuration could otherwise move other branches, reorder commits, or replay an old resolution.
  const flags = ["--merge", "--no-update-refs", "--no-autosquash", "--no-autostash", "--no-rerere-autoupdate"];
  const args = ["rebase", "--quiet", ...flags, "--onto", onto, upstream];
  const { code, stderr } = await gitAsUser(dir, args, { allowExit: [1, 128], deadlineMs: TRANSFER_DEADLINE_MS });
  if (code === 0) return [];

  const conflicts = await userFields(dir, ["diff-files", "--name-only", "--diff-filter=U", "-z"]);
  if ((await operationInProgress(dir.gitDir)) === "rebase") await gitAsUser(dir, ["rebase", "--abort"]);
  if (conflicts.length === 0) throw GitError.of(args, stderr);
  return [...new Set(conflicts)];
}

/** Only for a worktree in which no git process is left. */
export async function dropStaleLocks(gitDir: string): Promise<void> {
  await Promise.all(["index.lock", "HEAD.lock"].map((name) => rm(join(gitDir, name), { force: true })));
}

/** Returns to the branch, whatever a killed rebase left. `--abort` would need all of its state files. */
export async function abandonRebase(dir: UserDir, branch: string): Promise<void> {
  await gitAsUser(dir, ["checkout", "--quiet", "--force", branch, "--"], { deadlineMs: TRANSFER_DEADLINE_MS });
  await gitAsUser(dir, ["update-ref", "-d", "REBASE_HEAD"]);
  await gitAsUser(dir, ["rebase", "--quit"]);
}

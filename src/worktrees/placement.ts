import { lstatSync } from "node:fs";
import { realpath } from "node:fs/promises";
import type { WorktreeDir } from "../git/as-user.js";
import { type Checkout, listCheckouts } from "../git/checkouts.js";
import { linkedGitDir } from "../git/worktree/registration.js";
import * as say from "../messages/worktree/blockers.js";
import { unfinished } from "../messages/worktree/refusals.js";
import { type Blocker, blocker } from "../model/worktree/blocker.js";
import type { Manifest, Refusal, WorktreeRecord } from "../model/worktree/manifest.js";
import type { Workspace } from "./workspace.js";

/** A worktree that is where its record says. */
export interface LocatedWorktree {
  manifest: Manifest;
  dir: WorktreeDir;
  checkout: Checkout;
}

/** True for a broken link too. */
export function exists(path: string): boolean {
  try {
    lstatSync(path);
    return true;
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) return false;
    throw error;
  }
}

/** Compares a record with the disk and with git. `branchMismatch` checks which branch is checked out. */
export async function locate(record: WorktreeRecord, checkouts: Checkout[]): Promise<LocatedWorktree | Blocker> {
  const { branch, path, manifest } = record;
  if (!exists(path)) {
    const moved = checkouts.find((other) => other.branch === branch && !other.isMissing && !other.isPrimary);
    if (moved && moved.path !== path) return blocker("manifest-mismatch", say.moved(path, moved.path));
    return blocker("worktree-missing", say.missing(path));
  }
  if (!manifest) return blocker("manifest-mismatch", say.damaged(path));
  if (lstatSync(path).isSymbolicLink() || (await realpath(path)) !== path) {
    return blocker("manifest-mismatch", say.linked(path));
  }
  const checkout = checkouts.find((other) => other.path === path && !other.isPrimary);
  const gitDir = checkout && lstatSync(path).isDirectory() ? await linkedGitDir(path) : undefined;
  if (!checkout || gitDir === undefined || gitDir !== manifest.gitDir) {
    return blocker("manifest-mismatch", say.foreign(path));
  }
  return { manifest, dir: { path, gitDir }, checkout };
}

export function branchMismatch({ manifest, checkout }: LocatedWorktree): Blocker | undefined {
  if (checkout.branch === manifest.branch) return undefined;
  return blocker("branch-mismatch", say.otherBranch(manifest.path, manifest.branch, checkout.branch));
}

/** The worktree, if it is at rest, in its place and on its branch. */
export async function readyWorktree(workspace: Workspace, record: WorktreeRecord): Promise<LocatedWorktree | Refusal> {
  if (record.manifest && record.manifest.stage !== "ready") return unfinished(record.manifest);
  const worktree = await locate(record, await listCheckouts(workspace.repository));
  if ("code" in worktree) return { refused: "mismatch", message: worktree.message };
  const mismatch = branchMismatch(worktree);
  return mismatch ? { refused: "mismatch", message: mismatch.message } : worktree;
}

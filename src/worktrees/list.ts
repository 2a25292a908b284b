import { type Checkout, listCheckouts } from "../git/checkouts.js";
import type { ListedWorktree } from "../model/worktree/listing.js";
import type { WorktreeRecord } from "../model/worktree/manifest.js";
import { lastRun, worktreeRecords } from "../store/worktrees.js";
import { liveClaims } from "./claims.js";
import { exists } from "./placement.js";
import type { Workspace } from "./workspace.js";

/** Every managed worktree, then the ones that other tools made. It reads no worktree's files. */
export async function listWorktrees(workspace: Workspace, withRemoved = false): Promise<ListedWorktree[]> {
  const { db } = workspace.store;
  const [records, checkouts] = await Promise.all([
    worktreeRecords(db, withRemoved ? {} : { isRetired: false }),
    listCheckouts(workspace.repository),
  ]);
  const listed: ListedWorktree[] = [];
  for (const record of records) {
    const { id, branch, path, manifest } = record;
    const [claims, run] = await Promise.all([liveClaims(workspace, id), lastRun(db, id)]);
    listed.push({ branch, path, state: stateOf(record, checkouts), manifest, claims, lastRun: run });
  }
  const managed = new Set(records.filter((record) => !record.isRetired).map((record) => record.path));
  for (const { branch, path } of checkouts.filter((other) => !other.isPrimary && !managed.has(other.path))) {
    listed.push({ branch, path, state: "unmanaged", manifest: null, claims: [], lastRun: null });
  }
  return listed;
}

function stateOf(record: WorktreeRecord, checkouts: Checkout[]): ListedWorktree["state"] {
  const { branch, path, manifest, isRetired } = record;
  if (isRetired) return "removed";
  if (!manifest) return "damaged";
  if (manifest.stage !== "ready") return manifest.stage;
  if (!exists(path)) return "missing";
  const isInPlace = checkouts.some((other) => other.path === path && other.branch === branch && !other.isMissing);
  return isInPlace ? "ready" : "mismatch";
}

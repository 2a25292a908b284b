import { type Checkout, listCheckouts } from "../git/checkouts.js";
import { type Contents, readContents } from "../git/worktree/contents.js";
import { folderUsers } from "../git/worktree/processes.js";
import { operationInProgress } from "../git/worktree/status.js";
import * as say from "../messages/worktree/blockers.js";
import { errorText } from "../model/redact.js";
import { type Blocker, blocker } from "../model/worktree/blocker.js";
import type { Claim } from "../model/worktree/claim.js";
import { isBeingCreated, type WorktreeRecord } from "../model/worktree/manifest.js";
import { isWithin } from "../model/worktree/names.js";
import { historyBlockers, type TipFetcher } from "./history-blockers.js";
import { irreplaceableIn, unlistedIn } from "./irreplaceable.js";
import { branchMismatch, exists, type LocatedWorktree, locate } from "./placement.js";
import type { Workspace } from "./workspace.js";

/** With the paths that no commit can hold, and that must be kept. */
type SortedContents = Contents & { irreplaceable: string[] };

export interface Inspection {
  blockers: Blocker[];
  /** Missing when the folder is gone or could not be read. */
  contents?: SortedContents;
}

export function claimBlockers(path: string, claims: Claim[]): Blocker[] {
  return claims.flatMap((claim) => [
    ...(claim.purpose === "run" ? [blocker("active-run", say.activeRun(path, claim))] : []),
    blocker("active-lease", say.activeLease(path, claim)),
  ]);
}

/** Everything but claims that speaks against removing a worktree. A check that fails is itself a blocker. */
export async function inspect(workspace: Workspace, record: WorktreeRecord, fetch?: TipFetcher): Promise<Inspection> {
  const { manifest, path } = record;
  if (manifest && isBeingCreated(manifest) && exists(path)) {
    return { blockers: [blocker("manifest-mismatch", say.halfDone(manifest))] };
  }
  const inspection: Inspection = { blockers: [] };
  const failed = (error: unknown) => [blocker("inspection-failed", say.inspectionFailed(path, errorText(error)))];
  const check = async (find: () => Promise<Blocker[]>): Promise<void> => {
    inspection.blockers.push(...(await find().catch(failed)));
  };

  // First, because it may wait for the network: what is written into the folder meanwhile must still be seen.
  const history = manifest ? await historyBlockers(workspace, manifest, fetch).catch(failed) : [];
  // This failure is thrown, because a blocker could be overridden. Nothing is removed without knowing whose folder it
  // is.
  const checkouts = await listCheckouts(workspace.repository);
  const worktree = await locate(record, checkouts);
  if ("code" in worktree) {
    inspection.blockers.push(worktree);
  } else {
    inspection.blockers.push(...placementBlockers(worktree, checkouts));
    await check(async () => {
      inspection.contents = await sortedContents(worktree, checkouts.find(({ isPrimary }) => isPrimary)?.path);
      return contentBlockers(worktree, inspection.contents);
    });
  }
  inspection.blockers.push(...history);
  if (checkouts.some((checkout) => checkout.path === path && checkout.isLocked)) {
    inspection.blockers.push(blocker("external-hold", say.locked(path)));
  }
  await check(async () => {
    const users = await folderUsers(path);
    return users.length > 0 ? [blocker("external-hold", say.inUse(path, users))] : [];
  });
  return inspection;
}

/** Looking through installed packages takes seconds, so what was written meanwhile is read afterwards. */
async function sortedContents({ dir }: LocatedWorktree, primary?: string): Promise<SortedContents> {
  const first = await readContents(dir);
  const unlisted = await unlistedIn(dir, first);
  if (first.ignored.length === 0) return { ...first, irreplaceable: unlisted };
  const irreplaceable = [...unlisted, ...(await irreplaceableIn(dir.path, first, primary))];
  const contents = await readContents(dir);
  const sorted = new Set(first.ignored);
  const late = { ...contents, ignored: contents.ignored.filter((path) => !sorted.has(path)) };
  return { ...contents, irreplaceable: [...irreplaceable, ...(await irreplaceableIn(dir.path, late, primary))] };
}

function placementBlockers(worktree: LocatedWorktree, checkouts: Checkout[]): Blocker[] {
  const { path } = worktree.dir;
  const inner = checkouts.find((other) => other.path !== path && !other.isMissing && isWithin(path, other.path));
  const mismatch = branchMismatch(worktree);
  return [
    ...(inner ? [blocker("manifest-mismatch", say.holdsWorktree(path, inner.path))] : []),
    ...(mismatch ? [mismatch] : []),
  ];
}

async function contentBlockers({ dir }: LocatedWorktree, contents: Contents): Promise<Blocker[]> {
  const { changed, untracked, unpushedModules } = contents;
  const operation = await operationInProgress(dir.gitDir);
  const blockers: Blocker[] = [];
  if (operation) blockers.push(blocker("dirty", say.inProgress(dir.path, operation)));
  else if (changed.length > 0) blockers.push(blocker("dirty", say.dirty(dir.path, changed)));
  if (untracked.length > 0) blockers.push(blocker("untracked", say.untracked(dir.path, untracked)));
  if (unpushedModules.length > 0) blockers.push(blocker("unpushed", say.unpushedModules(unpushedModules)));
  return blockers;
}

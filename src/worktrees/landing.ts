import { listCheckouts } from "../git/checkouts.js";
import { commitAt } from "../git/user-refs.js";
import { operationInProgress, readStatus } from "../git/worktree/status.js";
import * as say from "../messages/worktree/blockers.js";
import { claimed } from "../messages/worktree/refusals.js";
import { errorText } from "../model/redact.js";
import { isCallersRun } from "../model/worktree/claim.js";
import type { CleanupAfterLanding } from "../model/worktree/cleanup.js";
import { isRefusal, type Manifest, type WorktreeRecord } from "../model/worktree/manifest.js";
import { changeManifest } from "../store/worktrees.js";
import { liveClaims, withClaim } from "./claims.js";
import { inspect } from "./inspect.js";
import { exists, locate, readyWorktree } from "./placement.js";
import { latestRecord, reread } from "./records.js";
import { keptBy, recoverRemoval, removeWorktree } from "./removal-stages.js";
import type { Workspace } from "./workspace.js";

/** Why this branch may not land now. Undefined if it may, and for a branch with no managed worktree. */
export async function landingRefusal(
  workspace: Workspace,
  branch: string,
  env: NodeJS.ProcessEnv,
): Promise<string | undefined> {
  const record = await latestRecord(workspace, branch);
  if (!record || record.isRetired) return undefined;
  const { path, manifest } = record;
  const held = await claimRefusal(workspace, record, env);
  if (held !== undefined) return held;
  if (!exists(path) && (!manifest || manifest.stage === "ready")) {
    // A folder that is gone holds no work that the landing would leave behind. One that was moved may.
    const found = await locate(record, await listCheckouts(workspace.repository));
    if ("code" in found && found.code === "worktree-missing") return undefined;
  }
  if (manifest && (await isRemovalAfterLanding(workspace, manifest))) return undefined;

  const worktree = await readyWorktree(workspace, record);
  if (isRefusal(worktree)) return worktree.message;
  const operation = await operationInProgress(worktree.dir.gitDir);
  if (operation) return say.inProgress(path, operation);
  try {
    const { changed, untracked } = await readStatus(worktree.dir);
    if (changed.length > 0) return say.dirty(path, changed);
    return untracked.length > 0 ? say.untracked(path, untracked) : undefined;
  } catch (error) {
    return say.inspectionFailed(path, errorText(error));
  }
}

/** Says who holds the worktree, unless that is the caller's own run. */
export async function claimRefusal(
  workspace: Workspace,
  record: WorktreeRecord | undefined,
  env: NodeJS.ProcessEnv,
): Promise<string | undefined> {
  const holder = record && (await liveClaims(workspace, record.id)).find((claim) => !isCallersRun(claim, env));
  return holder && claimed(record.path, holder).message;
}

/**
 * After a landing, removes the branch's worktree or says why it stays. It never throws, and is safe to repeat. A folder
 * in which a shell stands is kept. If that shell is the caller's own run, the run removes the folder when it ends.
 */
export async function afterLanding(
  workspace: Workspace,
  branch: string,
  { head, commit }: { head: string; commit: string },
  env: NodeJS.ProcessEnv,
): Promise<CleanupAfterLanding | undefined> {
  const record = await latestRecord(workspace, branch).catch(() => undefined);
  if (!record) return undefined;
  const { id, path, manifest } = record;
  if (record.isRetired) return manifest?.landed?.head === head ? removed(record) : undefined;

  try {
    if (manifest) await changeManifest(workspace.store, id, { landed: { head, commit } });
    const remove = async () => removeOrExplain(workspace, await reread(workspace, record));
    const reason = await withClaim(workspace, id, { purpose: "cleanup" }, remove, ([holder]) =>
      isCallersRun(holder, env) ? say.UNTIL_RUN_ENDS : claimed(path, holder).message,
    );
    return reason === undefined ? await removed(await reread(workspace, record)) : { path, removed: false, reason };
  } catch (error) {
    return { path, removed: false, reason: say.stays(branch, [errorText(error)]) };
  }
}

async function removed({ path, manifest }: WorktreeRecord): Promise<CleanupAfterLanding> {
  if (!manifest?.keptFolders.some(exists)) return { path, removed: true };
  return { path, removed: true, keptFolders: manifest.keptFolders, kept: await keptBy(manifest) };
}

/** Running `land` again is how such a removal is finished, and it lands nothing new. */
async function isRemovalAfterLanding(workspace: Workspace, { branch, stage, landed }: Manifest): Promise<boolean> {
  if (!landed || (stage !== "removing" && stage !== "deleting")) return false;
  return landed.head === (await commitAt(workspace.home, `refs/heads/${branch}`));
}

async function removeOrExplain(workspace: Workspace, record: WorktreeRecord): Promise<string | undefined> {
  const { branch, path } = record;
  if (record.isRetired) return undefined;
  if (!record.manifest) return say.damaged(path);
  const manifest = await recoverRemoval(workspace, record.manifest);
  if (manifest.stage === "removed") return undefined;

  const { blockers, contents } = await inspect(workspace, record);
  const reasons = blockers.map(({ message }) => message);
  if (reasons.length > 0) return say.stays(branch, reasons);
  await removeWorktree(workspace, manifest, contents);
  return undefined;
}

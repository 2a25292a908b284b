import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { UserDir } from "../git/as-user.js";
import { listCheckouts } from "../git/checkouts.js";
import { commitAt, holdsCommit } from "../git/user-refs.js";
import { readContents } from "../git/worktree/contents.js";
import { overwrittenBy, pathsAddedByRebase } from "../git/worktree/overwrites.js";
import { abandonRebase, dropStaleLocks, rebaseOnto } from "../git/worktree/rebase.js";
import { saveCommits, snapshotFiles } from "../git/worktree/save-work.js";
import { clearFalseChanges, operationInProgress, readStatus } from "../git/worktree/status.js";
import * as say from "../messages/worktree/blockers.js";
import { rebaseConflict, wouldOverwrite } from "../messages/worktree/refusals.js";
import { errorText } from "../model/redact.js";
import { type Claim, isCallersRun } from "../model/worktree/claim.js";
import { isRefusal, type Manifest, type Refusal, type WorktreeRecord } from "../model/worktree/manifest.js";
import { folderNameOf } from "../model/worktree/names.js";
import { changeManifest } from "../store/worktrees.js";
import { type BaseRequest, freshBase } from "./base.js";
import { awaitLeftoverGit, underClaim } from "./claims.js";
import { followsDefault } from "./default-branch.js";
import { type LocatedWorktree, locate, readyWorktree } from "./placement.js";
import { checkReason, requireRecord, reread, storingErrors } from "./records.js";
import type { Workspace } from "./workspace.js";

export interface RebaseRequest extends BaseRequest {
  branch: string;
  env: NodeJS.ProcessEnv;
}

/** Rebases onto the base's present commit, or leaves the branch and its files as they were. */
export async function rebaseWorktree(workspace: Workspace, request: RebaseRequest): Promise<Manifest | Refusal> {
  checkReason(request.staleReason);
  const record = await requireRecord(workspace, request.branch);
  const tolerates = (claim: Claim) => isCallersRun(claim, request.env);
  return underClaim(workspace, record, { purpose: "rebase", tolerates }, async () => {
    const refusal = await recoverRebase(workspace, await reread(workspace, record));
    const worktree = refusal ?? (await readyWorktree(workspace, await reread(workspace, record)));
    return isRefusal(worktree) ? worktree : rebase(workspace, worktree, request);
  });
}

async function rebase(
  workspace: Workspace,
  worktree: LocatedWorktree,
  request: BaseRequest,
): Promise<Manifest | Refusal> {
  const { store } = workspace;
  const { manifest, dir, checkout } = worktree;
  const { id, branch, path } = manifest;
  const contents = await readContents(dir);
  const operation = await operationInProgress(dir.gitDir);
  if (operation) return { refused: "not-clean", message: say.inProgress(path, operation) };
  if (contents.changed.length > 0) return { refused: "not-clean", message: say.dirty(path, contents.changed) };

  const isOnDefault = request.base === undefined && (await followsDefault(workspace.home, manifest));
  const wanted = isOnDefault ? request : { ...request, base: request.base ?? manifest.base.branch };
  const { base, overrides } = await freshBase(workspace, manifest.remote, wanted);
  const upstream = await startOfOwnWork(dir, manifest, base.commit);
  const inTheWay = overwrittenBy(await pathsAddedByRebase(dir, base.commit, upstream), path, contents);
  if (inTheWay.length > 0) return wouldOverwrite(path, inTheWay);

  // Read again, since the fetch took time.
  await clearFalseChanges(dir, await readStatus(dir));
  await changeManifest(store, id, {
    stage: "rebasing",
    rebase: { from: checkout.head ?? "", onto: base },
    overrides: [...manifest.overrides, ...overrides],
  });
  return storingErrors(workspace, id, async () => {
    const conflicts = await rebaseOnto(dir, base.commit, upstream).catch(async (error) => {
      if (!(await operationInProgress(dir.gitDir))) await changeManifest(store, id, { stage: "ready" });
      throw error;
    });
    if (conflicts.length === 0) {
      return changeManifest(store, id, { stage: "ready", base, followsDefault: isOnDefault, error: null });
    }
    const refusal = rebaseConflict(branch, base.commit, conflicts);
    await changeManifest(store, id, { stage: "ready", error: errorText(refusal.message) });
    return refusal;
  });
}

/** Where the replay starts, leaving out what landed as a squash and what came from a base that was rewritten. */
async function startOfOwnWork(dir: UserDir, { base, landed }: Manifest, onto: string): Promise<string> {
  const landedHeads = landed && (await holdsCommit(dir, onto, landed.commit)) ? [landed.head] : [];
  for (const commit of [...landedHeads, base.commit]) {
    if ((await holdsCommit(dir, "HEAD", commit)) && !(await holdsCommit(dir, onto, commit))) return commit;
  }
  return onto;
}

/** Undoes a rebase that was cut short, or records one that git finished. */
async function recoverRebase(workspace: Workspace, record: WorktreeRecord): Promise<Refusal | undefined> {
  if (record.manifest?.stage !== "rebasing" || !record.manifest.rebase) return undefined;
  const { id, branch, base, rebase } = record.manifest;
  const busy = await awaitLeftoverGit(record.path);
  if (busy) return busy;
  const worktree = await locate(record, await listCheckouts(workspace.repository));
  if ("code" in worktree) return { refused: "mismatch", message: worktree.message };

  const { dir } = worktree;
  return storingErrors(workspace, id, async () => {
    await dropStaleLocks(dir.gitDir);
    if ((await operationInProgress(dir.gitDir)) === "rebase") await undo(workspace, worktree, rebase.onto.commit);
    const head = await commitAt(dir, `refs/heads/${branch}`);
    const isDone = head !== undefined && head !== rebase.from && (await holdsCommit(dir, head, rebase.onto.commit));
    await changeManifest(workspace.store, id, { stage: "ready", base: isDone ? rebase.onto : base });
    return undefined;
  });
}

async function undo({ store }: Workspace, { manifest, dir }: LocatedWorktree, onto: string): Promise<void> {
  const { id, branch, savedRefs } = manifest;
  // Someone may have begun to resolve a conflict there since.
  const { nestedWork } = await readContents(dir);
  const saved = await saveCommits(dir, folderNameOf(branch), [await snapshotFiles(dir, nestedWork)]);
  await changeManifest(store, id, { savedRefs: [...savedRefs, ...saved] });
  await abandonRebase(dir, branch);

  // Files that git wrote and never got to record. Their paths were free when the rebase began.
  const added = new Set(await pathsAddedByRebase(dir, onto, onto));
  const { untracked } = await readStatus(dir);
  for (const file of untracked.filter((path) => added.has(path))) await rm(join(dir.path, file));
}

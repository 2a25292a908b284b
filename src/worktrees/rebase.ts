import type { UserDir } from "../git/as-user.js";
import { holdsCommit } from "../git/user-refs.js";
import { readContents } from "../git/worktree/contents.js";
import { operationInProgress } from "../git/worktree/operation.js";
import { overwrittenBy, pathsAddedByRebase } from "../git/worktree/overwrites.js";
import { rebaseOnto } from "../git/worktree/rebase.js";
import { clearFalseChanges, readStatus } from "../git/worktree/status.js";
import * as say from "../messages/worktree/blockers.js";
import { claimed, rebaseConflict, wouldOverwrite } from "../messages/worktree/refusals.js";
import { errorText } from "../model/redact.js";
import { isCallersRun } from "../model/worktree/claim.js";
import { isRefusal, type Manifest, type Refusal } from "../model/worktree/manifest.js";
import { changeManifest } from "../store/worktrees.js";
import { type BaseRequest, freshBase } from "./base.js";
import { withClaim } from "./claims.js";
import { followsDefault } from "./default-branch.js";
import { recoverRebase } from "./interrupted-rebase.js";
import { type LocatedWorktree, readyWorktree } from "./placement.js";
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
  return withClaim<Manifest | Refusal>(
    workspace,
    record.id,
    { purpose: "rebase", tolerates: (claim) => isCallersRun(claim, request.env) },
    async () => {
      const refusal = await recoverRebase(workspace, await reread(workspace, record));
      const worktree = refusal ?? (await readyWorktree(workspace, await reread(workspace, record)));
      return isRefusal(worktree) ? worktree : rebase(workspace, worktree, request);
    },
    ([holder]) => claimed(record.path, holder),
  );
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

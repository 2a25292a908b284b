import { listCheckouts } from "../git/checkouts.js";
import { readContents } from "../git/worktree/contents.js";
import { abandonRebase, dropStaleLocks, pathsAddedByRebase, rebaseOnto } from "../git/worktree/rebase.js";
import { commitAt, holdsCommit } from "../git/worktree/refs.js";
import { saveCommits, snapshotFiles } from "../git/worktree/save-work.js";
import { operationInProgress } from "../git/worktree/status.js";
import * as say from "../messages/worktree/blockers.js";
import { claimed, rebaseConflict, wouldOverwrite } from "../messages/worktree/refusals.js";
import { errorText } from "../model/redact.js";
import { type Claim, isCallersRun } from "../model/worktree/claim.js";
import { isRefusal, type Manifest, type Refusal, type WorktreeRecord } from "../model/worktree/manifest.js";
import { folderNameOf } from "../model/worktree/names.js";
import { changeManifest } from "../store/worktrees.js";
import { type BaseRequest, freshBase } from "./base.js";
import { withClaim } from "./claims.js";
import { awaitLeftoverGit } from "./leftover-git.js";
import { exists, locate, type Placed, readyWorktree } from "./placement.js";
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
    { purpose: "rebase", tolerates: (claim: Claim) => isCallersRun(claim, request.env) },
    async () => {
      const refusal = await settleInterrupted(workspace, await reread(workspace, record));
      const placed = refusal ?? (await readyWorktree(workspace, await reread(workspace, record)));
      return isRefusal(placed) ? placed : rebase(workspace, placed, request);
    },
    ([holder]) => claimed(record.path, holder),
  );
}

async function rebase(workspace: Workspace, placed: Placed, request: BaseRequest): Promise<Manifest | Refusal> {
  const { store } = workspace;
  const { manifest, site, checkout } = placed;
  const { id, branch, path, landed } = manifest;
  const { changed, untracked, ignored } = await readContents(site);
  const operation = operationInProgress(site.gitDir);
  if (operation) return { refused: "not-clean", message: say.inProgress(path, operation) };
  if (changed.length > 0) return { refused: "not-clean", message: say.dirty(path, changed) };

  const wanted = { ...request, base: request.base ?? manifest.base.branch };
  const { base, overrides } = await freshBase(workspace, manifest.remote, wanted);
  // Commits that landed as a squash are not on the base by id, and would be replayed against themselves.
  const isSquashed =
    landed &&
    (await holdsCommit(site, base.commit, landed.commit)) &&
    !(await holdsCommit(site, base.commit, landed.head)) &&
    (await holdsCommit(site, "HEAD", landed.head));
  const upstream = isSquashed ? landed.head : base.commit;

  const added = await pathsAddedByRebase(site, base.commit, upstream);
  const inTheWay = added.filter((file) => isInTheWay(path, file, [...untracked, ...ignored]));
  if (inTheWay.length > 0) return wouldOverwrite(path, inTheWay);

  await changeManifest(store, id, {
    stage: "rebasing",
    rebase: { from: checkout.head ?? "", onto: base },
    overrides: [...manifest.overrides, ...overrides],
  });
  return storingErrors(workspace, id, async () => {
    const conflicts = await rebaseOnto(site, base.commit, upstream).catch(async (error) => {
      if (!operationInProgress(site.gitDir)) await changeManifest(store, id, { stage: "ready" });
      throw error;
    });
    if (conflicts.length === 0) return changeManifest(store, id, { stage: "ready", base, error: null });
    const refusal = rebaseConflict(branch, base.commit, conflicts);
    await changeManifest(store, id, { stage: "ready", error: errorText(refusal.message) });
    return refusal;
  });
}

function isInTheWay(folder: string, added: string, unversioned: string[]): boolean {
  return unversioned.some((other) => {
    if (other.endsWith("/") && added.startsWith(other)) return exists(`${folder}/${added}`);
    return `${other}/`.startsWith(`${added}/`) || added.startsWith(`${other}/`);
  });
}

/** Undoes a rebase that was cut short, or records one that git finished. */
async function settleInterrupted(workspace: Workspace, record: WorktreeRecord): Promise<Refusal | undefined> {
  const { manifest } = record;
  if (manifest?.stage !== "rebasing" || !manifest.rebase) return undefined;
  const { id, branch, rebase } = manifest;
  const busy = await awaitLeftoverGit(record.path);
  if (busy) return busy;
  const placed = await locate(record, await listCheckouts(workspace.repository));
  if ("code" in placed) return { refused: "mismatch", message: placed.message };

  const { site } = placed;
  return storingErrors(workspace, id, async () => {
    await dropStaleLocks(site.gitDir);
    if (operationInProgress(site.gitDir) === "rebase") {
      // Someone may have begun to resolve the conflict since.
      const { nestedWork } = await readContents(site);
      const saved = await saveCommits(site, folderNameOf(branch), [await snapshotFiles(site, nestedWork)]);
      await changeManifest(workspace.store, id, { savedRefs: [...manifest.savedRefs, ...saved] });
      await abandonRebase(site, branch);
    }
    const head = await commitAt(site, `refs/heads/${branch}`);
    const isDone = head !== undefined && (await holdsCommit(site, head, rebase.onto.commit));
    await changeManifest(workspace.store, id, { stage: "ready", base: isDone ? rebase.onto : manifest.base });
    return undefined;
  });
}

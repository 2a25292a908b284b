import { listCheckouts } from "../git/checkouts.js";
import { pointersIn, unpushedGitlink, uploadLfsFiles } from "../git/owner-content.js";
import { pushToRemote, pushToSelf } from "../git/owner-transfer.js";
import type { PushResult, Swap } from "../git/push.js";
import { overwrittenBy, pathsAddedBetween } from "../git/worktree/overwrites.js";
import { linkedGitDir } from "../git/worktree/registration.js";
import { operationInProgress, readStatus } from "../git/worktree/status.js";
import * as say from "../messages/land.js";
import { inProgress } from "../messages/worktree/blockers.js";
import { errorText } from "../model/redact.js";
import { claimRefusal } from "../worktrees/landing.js";
import { latestRecord } from "../worktrees/records.js";
import type { Workspace } from "../worktrees/workspace.js";
import type { Place } from "./place.js";

/** Moves the target. The reason for a refusal ends with what to do about it. */
export function advance(place: Place, swap: Swap): Promise<PushResult> {
  place.clone.noteWhole(swap.to);
  return place.remote === undefined ? advanceOwnBranch(place, swap) : advanceRemote(place, place.remote, swap);
}

async function advanceRemote({ workspace, clone }: Place, remote: string, swap: Swap): Promise<PushResult> {
  const { gitlinks, hasLfsFiles } = await pointersIn(clone.dir, swap);
  const unpushed = await unpushedGitlink(workspace.repository, gitlinks);
  if (unpushed) return refused(say.unpushedSubmodule(unpushed.path, unpushed.oid));
  const lfsError = hasLfsFiles ? await uploadLfsFiles(workspace.home, remote, swap.to) : undefined;
  if (lfsError !== undefined) return refused(say.lfsNotUploaded(errorText(lfsError)));

  const result = await pushToRemote(workspace.home, clone.dir, remote, swap);
  return result.kind === "refused" ? refused(say.remoteRefused(remote, swap.branch, result.reason)) : result;
}

async function advanceOwnBranch({ workspace, clone }: Place, swap: Swap): Promise<PushResult> {
  const checkout = (await listCheckouts(workspace.repository)).find(({ branch }) => branch === swap.branch);
  const obstacle = checkout && !checkout.isMissing && (await whyCheckoutStays(workspace, checkout.path, swap));
  if (obstacle) return refused(obstacle);
  const result = await pushToSelf(workspace.home, clone.dir, swap, checkout !== undefined);
  return result.kind === "accepted" ? result : refused(say.checkoutRefused(swap.branch, result.reason));
}

/** git itself refuses changes only after it has rewritten the index, and overwrites an ignored file without a word. */
async function whyCheckoutStays(workspace: Workspace, path: string, swap: Swap): Promise<string | undefined> {
  const dir = { ...workspace.home, path };
  const held = await claimRefusal(workspace, await latestRecord(workspace, swap.branch), dir.env);
  if (held !== undefined) return held;
  const operation = operationInProgress((await linkedGitDir(path)) ?? workspace.repository.commonDir);
  if (operation) return inProgress(path, operation);
  // A landing updates no submodule, so one that lags behind is no change of the user's.
  const status = await readStatus(dir, { submodules: false });
  if (status.changed.length > 0) return say.dirtyTarget(swap.branch, path);
  const inTheWay = overwrittenBy(await pathsAddedBetween(dir, swap.from, swap.to), path, status);
  return inTheWay.length > 0 ? say.filesInTheWay(swap.branch, path, inTheWay) : undefined;
}

function refused(reason: string): PushResult {
  return { kind: "refused", reason };
}

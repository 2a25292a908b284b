import { listCheckouts } from "../git/checkouts.js";
import { askPrePushHook } from "../git/pre-push.js";
import { failedPush, type PushResult, type Swap } from "../git/push.js";
import { pointersIn, unpushedGitlink, uploadLfsFiles } from "../git/user-content.js";
import { pushToRemote, pushToSelf } from "../git/user-transfer.js";
import { overwrittenBy, pathsAddedBetween } from "../git/worktree/overwrites.js";
import { linkedGitDir } from "../git/worktree/registration.js";
import { clearFalseChanges, operationInProgress, readStatus } from "../git/worktree/status.js";
import * as say from "../messages/land.js";
import { inProgress } from "../messages/worktree/blockers.js";
import { errorText } from "../model/redact.js";
import { linksBeingPushed } from "../store/attempts.js";
import { claimRefusal } from "../worktrees/landing.js";
import { latestRecord } from "../worktrees/records.js";
import type { Workspace } from "../worktrees/workspace.js";
import { type HookTerm, isAwaited } from "./branches.js";
import { withoutHookSwitches } from "./hook-switches.js";
import type { LocalRepository } from "./local-repository.js";

const WITHDRAWN: PushResult = { kind: "failed", reason: say.WITHDRAWN_BEFORE_PUSH, isWithdrawn: true };

/** Moves the target. The reason for a refusal ends with what to do about it. */
export function advance(local: LocalRepository, swap: Swap): Promise<PushResult> {
  local.clone.noteWhole(swap.to);
  return local.remote === undefined ? advanceOwnBranch(local, swap) : advanceRemote(local, local.remote, swap);
}

async function advanceRemote(local: LocalRepository, remote: string, swap: Swap): Promise<PushResult> {
  const { workspace, clone } = local;
  const { gitlinks, hasLfsFiles } = await pointersIn(workspace.home, clone.dir, swap);
  const unpushed = await unpushedGitlink(workspace.repository, gitlinks);
  if (unpushed) return refused(say.unpushedSubmodule(unpushed.path, unpushed.oid));
  const explained = (result: PushResult): PushResult =>
    result.kind === "refused" ? refused(say.remoteRefused(remote, swap.branch, result.reason)) : result;
  if (!(await allAskFor("no-verify", local, swap))) {
    const { home } = workspace;
    const env = (await allAskFor("switches", local, swap)) ? home.env : withoutHookSwitches(home.env);
    const answer = await askPrePushHook({ ...home, env }, remote, swap).catch(failedPush);
    // Ctrl-C ends the hook too, which is no refusal.
    if (answer.kind !== "accepted" && !(await allAskFor(undefined, local, swap))) return WITHDRAWN;
    if (answer.kind === "vetoed") return refused(say.hookRefused(answer.output));
    if (answer.kind !== "accepted") return explained(answer);
  }
  const lfsError = hasLfsFiles ? await uploadLfsFiles(workspace.home, remote, swap.to) : undefined;
  if (lfsError !== undefined) return refused(say.lfsNotUploaded(errorText(lfsError)));
  // A hook may run for minutes, in which someone may have stopped waiting.
  if (!(await allAskFor(undefined, local, swap))) return WITHDRAWN;
  return explained(await pushToRemote(workspace.home, clone.dir, remote, swap));
}

/**
 * Whether every card in the chain is still awaited, and on that term if one is given. A chain that the hook refuses is
 * halved, until each goes its own way.
 */
async function allAskFor(term: HookTerm | undefined, local: LocalRepository, { to }: Swap): Promise<boolean> {
  const links = await linksBeingPushed(local.workspace.store.db, local.repositoryId);
  if (links.at(-1)?.commit !== to) return false;
  for (const link of links) if (!(await isAwaited(local, link, term))) return false;
  return true;
}

export async function advanceOwnBranch({ workspace, clone }: LocalRepository, swap: Swap): Promise<PushResult> {
  const checkout = (await listCheckouts(workspace.repository)).find(({ branch }) => branch === swap.branch);
  if (checkout?.isMarkedBare) return refused(say.markedBare(swap.branch, checkout.path));
  const obstacle = checkout && !checkout.isMissing && (await whyCheckoutStays(workspace, checkout.path, swap));
  if (obstacle) return refused(obstacle);
  const result = await pushToSelf(workspace.home, clone.dir, swap, checkout !== undefined);
  return result.kind === "accepted" ? result : refused(say.checkoutRefused(swap.branch, result.reason));
}

/** git itself refuses changes only after it has rewritten the index, and overwrites an ignored file without a word. */
async function whyCheckoutStays(workspace: Workspace, path: string, swap: Swap): Promise<string | undefined> {
  const dir = { ...workspace.home, path, gitDir: (await linkedGitDir(path)) ?? workspace.repository.commonDir };
  const held = await claimRefusal(workspace, await latestRecord(workspace, swap.branch), dir.env);
  if (held !== undefined) return held;
  const operation = await operationInProgress(dir.gitDir);
  if (operation) return inProgress(path, operation);
  // A landing updates no submodule, so one that lags behind is no change of the user's.
  const status = await readStatus(dir, { submodules: false });
  if (status.changed.length > 0) return say.dirtyTarget(swap.branch, path);
  const inTheWay = overwrittenBy(await pathsAddedBetween(dir, swap.from, swap.to), path, status);
  if (inTheWay.length > 0) return say.filesInTheWay(swap.branch, path, inTheWay);
  await clearFalseChanges(dir, status);
  return undefined;
}

function refused(reason: string): PushResult {
  return { kind: "refused", reason };
}

import { listCheckouts } from "../git/checkouts.js";
import { hasUncommittedChanges } from "../git/owner.js";
import { pointersIn, unpushedGitlink, uploadLfsFiles } from "../git/owner-content.js";
import { pushToRemote, pushToSelf } from "../git/owner-transfer.js";
import type { PushResult, Swap } from "../git/push.js";
import * as say from "../messages/land.js";
import { errorText } from "../model/redact.js";
import type { Place } from "./place.js";

/** Moves the target. The reason for a refusal ends with what to do about it. */
export function advance(place: Place, swap: Swap): Promise<PushResult> {
  place.clone.noteWhole(swap.to);
  return place.remote === undefined ? advanceOwnBranch(place, swap) : advanceRemote(place, place.remote, swap);
}

async function advanceRemote({ owner, clone }: Place, remote: string, swap: Swap): Promise<PushResult> {
  const { gitlinks, hasLfsFiles } = await pointersIn(clone.dir, swap);
  const unpushed = await unpushedGitlink(owner, gitlinks);
  if (unpushed) return refused(say.unpushedSubmodule(unpushed.path, unpushed.oid));
  const lfsError = hasLfsFiles ? await uploadLfsFiles(owner, remote, swap.to) : undefined;
  if (lfsError !== undefined) return refused(say.lfsNotUploaded(errorText(lfsError)));

  const result = await pushToRemote(owner, clone.dir, remote, swap);
  return result.kind === "refused" ? refused(say.remoteRefused(remote, swap.branch, result.reason)) : result;
}

async function advanceOwnBranch({ owner, clone }: Place, swap: Swap): Promise<PushResult> {
  const checkout = (await listCheckouts(owner.repository)).find(({ branch }) => branch === swap.branch);
  // git would refuse too, but only after rewriting the index.
  if (checkout && !checkout.isMissing && (await hasUncommittedChanges(owner, checkout.path))) {
    return refused(say.dirtyTarget(swap.branch, checkout.path));
  }
  const result = await pushToSelf(owner, clone.dir, swap, checkout !== undefined);
  return result.kind === "accepted" ? result : refused(say.checkoutRefused(swap.branch, result.reason));
}

function refused(reason: string): PushResult {
  return { kind: "refused", reason };
}

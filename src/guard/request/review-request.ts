// How long a request stands, and which head it was for.

import { UNKNOWN_ACTOR } from "../../model/actor.js";
import { headSeenAt } from "../../model/card.js";
import type { Command } from "../../model/command.js";
import type { Push, Timeline, TimelineEvent } from "../../model/facts.js";
import type { Lapse } from "../../model/notice.js";
import { LATE_EVENT_MS } from "../../model/obstacles.js";
import { trailBetween } from "../../model/pushes.js";
import { storedPushes } from "../../store/inbox.js";
import type { Inspection } from "../observe/inspection.js";

/** Carries the request to the present head, or ends it. While its pusher is unknown it does neither. */
export async function reviewRequest(inspection: Inspection): Promise<void> {
  const { facts, card } = inspection;
  const { request } = card;
  if (!request) return;
  if (request.via === "terminal" && !(facts.awaited && request.head === facts.head)) {
    return endRequest(inspection, { kind: "abandoned" });
  }
  if (request.via === "auto") return request.head === facts.head ? undefined : followPushes(inspection, request.head);
  // The facts cannot show what was undone and done again since the request; the timeline can.
  const timeline: Timeline = facts.updatedAt > request.at ? await inspection.timeline() : {};
  const { labelled, unlabelled, retargetedOrReopened: reset } = timeline;
  const isAnothersLabel = labelled !== undefined && labelled.at > request.at && labelled.actor?.id !== request.actor.id;
  // A label may have taken this request over and been removed, all since the backup that it was restored from.
  const isUnlabelled =
    request.via === "label" ? !facts.labelled || isAnothersLabel : (unlabelled?.at ?? 0) > request.at;
  if (isUnlabelled) {
    // It ends this request only. It is no reason to ignore a newer one that is still on its way.
    const removal = (await inspection.timeline()).unlabelled;
    const by = (removal && removal.at >= request.at && removal.actor?.login) || UNKNOWN_ACTOR;
    inspection.apply({ kind: "cancelled", by, moment: { at: request.at } });
  } else if (request.target !== facts.target) {
    endRequest(inspection, { kind: "retargeted", to: facts.target });
  } else if (reset && reset.at > request.at) {
    endRequest(inspection, { kind: "reset" });
  } else if (request.head !== facts.head) {
    await followPushes(inspection, request.head);
  }
}

export function endRequest(inspection: Inspection, lapse: Lapse): void {
  inspection.apply({ kind: "lapsed", lapse });
  inspection.spendLabel();
}

async function followPushes(inspection: Inspection, from: string): Promise<void> {
  const { context, facts, card } = inspection;
  const signed = await storedPushes(context.store.db, { repositoryId: card.repositoryId, subject: card.subject });
  // The Guard's own update adds nothing but the target, so it counts as a push by whoever asked.
  const credited = (pushes: Push[]): Push[] =>
    pushes.map((push) =>
      card.update.commits.includes(push.after) ? { ...push, actor: card.request?.actor ?? null } : push,
    );
  let trail = trailBetween(credited(signed), from, facts.head);
  if (!trail.isWhole)
    trail = trailBetween(credited([...(await inspection.listedPushes()), ...signed]), from, facts.head);

  for (const pusher of trail.pushers) {
    if (!(await inspection.mayRequest(pusher)))
      return endRequest(inspection, { kind: "pushed", by: pusher?.login ?? null });
  }
  if (trail.isWhole) inspection.apply({ kind: "carried", head: facts.head });
  else if (facts.readAt >= headSeenAt(card) + LATE_EVENT_MS) endRequest(inspection, { kind: "pushed", by: null });
}

/**
 * A head that provably came before the command, on a card that has kept its target since. Commit dates are their
 * author's word, so only our own record and the host's list of pushes count.
 */
export async function headMeantBy(inspection: Inspection, command: Command): Promise<string | undefined> {
  if (command.head !== undefined && command.target !== undefined) return command.head;

  const { retargetedOrReopened, unstacked, forcePushed } = await inspection.timeline();
  // Within one second there is no order, except that people know the order of their own acts.
  const isSince = ({ at, actor }: TimelineEvent): boolean =>
    at > command.at || (at === command.at && actor?.id !== command.actor.id);
  if ([retargetedOrReopened, unstacked].some((reset) => reset && isSince(reset))) return undefined;
  if (command.head !== undefined) return command.head;

  // A forced push can restore a head that we saw earlier, though the command was about another.
  const isRecordSound = !forcePushed || forcePushed.at < command.at;
  const recorded = isRecordSound ? inspection.card.heads.findLast((head) => head.at < command.at)?.commit : undefined;
  if (recorded === inspection.facts.head) return recorded;

  const pushes = await inspection.listedPushes();
  // With no push before the command, start from before the oldest: then every pusher has to be one who could ask.
  return pushes.find((push) => push.at < command.at)?.after ?? pushes.at(-1)?.before ?? recorded;
}

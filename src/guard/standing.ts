// How long a request stands, and which head it was for.
import { headSeenAt } from "../model/card.js";
import type { Command } from "../model/command.js";
import type { Happening, Push, Timeline } from "../model/facts.js";
import type { Lapse } from "../model/notice.js";
import { trailBetween } from "../model/pushes.js";
import { storedPushes } from "../store/inbox.js";
import type { Look } from "./look.js";

/** The event that names a pusher, or a label's author, can arrive after we have seen its effect. */
export const LATE_EVENT_MS = 60_000;

/** Carries the request to the present head, or ends it. While its pusher is unknown it does neither. */
export async function reviewRequest(look: Look): Promise<void> {
  const { facts, card } = look;
  const { request } = card;
  if (!request) return;
  if (request.via === "terminal" && !(facts.awaited && request.head === facts.head)) {
    return endRequest(look, { kind: "abandoned" });
  }
  if (request.via === "auto") return request.head === facts.head ? undefined : followPushes(look, request.head);
  // The facts cannot show what was undone and done again since the request; the timeline can.
  const timeline: Timeline = facts.updatedAt > request.at ? await look.timeline() : {};
  const { labelled, unlabelled, retargetedOrReopened: reset } = timeline;
  const isAnothersLabel = labelled !== undefined && labelled.at > request.at && labelled.actor?.id !== request.actor.id;
  // A label may have taken this request over and been removed, all since the backup that it was restored from.
  const isUnlabelled =
    request.via === "label" ? !facts.labelled || isAnothersLabel : (unlabelled?.at ?? 0) > request.at;
  if (isUnlabelled) {
    // It ends this request only. It is no reason to ignore a newer one that is still on its way.
    look.apply({ kind: "cancelled", moment: { at: request.at } });
  } else if (request.target !== facts.target) {
    endRequest(look, { kind: "retargeted", to: facts.target });
  } else if (reset && reset.at > request.at) {
    endRequest(look, { kind: "reset" });
  } else if (request.head !== facts.head) {
    await followPushes(look, request.head);
  }
}

export function endRequest(look: Look, lapse: Lapse): void {
  look.apply({ kind: "lapsed", lapse });
  look.spendLabel();
}

async function followPushes(look: Look, from: string): Promise<void> {
  const { site, facts, card } = look;
  const signed = await storedPushes(site.store.db, { repositoryId: card.repositoryId, subject: card.subject });
  // The Guard's own update adds nothing but the target, so it counts as a push by whoever asked.
  const credited = (pushes: Push[]): Push[] =>
    pushes.map((push) =>
      card.update.commits.includes(push.after) ? { ...push, actor: card.request?.actor ?? null } : push,
    );
  let trail = trailBetween(credited(signed), from, facts.head);
  if (!trail.isWhole) trail = trailBetween(credited([...(await look.listedPushes()), ...signed]), from, facts.head);

  for (const pusher of trail.pushers) {
    if (!(await look.mayRequest(pusher))) return endRequest(look, { kind: "pushed", by: pusher?.login ?? null });
  }
  if (trail.isWhole) look.apply({ kind: "carried", head: facts.head });
  else if (facts.readAt >= headSeenAt(card) + LATE_EVENT_MS) endRequest(look, { kind: "pushed", by: null });
}

/**
 * A head that provably came before the command, on a card that has kept its target since. Commit dates are their
 * author's word, so only our own record and the host's list of pushes count.
 */
export async function headMeantBy(look: Look, command: Command): Promise<string | undefined> {
  if (command.head !== undefined && command.target !== undefined) return command.head;

  const { retargetedOrReopened, unstacked, forcePushed } = await look.timeline();
  // Within one second there is no order, except that people know the order of their own acts.
  const isSince = ({ at, actor }: Happening): boolean =>
    at > command.at || (at === command.at && actor?.id !== command.actor.id);
  if ([retargetedOrReopened, unstacked].some((reset) => reset && isSince(reset))) return undefined;
  if (command.head !== undefined) return command.head;

  // A forced push can restore a head that we saw earlier, though the command was about another.
  const isRecordSound = !forcePushed || forcePushed.at < command.at;
  const recorded = isRecordSound ? look.card.heads.findLast((head) => head.at < command.at)?.commit : undefined;
  if (recorded === look.facts.head) return recorded;

  const pushes = await look.listedPushes();
  // With no push before the command, start from before the oldest: then every pusher has to be one who could ask.
  return pushes.find((push) => push.at < command.at)?.after ?? pushes.at(-1)?.before ?? recorded;
}

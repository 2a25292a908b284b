// A push that reached the target, and that someone took off again before we saw it there. Landing its cards again
// would undo what they did, so it is kept as a former tip, which `target-rewritten` then finds.
import { commitsOn } from "../../git/history.js";
import type { PushResult } from "../../git/push.js";
import { type Attempt, cardIdsOf, endOf, isKnownRelanding } from "../../model/attempt.js";
import type { Card } from "../../model/card.js";
import { levelOf } from "../../model/rules.js";
import { attemptsGivenUp } from "../../store/attempts.js";
import { addFormerTip } from "../../store/targets.js";
import type { RepositoryContext } from "../context.js";
import type { Turn } from "./turn.js";

/** For an attempt that has just been pushed, and that `tip` does not hold whole. */
export async function noteIfTakenOff(
  context: RepositoryContext,
  attempt: Attempt,
  reply: PushResult | undefined,
  tip: string | null,
): Promise<void> {
  if (attempt.method.land_via !== "push" || reply?.kind === "refused") return;
  if (reply?.kind === "failed" && reply.isRejected) return;
  if (reply?.kind === "accepted" || cameBefore(tip, attempt, await tipsOf(context, attempt.target)))
    await keepAsFormerTip(context, attempt, tip);
}

/**
 * git can outlive its attempt, so a push that was given up may have come and gone since. A card of which the host cannot
 * tell is set aside.
 */
export async function noteLatePushes(turn: Turn, target: string, tip: string, cards: Card[]): Promise<void> {
  const { context } = turn;
  const cardIds = cards.map(({ id }) => id);
  const givenUp = await attemptsGivenUp(context.store.db, target, cardIds);
  if (givenUp.length === 0) return;
  try {
    const tips = await tipsOf(context, target);
    for (const attempt of givenUp) if (cameBefore(tip, attempt, tips)) await keepAsFormerTip(context, attempt, tip);
  } catch (error) {
    const doubtful = givenUp.flatMap(cardIdsOf);
    for (const card of cards) if (doubtful.includes(card.id)) await turn.setAside(card, error);
  }
}

/**
 * Whether such a push has arrived since the attempt was built. The exact swap cannot tell, once the target is back at
 * the judged tip.
 */
export async function isOvertakenByLatePush(context: RepositoryContext, attempt: Attempt): Promise<boolean> {
  if (levelOf("target-rewritten", attempt.judgedUnder.rules) === "off") return false;
  const unaware = attempt.links.filter((link) => !isKnownRelanding(link));
  const givenUp = (await attemptsGivenUp(context.store.db, attempt.target, cardIdsOf({ links: unaware }))).filter(
    ({ links }) => links.some(({ head }) => unaware.some((link) => link.head === head)),
  );
  const tips = givenUp.length > 0 ? await tipsOf(context, attempt.target) : [];
  return givenUp.some((earlier) => tips.includes(endOf(earlier)));
}

/** As the host lists them, newest first. */
async function tipsOf({ host }: RepositoryContext, target: string): Promise<string[]> {
  return (await host.readPushes(target)).map(({ after }) => after);
}

/** A late push may have arrived since `tip` was fetched. It counts only if that tip is the newer. */
function cameBefore(tip: string | null, attempt: Attempt, tips: string[]): boolean {
  return tip !== null && tips.includes(tip) && tips.indexOf(tip) < tips.indexOf(endOf(attempt));
}

async function keepAsFormerTip(context: RepositoryContext, attempt: Attempt, tip: string | null): Promise<void> {
  const commits = attempt.links.map(({ commit }) => commit);
  const kept = tip === null ? new Set() : await commitsOn(context.clone.dir, tip, commits);
  const lost = attempt.links.filter(({ commit }) => !kept.has(commit));
  if (lost.length === 0) return;
  // A squash does not hold its head, and the remote may have discarded the rest, so the head is named too.
  const heads = lost.map(({ head }) => head);
  for (const commit of [endOf(attempt), ...heads])
    await addFormerTip(context.store.db, { repositoryId: context.repository.id, name: attempt.target }, commit);
}

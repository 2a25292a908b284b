import { describeOutcome } from "../../messages/events.js";
import { type Attempt, blamesEveryCard, cardIdsOf, type Link, type Outcome } from "../../model/attempt.js";
import { isLive, type Landing } from "../../model/card.js";
import type { Change } from "../../model/transition.js";
import { markSettled } from "../../store/attempts.js";
import { changeCards, getCards } from "../../store/cards.js";
import { hintedSubjects } from "../../store/inbox.js";
import { hintCard } from "../observe/hints.js";
import type { Turn } from "./turn.js";

/** Ends an attempt, and tells each of its cards. `landings` are by card. */
export async function settle(
  { context, lease }: Turn,
  attempt: Attempt,
  outcome: Outcome,
  landings = new Map<string, Landing>(),
): Promise<Outcome> {
  function changesOf(link: Link): Change[] {
    const landing = landings.get(link.cardId);
    return landing
      ? [{ kind: "landed", landing, verdict: link.verdict }]
      : [{ kind: "released", why: describeOutcome(outcome) }, ...blame(attempt, link, outcome)];
  }
  const { cards, hinted } = await lease.write(async (tx) => {
    await markSettled(tx, attempt.id, outcome);
    const cards = await changeCards(tx, await getCards(tx, cardIdsOf(attempt)), ({ id }) =>
      attempt.links.filter(({ cardId }) => cardId === id).flatMap(changesOf),
    );
    // Read any later, a hint may be gone: a refresh that began before the landing clears it, and changes nothing.
    return { cards, hinted: await hintedSubjects(tx, context.repository.id) };
  });
  for (const card of cards) {
    const key = { repositoryId: card.repositoryId, subject: card.subject };
    const about = { attempt: attempt.id, card: card.subject, target: attempt.target, commit: card.landing?.commit };
    context.log.info({ ...about, outcome }, card.landing ? "Card landed" : "Card released");
    if (card.landing && card.request) context.meter?.cardLanded(Date.now() - card.request.at);
    // What happened meanwhile was left for now: a newer head, another target, someone's merge.
    if (card.request === null || card.heads.at(-1)?.commit !== card.head) await hintCard(context, key);
    else if (hinted.includes(card.subject)) context.jobs.wake({ kind: "refresh", ...key });
    context.jobs.wake(isLive(card) ? { kind: "preview", ...key } : { kind: "tidy", repositoryId: key.repositoryId });
    context.jobs.wake({ kind: "report", ...key });
  }
  context.jobs.wake({ kind: "finish", repositoryId: context.repository.id });
  return outcome;
}

function blame(attempt: Attempt, { head }: Link, outcome: Outcome): Change[] {
  if (!blamesEveryCard(attempt, outcome)) return [];
  switch (outcome.kind) {
    case "refused":
    case "tests-failed":
    case "tests-timed-out":
      return [{ kind: "refused", head, refusal: { ...outcome, way: attempt.way } }];
    case "failed":
      return [{ kind: "faulted", error: outcome.reason }];
    default:
      return [];
  }
}

import { describeOutcome } from "../../messages/events.js";
import { type Attempt, blamesEveryCard, cardIdsOf, type Link, type Outcome } from "../../model/attempt.js";
import type { Landing } from "../../model/card.js";
import type { CardChange } from "../../model/transition.js";
import { markSettled } from "../../store/attempts.js";
import { changeCards, getCards } from "../../store/cards.js";
import { announce } from "../../store/changes.js";
import { addHint, hintedSubjects } from "../../store/inbox.js";
import type { Turn } from "./turn.js";

/** Ends an attempt, and tells each of its cards. `landings` are by card. */
export async function settle(
  turn: Turn,
  attempt: Attempt,
  outcome: Outcome,
  landings = new Map<string, Landing>(),
): Promise<void> {
  const { repository, log, meter } = turn.context;
  function changesOf(link: Link): CardChange[] {
    const landing = landings.get(link.cardId);
    return landing
      ? [{ kind: "landed", landing, verdict: link.verdict }]
      : [{ kind: "released", why: describeOutcome(outcome) }, ...blame(attempt, link, outcome)];
  }
  const cards = await turn.lease.write(async (tx) => {
    await markSettled(tx, attempt.id, outcome);
    announce(tx, { kind: "attempt-settled", repositoryId: repository.id });
    const cards = await changeCards(tx, await getCards(tx, cardIdsOf(attempt)), ({ id }) =>
      attempt.links.filter(({ cardId }) => cardId === id).flatMap(changesOf),
    );
    // What happened during the attempt was left for now: a newer head, another target, someone's merge.
    const hinted = await hintedSubjects(tx, repository.id);
    for (const { subject, request, head, heads } of cards) {
      if (hinted.includes(subject) || request === null || heads.at(-1)?.commit !== head)
        await addHint(tx, { repositoryId: repository.id, subject });
    }
    return cards;
  });
  for (const { subject: card, landing, request } of cards) {
    const about = { attempt: attempt.id, card, target: attempt.target, commit: landing?.commit, outcome };
    log.info(about, landing ? "Card landed" : "Card released");
    if (landing && request) meter?.cardLanded(Date.now() - request.at);
  }
  turn.noteSettled(attempt, outcome);
}

function blame(attempt: Attempt, { head }: Link, outcome: Outcome): CardChange[] {
  if (!blamesEveryCard(attempt, outcome)) return [];
  switch (outcome.kind) {
    case "refused":
    case "tests-failed":
    case "tests-timed-out":
      return [{ kind: "refused", head, refusal: { ...outcome, method: attempt.method } }];
    case "failed":
      return [{ kind: "faulted", error: outcome.reason }];
    default:
      return [];
  }
}

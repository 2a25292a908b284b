import { describeFlake, describeOutcome } from "../../messages/events.js";
import { type Attempt, blamesEveryCard, cardIdsOf, endOf, type Link, type Outcome } from "../../model/attempt.js";
import type { Landing } from "../../model/card.js";
import { trainMeasuresOf } from "../../model/insights/measures.js";
import { flakesShownBy } from "../../model/plan/test-record.js";
import type { CardChange } from "../../model/transition.js";
import { dropLandedLinks, markSettled, openAttempts, pastAttempts } from "../../store/attempts.js";
import { changeCards, getCards } from "../../store/cards.js";
import { announce } from "../../store/changes.js";
import { addEvent } from "../../store/events.js";
import { addHint, hintedSubjects } from "../../store/inbox.js";
import { addMeasures } from "../../store/measures.js";
import type { Tx } from "../../store/store.js";
import type { Turn } from "./turn.js";

/** Ends an attempt, and tells each of its cards. `landings` are by card. */
export async function settle(
  turn: Turn,
  attempt: Attempt,
  outcome: Outcome,
  landings = new Map<string, Landing>(),
): Promise<void> {
  const { repository, log, meter } = turn.context;
  const cards = await turn.lease.write(async (tx) => {
    await markSettled(tx, attempt.id, outcome);
    announce(tx, { kind: "attempt-settled", repositoryId: repository.id });
    const others = attempt.method.test_merge ? await carryOnOtherRuns(tx, repository.id, attempt, outcome) : [];
    const live = (await getCards(tx, cardIdsOf(attempt))).filter(({ landing }) => landing === null);
    const cards = await changeCards(tx, live, ({ id, stage }): CardChange[] => {
      const [link, landing] = [attempt.links.find(({ cardId }) => cardId === id) as Link, landings.get(id)];
      if (landing) return [{ kind: "landed", landing, verdict: link.verdict }];
      const blamed = blame(attempt, link, outcome);
      if (!others.flatMap(cardIdsOf).includes(id))
        return [{ kind: "released", why: describeOutcome(outcome) }, ...blamed];
      return stage === "pushing" ? [{ kind: "staged", stage: "testing" }, ...blamed] : blamed;
    });
    await addMeasures(tx, repository.id, trainMeasuresOf(attempt, cards));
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

/** Answers with the attempts that are still open. */
async function carryOnOtherRuns(tx: Tx, repositoryId: string, attempt: Attempt, { kind }: Outcome): Promise<Attempt[]> {
  const others = await openAttempts(tx, repositoryId);
  if (kind === "landed") for (const other of others) await dropLandedLinks(tx, other, endOf(attempt));
  if (kind !== "landed" && kind !== "passed") return others;
  for (const check of flakesShownBy(attempt, await pastAttempts(tx, repositoryId, attempt.target))) {
    await addEvent(tx, { repositoryId, actor: null, kind: "flaked", why: describeFlake(check) });
    await addMeasures(tx, repositoryId, [{ kind: "flake", name: check.name }]);
  }
  return others;
}

function blame(attempt: Attempt, { head }: Link, outcome: Outcome): CardChange[] {
  if (!blamesEveryCard(attempt, outcome)) return [];
  switch (outcome.kind) {
    case "refused":
    case "tests-timed-out":
      return [{ kind: "refused", head, refusal: { ...outcome, method: attempt.method } }];
    case "failed":
      return [{ kind: "faulted", error: outcome.reason }];
    default:
      return [];
  }
}

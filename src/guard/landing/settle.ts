import { describeOutcome } from "../../messages/events.js";
import { type Attempt, blamesEveryCard, type Link, type Outcome } from "../../model/attempt.js";
import type { Card, Landing } from "../../model/card.js";
import type { Change } from "../../model/transition.js";
import { markSettled } from "../../store/attempts.js";
import { changeCard } from "../../store/cards.js";
import { hintToken } from "../../store/inbox.js";
import { hintCard } from "../hints.js";
import type { Turn } from "./turn.js";

/** Ends an attempt, and tells each of its cards. `landings` are by card. */
export async function settle(
  { site, lease }: Turn,
  attempt: Attempt,
  outcome: Outcome,
  landings = new Map<string, Landing>(),
): Promise<Outcome> {
  const cards = await lease.write(async (tx) => {
    await markSettled(tx, attempt.id, outcome);
    const changed: Card[] = [];
    for (const link of attempt.links) {
      const landing = landings.get(link.cardId);
      const changes: Change[] = landing
        ? [{ kind: "landed", landing, verdict: link.verdict }]
        : [{ kind: "released", why: describeOutcome(outcome) }, ...blame(attempt, link, outcome)];
      changed.push(await changeCard(tx, link.cardId, ...changes));
    }
    return changed;
  });
  for (const card of cards) {
    const key = { repositoryId: card.repositoryId, subject: card.subject };
    const about = { attempt: attempt.id, card: card.subject, target: attempt.target, commit: card.landing?.commit };
    site.log.info({ ...about, outcome }, card.landing ? "Card landed" : "Card released");
    if (card.landing && card.request) site.meter?.cardLanded(Date.now() - card.request.at);
    // What happened meanwhile was left for now: a newer head, another target, someone's merge.
    if (card.request === null || card.heads.at(-1)?.commit !== card.head) await hintCard(site, key);
    else if (await hintToken(site.store.db, key)) site.jobs.wake({ kind: "refresh", ...key });
    site.jobs.wake({ kind: "preview", ...key });
    site.jobs.wake({ kind: "report", ...key });
  }
  site.jobs.wake({ kind: "finish", repositoryId: site.repository.id });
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

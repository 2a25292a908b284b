import { commitsOn } from "../../git/history.js";
import type { PushResult } from "../../git/push.js";
import { describeOutcome } from "../../messages/events.js";
import { type Attempt, endOf, type Link, type Outcome } from "../../model/attempt.js";
import type { Card } from "../../model/card.js";
import { errorText } from "../../model/redact.js";
import type { Change } from "../../model/transition.js";
import { markSettled } from "../../store/attempts.js";
import { changeCard } from "../../store/cards.js";
import { hintToken } from "../../store/inbox.js";
import { addFormerTip } from "../../store/targets.js";
import { hintCard } from "../hints.js";
import { fetchTip } from "../targets.js";
import { confirm } from "./confirm.js";
import type { Turn } from "./turn.js";

/** Takes an attempt from its stored stage to `settled`. One that is found at `pushing` is verified, never pushed. */
export async function advanceAttempt(turn: Turn, attempt: Attempt): Promise<Outcome> {
  const { site } = turn;
  const swap = { branch: attempt.target, from: attempt.tip, to: endOf(attempt) };
  let push: PushResult | undefined;
  if (attempt.stage === "built") {
    if (!(await confirm(turn, attempt))) return settle(turn, attempt, { kind: "withdrawn" }, new Set());
    push = await site.host
      .advance(site.clone.dir, swap)
      .catch((error: unknown): PushResult => ({ kind: "failed", reason: errorText(error) }));
  }

  // Whatever the push seemed to say, only the remote's own history makes a card done.
  const tip = await fetchTip(site, attempt.target, swap);
  const landed = await linksOn(turn, tip, attempt);
  if (push?.kind === "accepted" && !landed.has(endOf(attempt))) {
    // It was on the target, and someone has already taken it off. Landing it again would undo that.
    await addFormerTip(site.store.db, { repositoryId: site.repository.id, name: attempt.target }, endOf(attempt));
  }
  return settle(turn, attempt, outcomeOf(attempt, push, tip, landed), landed);
}

async function linksOn({ site }: Turn, tip: string | null, attempt: Attempt): Promise<Set<string>> {
  const commits = attempt.links.map((link) => link.commit);
  if (tip === endOf(attempt)) return new Set(commits);
  return tip === null ? new Set() : commitsOn(site.clone.dir, tip, commits);
}

function outcomeOf(attempt: Attempt, push: PushResult | undefined, tip: string | null, landed: Set<string>): Outcome {
  if (landed.has(endOf(attempt))) return { kind: "landed" };
  if (push === undefined) return { kind: "interrupted" };
  if (tip !== attempt.tip) return { kind: "raced" };
  return push.kind === "accepted"
    ? { kind: "failed", reason: "The remote accepted the push, but does not have it." }
    : push;
}

async function settle(turn: Turn, attempt: Attempt, outcome: Outcome, landed: Set<string>): Promise<Outcome> {
  const { site, lease } = turn;
  const cards = await lease.write(async (tx) => {
    await markSettled(tx, attempt.id, outcome);
    const changed: Card[] = [];
    for (const link of attempt.links) {
      const changes = landed.has(link.commit)
        ? [landing(link, attempt.target)]
        : setback(link, outcome, turn.isIndivisible(attempt));
      changed.push(await changeCard(tx, link.cardId, ...changes));
    }
    return changed;
  });
  site.log.info(
    { attempt: attempt.id, target: attempt.target, pulls: cards.map((card) => card.pull), ...outcome },
    "Attempt settled",
  );

  for (const card of cards) {
    const key = { repositoryId: card.repositoryId, subject: card.subject };
    // What happened meanwhile was left for now: a newer head, another target, someone's merge.
    if (card.request === null || card.heads.at(-1)?.commit !== card.head) await hintCard(site, key);
    else if (await hintToken(site.store.db, key)) site.jobs.wake({ kind: "refresh", ...key });
    site.jobs.wake({ kind: "preview", ...key });
    site.jobs.wake({ kind: "report", ...key });
  }
  return outcome;
}

function landing({ commit, head, verdict }: Link, target: string): Change {
  return { kind: "landed", landing: { commit, head, target, squashed: false, byGuard: true }, verdict };
}

function setback({ head }: Link, outcome: Outcome, isCulprit: boolean): Change[] {
  const released: Change = { kind: "released", why: describeOutcome(outcome) };
  if (outcome.kind === "refused" && isCulprit) return [released, { kind: "refused", head, reason: outcome.reason }];
  if (outcome.kind === "failed" && isCulprit) return [released, { kind: "faulted", error: outcome.reason }];
  return [released];
}

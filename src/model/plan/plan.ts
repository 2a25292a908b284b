// The one place that chooses what the holder of the lease does next.
import { isDeepStrictEqual } from "node:util";
import { type Attempt, blamesEveryCard, endOf, type Link, type Outcome, type PastAttempt } from "../attempt.js";
import { byTurn, type Card, landingTermsOf, mayLand, verdictOn } from "../card.js";
import { isSameMethod, methodOf } from "../landing-method.js";
import { landingGroups } from "../lineage.js";
import { verdictPartOf } from "../settings.js";
import { isBlockedByOverlap, orderWaitOf } from "../waits.js";
import { LONGEST_CHAIN, type OpenAttempt, type Queue, type Step } from "./queue.js";
import { planTrain } from "./train.js";

/** The longer a chain takes to build, the likelier it is that the target moves meanwhile. */
const BUILD_BUDGET_MS = 10_000;

/** Recovery needs no case of its own: an attempt that a dead process left open is planned for like any other. */
export function plan(queue: Queue, now: number): Step[] {
  const { attempts, settings, history, landsSingly } = queue;
  // It may be hours old, so it is never pushed again. A new one sees the holds and rewinds that have come since.
  const pushing = attempts.find(({ stage }) => stage === "pushing");
  if (pushing) return [{ kind: "verify", attempt: pushing }];

  const ended = attempts.flatMap((attempt): Step[] => {
    const outcome = endOfAttempt(attempt, queue, now);
    return outcome ? [{ kind: "drop", attempt, outcome }] : [];
  });
  if (ended.length > 0) return ended;

  const { steps, groups } = sortOut(queue);
  if (steps.length > 0) return steps;
  const limit = landsSingly ? 1 : chainLimit(history, groups.flat());
  if (settings.test_merge) return planTrain(queue, groups, limit, now);
  if (attempts[0]) return [{ kind: "push", attempt: attempts[0] }];
  if (groups.length > 0) return [{ kind: "build", groups, limit, budgetMs: BUILD_BUDGET_MS }];
  return [{ kind: "wait" }];
}

/** The cards that may land now: priority first, then the oldest request, but each after those that rely on it. */
export function inLine(cards: Card[]): Card[] {
  const free = cards.filter(isFree).sort(byTurn);
  const dependents = new Map(
    free.map(({ subject, overlapping }) => [subject, overlapping.dependents.flatMap((other) => other.subject ?? [])]),
  );
  return grouped(free, dependents).flat();
}

/** Whether the card is still what the attempt judged, and is still free to land. */
export function stillStands(card: Card | undefined, { head, terms }: Link, { target }: Attempt): boolean {
  return card !== undefined && mayLand(card, head, target) && landingTermsOf(card) === terms;
}

function isFree(card: Card): boolean {
  const isBlocked = verdictOn(card)?.outcome === "blocked" || isBlockedByOverlap(card);
  return mayLand(card, card.head, card.target) && !isBlocked && !orderWaitOf(card);
}

/** Why the attempt is over, if it is. */
function endOfAttempt(attempt: OpenAttempt, { settings, attempts, history }: Queue, now: number): Outcome | undefined {
  const { links, cards, method, judgedUnder, testedSince, ci } = attempt;
  if (attempt.isLost) return { kind: "interrupted" };
  const isUnderSameSettings = isSameMethod(settings, method) && isDeepStrictEqual(verdictPartOf(settings), judgedUnder);
  if (!isUnderSameSettings || !links.every((link, index) => stillStands(cards[index], link, attempt)))
    return { kind: "withdrawn" };
  if (testedSince === null) return attempt.isUnconfirmed ? { kind: "withdrawn" } : undefined;

  const commit = endOf(attempt);
  if (ci?.kind === "failed") return { kind: "tests-failed", commit, checks: ci.checks };
  // One bad reply from the host is not worth a run of CI, so that waits until the deadline too.
  const minutes = settings.checks.timeout_minutes;
  if (now < testedSince + minutes * 60_000) return undefined;
  if (ci?.kind === "pending") {
    // Where CI is at work on other runs, it is set up, and this one counts as red like a run that hangs.
    const hasStarted =
      attempts.some((run) => run.ci?.kind === "pending" && run.ci.hasStarted) ||
      history.some(({ testedUntil }) => (testedUntil ?? 0) > testedSince);
    return { kind: "tests-timed-out", commit, minutes, pending: ci.names, hasStarted };
  }
  if (ci?.kind === "unreadable") return { kind: "failed", reason: ci.reason };
  return attempt.isUnconfirmed ? { kind: "withdrawn" } : undefined;
}

/** The groups that can land, parents first, and a step for each waiting card that cannot. */
function sortOut({ settings, waiting, parents }: Queue): { steps: Step[]; groups: Card[][] } {
  const steps: Step[] = [];
  const cards: Card[] = [];
  for (const { card, landing, lostParent } of waiting) {
    if (landing) steps.push({ kind: "record", card, landing });
    else if (lostParent) steps.push({ kind: "withdraw", card, lostParent });
    else cards.push(card);
  }
  const groups = grouped(cards, parents);
  // The host merges one pull request at a time.
  for (const group of groups.filter(({ length }) => length > 1 && settings.land_via === "api")) {
    for (const card of group) {
      const pulls = group.flatMap((other) => (other === card ? [] : (other.pull ?? [])));
      steps.push({ kind: "block", card, refusal: { kind: "entangled", pulls, method: methodOf(settings) } });
    }
  }
  return { steps, groups };
}

/**
 * After a push has failed, the next chain is half of its cards that are still waiting, so a culprit ends up alone.
 * After a lost race it is half as long, since a shorter chain is built sooner. The search keeps no state of its own.
 */
function chainLimit(history: PastAttempt[], cards: Card[]): number {
  for (const attempt of history) {
    const { outcome, links, method } = attempt;
    const isRace = outcome.kind === "raced" && !method.test_merge;
    if (!isRace && outcome.kind !== "refused" && outcome.kind !== "failed") continue;
    if (outcome.kind === "refused" && blamesEveryCard(attempt, outcome)) break;
    const left = links.filter((link) => cards.some(({ id, head }) => id === link.cardId && head === link.head));
    if (left.length > 0) return Math.ceil((isRace ? links : left).length / 2);
  }
  return LONGEST_CHAIN;
}

/** The cards in their order, except that each comes after those that `after` names for it. */
function grouped(cards: Card[], after: ReadonlyMap<string, string[]>): Card[][] {
  const bySubject = new Map(cards.map((card) => [card.subject, card]));
  return landingGroups([...bySubject.keys()], after).map((group) =>
    group.flatMap((subject) => bySubject.get(subject) ?? []),
  );
}

// The one place that chooses what the holder of the lease does next.
import { type Attempt, blamesEveryCard, endOf, type Link, type Outcome, type PastAttempt } from "./attempt.js";
import { byTurn, type Card, isReady, type Landing, mayLand } from "./card.js";
import { termsOf } from "./declarations/on-card.js";
import type { Check } from "./facts.js";
import { methodOf } from "./landing-method.js";
import { landingGroups } from "./lineage.js";
import type { CardName } from "./notice.js";
import type { Refusal } from "./refusal.js";
import type { Settings } from "./settings.js";
import { isBlockedByOverlap, orderWaitOf } from "./waits.js";

export const LONGEST_CHAIN = 64;
/** The longer a chain takes to build, the likelier it is that the target moves meanwhile. */
const BUILD_BUDGET_MS = 10_000;
/** Beside a run of CI, building costs next to nothing. */
const TESTED_BUILD_BUDGET_MS = 60_000;

/** All that is known of one target and the cards on their way to it. */
export interface Queue {
  tip: string | null;
  settings: Settings;
  attempts: OpenAttempt[];
  /** In the order of `inLine`. They are read only while no attempt is open. */
  waiting: WaitingCard[];
  /** By subject: the open cards whose commits each one holds. */
  parents: ReadonlyMap<string, string[]>;
  /** The last attempts that were settled, newest first. */
  history: PastAttempt[];
  /** Whether the branch rules let in only one card at a time. */
  landsSingly: boolean;
}

export interface OpenAttempt extends Attempt {
  cards: Card[];
  /** Its commits were never pushed, and this clone does not have them. */
  isLost: boolean;
  /** An error has kept one of its cards from being read. */
  isUnconfirmed: boolean;
  ci?: TestResult;
}

/** What CI says of the end of a chain. */
export type TestResult =
  | { kind: "passed" }
  | { kind: "failed"; checks: Pick<Check, "name" | "url">[] }
  | { kind: "pending"; names: string[]; hasStarted: boolean }
  | { kind: "unreadable"; reason: string };

export interface WaitingCard {
  card: Card;
  /** It turns out to be on the target already. */
  landing?: Landing;
  /** A card that it was to follow, and that has left without landing. */
  lostParent?: CardName;
}

export type Step =
  /** Merge the groups in this order, each whole or not at all, until `limit` cards are clear or the time is up. */
  | { kind: "build"; groups: Card[][]; limit: number; budgetMs: number }
  /** Hand the chain to CI; move the target to its end; or find out what became of a push that was begun. */
  | { kind: "test" | "push" | "verify"; attempt: OpenAttempt }
  | { kind: "drop"; attempt: OpenAttempt; outcome: Outcome }
  | { kind: "record"; card: Card; landing: Landing }
  | { kind: "withdraw"; card: Card; lostParent: CardName }
  | { kind: "block"; card: Card; refusal: Refusal }
  /** Nothing more can be done for this target before there is news, or before `until`. */
  | { kind: "wait"; until?: number };

/** Recovery needs no case of its own: an attempt that a dead process left open is planned for like any other. */
export function plan(queue: Queue, now: number): Step[] {
  const [attempt] = queue.attempts;
  return attempt ? [advance(attempt, queue, now)] : start(queue);
}

/** The cards that may land now: priority first, then the oldest request, but each after those that rely on it. */
export function inLine(cards: Card[]): Card[] {
  const free = cards.filter((card) => isReady(card) && !orderWaitOf(card) && !isBlockedByOverlap(card)).sort(byTurn);
  const dependents = new Map(
    free.map(({ subject, overlapping }) => [subject, overlapping.dependents.flatMap((other) => other.subject ?? [])]),
  );
  return grouped(free, dependents).flat();
}

/** Whether the card is still what the attempt judged, and is still free to land. */
export function stillStands(card: Card | undefined, { head, terms }: Link, { target }: Attempt): boolean {
  return card !== undefined && mayLand(card, head, target) && termsOf(card.declarations) === terms;
}

function advance(attempt: OpenAttempt, { tip, settings }: Queue, now: number): Step {
  const { stage, links, cards, testedSince, ci } = attempt;
  const drop = (outcome: Outcome): Step => ({ kind: "drop", attempt, outcome });
  // It may be hours old. A new attempt sees the holds, settings and rewinds that have come since.
  if (stage === "pushing") return { kind: "verify", attempt };
  if (attempt.isLost) return drop({ kind: "interrupted" });
  if (!links.every((link, index) => stillStands(cards[index], link, attempt))) return drop({ kind: "withdrawn" });
  if (attempt.isUnconfirmed && testedSince === null) return drop({ kind: "withdrawn" });
  if (!attempt.method.test_merge) return { kind: "push", attempt };
  if (tip !== attempt.tip) return drop({ kind: "raced" });
  if (testedSince === null || !ci) return { kind: "test", attempt };

  const commit = endOf(attempt);
  if (ci.kind === "failed") return drop({ kind: "tests-failed", commit, checks: ci.checks });
  if (ci.kind === "passed" && !attempt.isUnconfirmed) return { kind: "push", attempt };
  // One bad reply from the host is not worth a run of CI, so that waits too.
  const minutes = settings.checks.timeout_minutes;
  const until = testedSince + minutes * 60_000;
  if (now < until) return { kind: "wait", until };
  if (ci.kind === "pending")
    return drop({ kind: "tests-timed-out", commit, minutes, pending: ci.names, hasStarted: ci.hasStarted });
  return drop(ci.kind === "unreadable" ? { kind: "failed", reason: ci.reason } : { kind: "withdrawn" });
}

function start({ settings, waiting, parents, history, landsSingly }: Queue): Step[] {
  const steps: Step[] = [];
  const cards: Card[] = [];
  for (const { card, landing, lostParent } of waiting) {
    if (landing) steps.push({ kind: "record", card, landing });
    else if (lostParent) steps.push({ kind: "withdraw", card, lostParent });
    else cards.push(card);
  }

  const groups: Card[][] = [];
  for (const group of grouped(cards, parents)) {
    // The host merges one pull request at a time.
    if (group.length > 1 && settings.land_via === "api") steps.push(...blockEntangled(group, settings));
    else groups.push(group);
  }
  if (groups.length === 0) return [...steps, { kind: "wait" }];
  const limit = landsSingly ? 1 : chainLimit(history, cards);
  return [
    ...steps,
    { kind: "build", groups, limit, budgetMs: settings.test_merge ? TESTED_BUILD_BUDGET_MS : BUILD_BUDGET_MS },
  ];
}

function blockEntangled(group: Card[], settings: Settings): Step[] {
  return group.map((card) => {
    const pulls = group.flatMap((other) => (other === card ? [] : (other.pull ?? [])));
    return { kind: "block", card, refusal: { kind: "entangled", pulls, method: methodOf(settings) } };
  });
}

/**
 * After a failure, the next chain is half of that attempt's cards that are still waiting, so a culprit ends up alone.
 * After a lost race it is half as long, since a shorter chain is built sooner. The search keeps no state of its own.
 */
function chainLimit(history: PastAttempt[], cards: Card[]): number {
  for (const attempt of history) {
    const { outcome, links, method } = attempt;
    const left = links.filter((link) => cards.some(({ id, head }) => id === link.cardId && head === link.head));
    if (outcome.kind === "refused" || outcome.kind === "tests-failed" || outcome.kind === "tests-timed-out") {
      if (blamesEveryCard(attempt, outcome)) break;
      if (left.length > 0) return Math.ceil(left.length / 2);
    }
    if (outcome.kind === "failed" && left.length > 0) return Math.ceil(left.length / 2);
    if (outcome.kind === "raced" && left.length > 0 && !method.test_merge) return Math.ceil(links.length / 2);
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

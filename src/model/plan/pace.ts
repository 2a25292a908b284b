// When another run of CI is worth starting. The figures here were chosen with `npm run bench -- train`.
import type { Attempt, PastAttempt } from "../attempt.js";

/** Up to the first of these loads, in cards for each run's time, no card waits for company. From the second, all do. */
const LOAD = { quiet: 1.5, busy: 2.5 };
/** The same by a card's chance of being bad. Where many are, a shared run saves little. */
const RISK = { high: 0.15, low: 0.09 };
/** The load is measured over the time of this many runs. */
const WINDOW = 10;
/** In cards: the most that a run on a busy queue costs, each further cut, and a run that helps to find a culprit. */
const BUSY_COST = 2.3;
const CUT_COST = 0.5;
const SEARCH_COST = 0.05;
/** As shares of a run's time: how close two starts are that count as together, and how long one waits for the other. */
const TOGETHER = 0.1;
const LULL = 0.15;

interface Prospect {
  /** How many runs may start. */
  free: number;
  /** How many cards the next run would have ahead of its own, and the chance that the first of its own is bad. */
  ahead: number;
  risk: number;
  isSearching: boolean;
  isUrgent: boolean;
}

/** The price of each free run, in cards. On a busy queue the next card is near, so a run waits until several share it. */
export function runCosts(prospect: Prospect, history: PastAttempt[], now: number): number[] {
  const { free, ahead, risk, isSearching, isUrgent } = prospect;
  const patience = ramp(loadOf(history, now), LOAD.quiet, LOAD.busy) * ramp(risk, RISK.high, RISK.low);
  const first = isSearching ? SEARCH_COST : patience * Math.min(BUSY_COST, ahead);
  return [isUrgent ? 0 : first, ...Array<number>(Math.max(0, free - 1)).fill(isSearching ? SEARCH_COST : CUT_COST)];
}

/** Runs that began together end together, and each result changes what to test next. So the first waits for the rest. */
export function lullUntil(attempts: Attempt[], history: PastAttempt[], now: number): number | undefined {
  const [last] = finishedRuns(history);
  if (!last) return undefined;
  const took = last.until - last.since;
  const isAnyDue = attempts.some(({ testedSince }) => Math.abs((testedSince ?? now) - last.since) < TOGETHER * took);
  const until = last.until + LULL * took;
  return isAnyDue && now < until ? until : undefined;
}

/** The median of the last runs. */
export function usualRunMs(history: PastAttempt[]): number | undefined {
  const lengths = finishedRuns(history).map(({ since, until }) => until - since);
  const recent = lengths.slice(0, 2 * WINDOW).sort((a, b) => a - b);
  return recent[recent.length >> 1];
}

/** How many cards have lately come in the time of one run. */
function loadOf(history: PastAttempt[], now: number): number {
  const since = now - WINDOW * (usualRunMs(history) ?? 0);
  const recent = history.filter(({ testedUntil }) => testedUntil !== null && testedUntil > since);
  return new Set(recent.flatMap(({ links }) => links.map(({ cardId }) => cardId))).size / WINDOW;
}

/** The last to end comes first. */
function finishedRuns(history: PastAttempt[]): { since: number; until: number }[] {
  return history
    .flatMap(({ testedSince: since, testedUntil: until }) => (since === null || until === null ? [] : { since, until }))
    .sort((a, b) => b.until - a.until);
}

/** 0 at `from`, 1 at `to`, and level beyond them. */
function ramp(value: number, from: number, to: number): number {
  return Math.min(1, Math.max(0, (value - from) / (to - from)));
}

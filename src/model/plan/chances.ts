// The chance that a run of CI passes with given cards, from the repository's recent rate, their warnings and each result.
import type { PastLink } from "../attempt.js";
import { type Card, verdictOn } from "../card.js";
import { keyOf, type TestRecord } from "./test-record.js";

/** How often a sound tree is taken to fail. */
const FLAKE_RATE = 0.03;
/** A repository starts as if one of this many cards had been bad. */
const USUAL_CARDS_PER_BAD = 20;
/** A card that has passed may still fail beside others. */
const AFTER_A_PASS = 0.1;
const MOST_WARNINGS = 3;
/** Each doubles the work, so older red runs are left out beyond this. */
const MOST_SETS = 10;

/** Cards that were in the same red runs. Nothing but their priors tells them apart. */
interface CardSet {
  keys: Set<string>;
  /** The prior chance that all of them are good. */
  allGood: number;
}

/**
 * Red runs overlap, and one bad card can explain them all. So this weighs every combination of sets that may hold a bad
 * card, by Bayes' rule. A combination is a bit mask over `sets`.
 */
export function passChances(record: TestRecord, waiting: Card[]): (cards: Card[]) => number {
  const priorOf = priors(record, waiting);
  const allGood = (keys: string[]): number => keys.reduce((chance, key) => chance * (1 - priorOf(key)), 1);
  const runs = [...new Set(waiting.flatMap((card) => record.redRunsWith(card)))];
  // A card that has since been blocked explains these too, by the runs that it failed alone.
  const held = new Set(runs.flatMap(({ links }) => links.map(keyOf)));
  const relevant = record.redRuns
    .filter((run) => record.stateOfBase(run) !== "red" && run.links.some((link) => held.has(keyOf(link))))
    .map(({ links }) => links);
  while (setsOf(relevant).length > MOST_SETS) relevant.pop();

  const sets = setsOf(relevant).map((keys): CardSet => ({ keys: new Set(keys), allGood: allGood(keys) }));
  const masks = relevant.map((links) =>
    sets.reduce((mask, { keys }, bit) => (links.some((link) => keys.has(keyOf(link))) ? mask | (1 << bit) : mask), 0),
  );
  const weights = Array.from({ length: 2 ** sets.length }, (_, bad) => {
    const prior = sets.reduce((chance, set, bit) => chance * (bad & (1 << bit) ? 1 - set.allGood : set.allGood), 1);
    return prior * FLAKE_RATE ** masks.filter((mask) => (mask & bad) === 0).length;
  });
  const total = weights.reduce((sum, weight) => sum + weight);
  const likely = [...weights.entries()].filter(([, weight]) => weight > total / 10_000);

  return (cards) => {
    const keys = cards.map(keyOf);
    // For each set: the chance that its bad card, if it has one, is not among these.
    const missed = sets.map(
      (set) => (allGood(keys.filter((key) => set.keys.has(key))) - set.allGood) / (1 - set.allGood),
    );
    const chanceGiven = (bad: number): number =>
      missed.reduce((chance, miss, bit) => (bad & (1 << bit) ? chance * miss : chance), 1);
    const others = allGood(keys.filter((key) => !sets.some((set) => set.keys.has(key))));
    return (others * likely.reduce((sum, [bad, weight]) => sum + weight * chanceGiven(bad), 0)) / total;
  };
}

/** By card: its chance of being bad, before any red run is counted. */
function priors({ redRuns, passes }: TestRecord, waiting: Card[]): (key: string) => number {
  const failedAlone = redRuns.filter(({ isAlone }) => isAlone).flatMap(({ links }) => links.map(keyOf));
  const bad = new Set(failedAlone.filter((key) => !passes.has(key))).size;
  const rate = (bad + 1) / (bad + passes.size + USUAL_CARDS_PER_BAD);
  const warnings = new Map(waiting.map((card) => [keyOf(card), warningsOn(card)]));
  return (key) => Math.min(0.5, rate * (1 + (warnings.get(key) ?? 0))) * (passes.has(key) ? AFTER_A_PASS : 1);
}

function warningsOn(card: Card): number {
  const { findings = [], resolved = [] } = verdictOn(card) ?? {};
  return Math.min(MOST_WARNINGS, findings.length + Math.sign(resolved.length));
}

function setsOf(runs: PastLink[][]): string[][] {
  const runsByKey = new Map<string, string>();
  for (const [index, links] of runs.entries())
    for (const key of links.map(keyOf)) runsByKey.set(key, `${runsByKey.get(key) ?? ""} ${index}`);
  const sets = new Map<string, string[]>();
  for (const [key, inRuns] of runsByKey) sets.set(inRuns, [...(sets.get(inRuns) ?? []), key]);
  return [...sets.values()];
}

// `plan` under `test_merge`. Several prefixes of one chain are tested at once, and suspects are tested alone beside it.
import { isDeepStrictEqual } from "node:util";
import { endOf, type Outcome } from "../attempt.js";
import type { Card } from "../card.js";
import { methodOf } from "../landing-method.js";
import { passChances } from "./chances.js";
import { firstCut } from "./cuts.js";
import { lullUntil, runCosts } from "./pace.js";
import type { BuildStep, OpenAttempt, Queue, Step } from "./queue.js";
import { type RedRun, TestRecord } from "./test-record.js";

/** A card from a red run is in doubt, or a suspect, once its chance of being bad is above these. */
const IN_DOUBT = 0.1;
const SUSPECT = 0.4;
/** A run behind a red one goes on, in case that one has flaked, if it has this chance and is this far along. */
const LEAST_CHANCE = 0.05;
const LEAST_PROGRESS = 0.6;
/** So many cards may go ahead of those that are in doubt. */
const MOST_OVERTAKING = 8;
/** On a red target. The runs of more cards would not fit in the history, and would be repeated. */
const MOST_TRIED_ON_RED = 32;
/** Beside a run of CI, building costs next to nothing. */
const BUILD_BUDGET_MS = 60_000;

export interface Train extends Queue {
  groups: Card[][];
  record: TestRecord;
  passChance(cards: Card[]): number;
  suspects: Card[][];
  /** The runs that test one suspect each. */
  solos: OpenAttempt[];
  /** The longest other run on the tip that has no red run among its prefixes. New cards are merged onto it. */
  lead: OpenAttempt | undefined;
}

/** `groups` are the waiting cards, and `limit` is the most that one push may carry. */
export function planTrain(queue: Queue, groups: Card[][], limit: number, now: number): Step[] {
  const train = trainOf(queue, groups);
  for (const stepsOf of [dropRuns, advanceRuns, tellOfTarget, blockCulprits]) {
    const steps = stepsOf(train);
    if (steps.length > 0) return steps;
  }
  const { attempts, history, settings } = queue;
  const timeoutMs = settings.checks.timeout_minutes * 60_000;
  const lull = lullUntil(attempts, history, now);
  const mayStart = attempts.length < settings.checks.parallel_runs && lull === undefined;
  const start = mayStart && (testTarget(train, now - timeoutMs) ?? nextRun(train, limit, now));
  const deadlines = attempts.map(({ testedSince }) => (testedSince ?? now) + timeoutMs);
  return [start || { kind: "wait", until: lull ?? deadlines[0] }];
}

export function trainOf(queue: Queue, groups: Card[][]): Train {
  const record = new TestRecord(queue);
  const passChance = passChances(record, groups.flat());
  const suspects = groups.filter((group) => {
    const red = group.flatMap((card) => record.redRunsAgainst(card));
    // A card that passes alone may fail beside another. It stays in the chain, so that the other can land first.
    const isLikely = () => !group.some((card) => record.hasPassed(card)) && 1 - passChance(group) > SUSPECT;
    const mayLeave = standsAlone(group) && !followsAny(group, groups.flat());
    return red.length > 0 && mayLeave && (red.some(({ isAlone }) => isAlone) || isLikely());
  });
  const solos = queue.attempts.filter((run) => run.isIndivisible && holds(run, suspects.flat()));
  const mayLead = (run: OpenAttempt): boolean =>
    run.tip === queue.tip && !record.redRuns.some(({ failure }) => isBuiltOn(run, failure.commit));
  const lead = longest(queue.attempts.filter((run) => run.links.length > 0 && mayLead(run) && !solos.includes(run)));
  return { ...queue, groups, record, passChance, suspects, solos, lead };
}

/** The runs whose result can no longer matter, and those that were only there for their result. */
function dropRuns({ attempts, tip, bases, solos, lead, record, passChance }: Train): Step[] {
  const isWorthFinishing = (run: OpenAttempt, { since, until }: RedRun): boolean =>
    until - (run.testedSince ?? until) >= LEAST_PROGRESS * (until - since) && passChance(run.cards) >= LEAST_CHANCE;

  function outcomeOf(run: OpenAttempt): Outcome | undefined {
    const isBareTip = run.links.length === 0;
    if (run.ci?.kind === "passed") {
      // Landing a suspect that has passed would restart all the other runs, so it joins them instead.
      const wouldRestart = solos.includes(run) && lead !== undefined && !isBuiltOn(lead, endOf(run));
      return run.tip !== tip || isBareTip || wouldRestart ? { kind: "passed" } : undefined;
    }
    if (solos.includes(run)) return undefined;
    if (run.tip !== tip) return { kind: "raced" };
    const red = record.redRuns.find(({ failure }) => isBuiltOn(run, failure.commit));
    const isNeedless = isBareTip ? !bases.has(run.tip) : red && !isWorthFinishing(run, red);
    return isNeedless ? { kind: "superseded" } : undefined;
  }
  return attempts.flatMap((attempt): Step[] => {
    const outcome = outcomeOf(attempt);
    return outcome ? [{ kind: "drop", attempt, outcome }] : [];
  });
}

/** The longest green run lands, whatever shorter ones have said. */
function advanceRuns({ attempts }: Train): Step[] {
  const green = longest(attempts.filter(({ ci, isUnconfirmed }) => ci?.kind === "passed" && !isUnconfirmed));
  if (green) return [{ kind: "push", attempt: green }];
  const built = attempts.find(({ testedSince }) => testedSince === null);
  return built ? [{ kind: "test", attempt: built }] : [];
}

function blockCulprits({ settings, groups, record }: Train): Step[] {
  return groups.flat().flatMap((card): Step[] => {
    const failure = record.repeatedFailureOf(card);
    return failure ? [{ kind: "block", card, refusal: { ...failure, method: methodOf(settings) } }] : [];
  });
}

function tellOfTarget({ tip, bases, groups, record }: Train): Step[] {
  if (bases.get(tip ?? "")?.kind === "unreadable") return [];
  const redTarget = record.redTarget(tip);
  const untold = groups.flat().filter((card) => !isDeepStrictEqual(card.redTarget, redTarget));
  return untold.map((card) => ({ kind: "tell", card, redTarget }));
}

/** After a red run on a tip of which CI has said nothing. Where CI is at work on the tip, it has until the timeout. */
function testTarget({ tip, bases, attempts, record }: Train, overdueBefore: number): Step | undefined {
  const result = tip === null ? undefined : bases.get(tip);
  if (result?.kind !== "pending" || attempts.some(({ links }) => links.length === 0)) return undefined;
  const unexplained = record.redRuns.filter((run) => run.base === tip && record.stateOfBase(run) === "unknown");
  const isDue = unexplained.some(({ until }) => !result.hasStarted || until < overdueBefore);
  return isDue ? { kind: "test-target" } : undefined;
}

function nextRun(train: Train, limit: number, now: number): BuildStep | undefined {
  const { attempts, tip, groups, record, suspects } = train;
  const isIdle = (group: Card[]): boolean => !attempts.some((run) => run.isIndivisible && holds(run, group));
  const failuresOnTip = ([card]: Card[]): number =>
    (card ? record.redRunsWith(card) : []).filter(({ isAlone, base }) => isAlone && base === tip).length;
  const alone = (group: Card[] | undefined): BuildStep | undefined =>
    group && { kind: "build", groups: [group], limit: 1, budgetMs: BUILD_BUDGET_MS };

  if (record.redTarget(tip)) {
    // Any card may be the one that mends the target, and most likely it is the newest.
    const hopes = [...groups.filter(hasPriority), ...groups.slice(-MOST_TRIED_ON_RED).reverse()];
    const mayTry = (group: Card[]): boolean => failuresOnTip(group) < (hasPriority(group) ? 2 : 1);
    return alone(hopes.find((group) => standsAlone(group) && isIdle(group) && mayTry(group)));
  }
  // After two failures, all that is left to learn is whether the tip is red itself.
  return alone(suspects.find((group) => isIdle(group) && failuresOnTip(group) < 2)) ?? nextPrefix(train, limit, now);
}

function nextPrefix(train: Train, limit: number, now: number): BuildStep | undefined {
  const { attempts, settings, history, solos, lead, passChance } = train;
  // A longer run would hold the card that could not be read, and be withdrawn at once.
  if (lead?.isUnconfirmed) return undefined;
  const { groups, isSearching } = nextInChain(train);
  const ahead = lead?.cards ?? [];
  const cards = groups.flat().slice(0, Math.max(0, limit - ahead.length));
  const chances = cards.map((_, index) => passChance([...ahead, ...cards.slice(0, index + 1)]));
  // The other runs are behind a red one, and their places are about to be free.
  const lasting = attempts.filter((run) => solos.includes(run) || (lead && isBuiltOn(lead, endOf(run))));
  const free = settings.checks.parallel_runs - lasting.length;
  const isUrgent = !lead || cards[0]?.hasPriority === true;
  const risk = 1 - passChance(cards.slice(0, 1));
  const cut = firstCut(chances, runCosts({ free, ahead: ahead.length, risk, isSearching, isUrgent }, history, now));
  return cut > 0 ? { kind: "build", onto: lead, groups, limit: cut, budgetMs: BUILD_BUDGET_MS } : undefined;
}

/** The groups that may go onto the lead, in order, and whether any of them is in doubt. */
function nextInChain({ groups, suspects, lead, record, passChance }: Train): {
  groups: Card[][];
  isSearching: boolean;
} {
  const ahead = lead?.cards ?? [];
  const [rest, away]: [Card[][], Card[]] = [[], []];
  for (const group of groups.filter((group) => !(lead && holds(lead, group)))) {
    if (suspects.includes(group) || followsAny(group, away)) away.push(...group);
    else rest.push(group);
  }

  const isInDoubt = (card: Card): boolean =>
    record.redRunsAgainst(card).length > 0 && 1 - passChance([card]) > IN_DOUBT;
  if (!rest.flat().some(isInDoubt)) return { groups: rest, isSearching: false };
  const mayOvertake = (group: Card[]): boolean =>
    standsAlone(group) && group.every((card) => !isInDoubt(card) && card.overlapping.dependents.length === 0);
  const room = ahead.some(isInDoubt) || rest.some(hasPriority) ? 0 : Math.max(0, MOST_OVERTAKING - ahead.length);
  const front = rest.filter(mayOvertake).slice(0, room);
  return { groups: [...front, ...rest.filter((group) => !front.includes(group))], isSearching: true };
}

/** It holds the commits of no card outside it. */
function standsAlone(group: Card[]): boolean {
  return group.every(({ parents }) => parents.every(({ subject }) => group.some((card) => card.subject === subject)));
}

/** Whether any of `cards` relies on what the group changes, and so has to land before it. */
function followsAny(group: Card[], cards: Card[]): boolean {
  const dependents = group.flatMap(({ overlapping }) => overlapping.dependents);
  return dependents.some(({ subject }) => cards.some((card) => card.subject === subject && !group.includes(card)));
}

function hasPriority(group: Card[]): boolean {
  return group.some((card) => card.hasPriority);
}

function holds({ links }: OpenAttempt, cards: Card[]): boolean {
  return links.some(({ cardId }) => cards.some(({ id }) => id === cardId));
}

function isBuiltOn({ links }: OpenAttempt, commit: string): boolean {
  return links.some((link) => link.commit === commit);
}

function longest(runs: OpenAttempt[]): OpenAttempt | undefined {
  return runs.toSorted((a, b) => b.links.length - a.links.length)[0];
}

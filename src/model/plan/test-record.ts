// What the runs of CI so far say about each card, and about the target.
import { endOf, type PastAttempt, type PastLink, type TestFailure, testFailureOf } from "../attempt.js";
import type { Card } from "../card.js";
import { distinct } from "../ci/required.js";
import type { FailedCheck, RedTarget } from "../refusal.js";
import type { Queue } from "./queue.js";

/** A run that failed. If a shorter run passed with its first cards, they count as part of its base. */
export interface RedRun {
  failure: TestFailure;
  /** The commit on which the rest of its cards were merged. */
  base: string;
  links: PastLink[];
  /** Its cards are one card, or a group that lands whole. */
  isAlone: boolean;
  /** Its place in the history. A later run has a lower one. */
  age: number;
  /** When it began and ended, by our own clock. */
  since: number;
  until: number;
}

/** A push or a retry gives a card a clean record. */
export function keyOf(entry: PastLink | Card): string {
  return `${"cardId" in entry ? entry.cardId : entry.id} ${entry.head} ${entry.retries}`;
}

export class TestRecord {
  /** Newest first. */
  readonly redRuns: RedRun[] = [];
  /** By card: the age of the last run that passed with it. */
  readonly passes = new Map<string, number>();
  readonly #passedCommits: Set<string>;
  readonly #triedTips: Set<string>;
  /** Set when several cards have failed alone since anything passed. CI itself may be broken, so older passes prove nothing. */
  readonly doubtedSince: number | undefined;

  constructor(private readonly queue: Pick<Queue, "history" | "bases">) {
    const { history } = queue;
    this.#passedCommits = new Set(history.filter(({ hasPassed }) => hasPassed).map(endOf));
    this.#triedTips = new Set(
      history
        .filter(({ links, outcome }) => links.length === 0 && ["tests-timed-out", "refused"].includes(outcome.kind))
        .map(endOf),
    );
    for (const [age, run] of history.entries()) {
      const keys = run.hasPassed ? run.links.map(keyOf) : [];
      for (const key of keys) if (!this.passes.has(key)) this.passes.set(key, age);
      const failure = testFailureOf(run.outcome);
      if (failure) this.#addRedRun(run, failure, age);
    }
    const lastPass = Math.max(0, ...history.map(({ hasPassed, testedUntil }) => (hasPassed && testedUntil) || 0));
    const streak = this.redRuns.filter(({ isAlone, until }) => isAlone && until > lastPass);
    const cards = new Set(streak.map(({ links }) => links[0]?.cardId));
    this.doubtedSince = cards.size > 1 ? Math.min(...streak.map(({ since }) => since)) : undefined;
  }

  #addRedRun(run: PastAttempt, failure: TestFailure, age: number): void {
    const green = run.links.findLastIndex(({ commit }) => this.#passedCommits.has(commit));
    const links = run.links.slice(green + 1);
    const [base, isAlone] = [run.links[green]?.commit ?? run.tip, run.isIndivisible || links.length === 1];
    const [since, until] = [run.testedSince ?? 0, run.testedUntil ?? 0];
    if (links.length > 0) this.redRuns.push({ failure, base, links, isAlone, age, since, until });
  }

  /** The red runs that held the card, since it last passed. */
  redRunsWith(card: Card): RedRun[] {
    const key = keyOf(card);
    const passed = this.passes.get(key) ?? Number.POSITIVE_INFINITY;
    return this.redRuns.filter(({ age, links }) => age < passed && links.some((link) => keyOf(link) === key));
  }

  /** Those of them that the base does not explain. */
  redRunsAgainst(card: Card): RedRun[] {
    return this.redRunsWith(card).filter((run) => this.stateOfBase(run) !== "red");
  }

  hasPassed(entry: PastLink | Card): boolean {
    return this.passes.has(keyOf(entry));
  }

  /**
   * One red run blocks nobody. It takes two on a green base: one that the card failed alone, and one in which every
   * other card has passed elsewhere. The answer names the failed checks of both.
   */
  repeatedFailureOf(card: Card): TestFailure | undefined {
    const runs = this.redRunsWith(card).filter((run) => this.stateOfBase(run) === "green");
    const isOwn = ({ isAlone, links }: RedRun): boolean =>
      isAlone || links.every((link) => link.cardId === card.id || this.hasPassed(link));
    const alone = runs.find(({ isAlone }) => isAlone);
    const other = runs.find((run) => run !== alone && isOwn(run));
    if (!alone || !other) return undefined;
    const checks = [other, alone].flatMap(({ failure }) => (failure.kind === "tests-failed" ? failure.checks : []));
    return alone.failure.kind === "tests-failed" ? { ...alone.failure, checks } : alone.failure;
  }

  /** A base counts as red only if it fails a check that the run failed: a deployment that fails there proves nothing. */
  stateOfBase({ base, failure }: RedRun): "green" | "red" | "unknown" {
    const result = this.queue.bases.get(base);
    if (result?.kind === "failed")
      return result.checks.some(({ name }) => checksOf(failure).includes(name)) ? "red" : "green";
    if (result?.kind === "unreadable") return "unknown";
    // Where even a run of the bare tip got no answer, none will come.
    if (result?.kind === "passed" || this.#triedTips.has(base)) return "green";
    return this.#passedCommits.has(base) && this.doubtedSince === undefined ? "green" : "unknown";
  }

  redTarget(tip: string | null): RedTarget | null {
    if (tip === null) return null;
    const result = this.queue.bases.get(tip);
    const isRed = this.redRuns.some((run) => run.base === tip && this.stateOfBase(run) === "red");
    return isRed && result?.kind === "failed" ? { commit: tip, checks: result.checks } : null;
  }
}

/** What has to be known of one base: whether these checks fail on it. A pass before `passedSince` does not count. */
export interface BaseQuery {
  commit: string;
  names: string[];
  passedSince: number;
  /** When the first of the red runs on it began. */
  firstRedAt: number;
}

export function basesToRead(history: PastAttempt[], cards: Card[]): BaseQuery[] {
  const record = new TestRecord({ history, bases: new Map() });
  const runs = cards.flatMap((card) => record.redRunsWith(card));
  return distinct(runs.map(({ base }) => base)).map((commit) => ({
    commit,
    names: distinct(runs.flatMap(({ base, failure }) => (base === commit ? checksOf(failure) : []))),
    passedSince: record.doubtedSince ?? 0,
    firstRedAt: Math.min(...runs.flatMap(({ base, since }) => (base === commit ? since : []))),
  }));
}

/** The checks that failed on a tree which `passed` then showed to be sound. */
export function flakesShownBy(passed: Pick<PastAttempt, "links">, history: PastAttempt[]): FailedCheck[] {
  const tree = passed.links.at(-1)?.tree;
  return history.flatMap(({ outcome, links }) =>
    outcome.kind === "tests-failed" && tree !== undefined && links.at(-1)?.tree === tree ? outcome.checks : [],
  );
}

function checksOf(failure: TestFailure): string[] {
  return failure.kind === "tests-failed" ? failure.checks.map(({ name }) => name) : failure.pending;
}

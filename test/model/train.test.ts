import fc from "fast-check";
import { expect, test } from "vitest";
import { termsOf } from "../../src/model/declarations/on-card.js";
import { methodOf } from "../../src/model/landing-method.js";
import { passChances } from "../../src/model/plan/chances.js";
import { firstCut } from "../../src/model/plan/cuts.js";
import { plan } from "../../src/model/plan/plan.js";
import { EMPTY_QUEUE } from "../../src/model/plan/queue.js";
import { viewOfQueue } from "../../src/model/plan/queue-view.js";
import { TestRecord } from "../../src/model/plan/test-record.js";
import { NO_OVERLAPS } from "../../src/model/reservations.js";
import { settingsSchema, verdictPartOf } from "../../src/model/settings.js";
import { RUN_MS, World } from "../support/simulated-ci.js";
import { train } from "../support/simulated-train.js";
import { readyCard } from "./cards.js";

const settings = settingsSchema.parse({ test_merge: true });
const NOW = 2 * RUN_MS;
const RED = { kind: "failed", checks: [{ name: "test", url: "https://ci.example/tip" }] };

/** A queue of cards with one letter each. A run is written as its cards, and the same front has the same commits. */
class Line {
  queue = {
    ...EMPTY_QUEUE,
    settings,
    tip: "tip",
    attempts: [],
    history: [],
    bases: new Map([["tip", { kind: "passed" }]]),
  };

  constructor(names: string, more = {}) {
    this.queue.waiting = [...names].map((name) => ({ card: { ...readyCard(name), ...more[name] } }));
  }

  get cards() {
    return this.queue.waiting.map(({ card }) => card);
  }

  #run(names: string, salt = "") {
    const cards = [...names].map((name) => this.cards.find(({ id }) => id === name) ?? readyCard(name));
    const links = cards.map(({ id, head, declarations }, index) => {
      const tree = names.slice(0, index + 1);
      return { cardId: id, head, retries: 0, terms: termsOf(declarations), tree, commit: tree + salt };
    });
    const under = { target: "main", tip: "tip", method: methodOf(settings), judgedUnder: verdictPartOf(settings) };
    return {
      ...under,
      id: names,
      cards,
      links,
      isIndivisible: names.length <= 1,
      stage: "testing",
      testedSince: RUN_MS / 2,
    };
  }

  running(names: string, more = {}) {
    this.queue.attempts.push({
      ...this.#run(names),
      ci: { kind: "pending", names: ["test"], hasStarted: true },
      ...more,
    });
    return this;
  }

  tested(names: string, result: "passed" | "failed", salt = "", testedUntil = RUN_MS * 1.5) {
    const run = this.#run(names, salt);
    const checks = [{ name: "test", url: `https://ci.example/${names}${salt}` }];
    const outcome = result === "passed" ? { kind: "passed" } : { kind: "tests-failed", commit: names + salt, checks };
    this.queue.history.unshift({
      ...run,
      outcome,
      hasPassed: result === "passed",
      testedSince: 0,
      testedUntil,
    });
    return this;
  }

  onTip(result: object) {
    this.queue.bases.set("tip", result);
    return this;
  }

  /** Each step in a few words. */
  get steps() {
    return plan(this.queue, NOW).map((step) => {
      const built =
        step.groups &&
        `${step.onto?.id ?? ""}+${step.groups
          .flat()
          .slice(0, step.limit)
          .map(({ id }) => id)
          .join("")}`;
      return [step.outcome?.kind ?? step.kind, built ?? step.attempt?.id ?? step.card?.id].filter(Boolean).join(" ");
    });
  }
}

const green = { ci: { kind: "passed" } };
const warned = { verdict: { ...readyCard("a").verdict, findings: Array(3).fill({ severity: "warn" }) } };
const reliedOnBy = (subject: string) => ({ overlapping: { ...NO_OVERLAPS, dependents: [{ subject, isReady: true }] } });
const silent = { kind: "pending", names: ["test"], hasStarted: false };
const told = { redTarget: { commit: "tip", checks: RED.checks } };

test.for([
  ["a lone card starts at once", new Line("a"), "build +a"],
  ["so does the next, on top of it", new Line("ab").running("a"), "build a+b"],
  ["until all runs are taken", new Line("abcde").running("a").running("ab").running("abc").running("abcd"), "wait"],
  ["a long line is cut", new Line("abcdefghijklmnopqrstuvwx"), "build +abcde"],
  ["and cut before a card with warnings", new Line("abcd", { d: warned }), "build +abc"],
  ["the longest green run lands", new Line("abc").running("a", green).running("ab", green).running("abc"), "push ab"],
  ["whatever a shorter one said", new Line("ab").tested("a", "failed").running("ab", green), "push ab"],
  [
    "a run behind a red one goes on if it is far along",
    new Line("abc").tested("a", "failed").running("ab"),
    "build +a",
  ],
  [
    "and is dropped if it has just begun",
    new Line("ab").tested("a", "failed").running("ab", { testedSince: RUN_MS * 1.4 }),
    "superseded ab",
  ],
  ["one red run blocks nobody", new Line("a").tested("a", "failed"), "build +a"],
  ["the rest go on without the suspect", new Line("abc").tested("a", "failed", "'").running("a"), "build +bc"],
  [
    "but not a card that the suspect relies on",
    new Line("ab", { b: reliedOnBy("a") }).tested("a", "failed", "'").running("a"),
    "wait",
  ],
  [
    "a suspect that passes restarts nobody",
    new Line("abc").tested("a", "failed", "'").running("a", green).running("bc"),
    "passed a",
  ],
  ["and lands where there is nobody", new Line("a").tested("a", "failed", "'").running("a", green), "push a"],
  ["its run outlives a landing", new Line("a").tested("a", "failed", "'").running("a", { tip: "earlier" }), "wait"],
  ["no other run does", new Line("a").running("a", { tip: "earlier" }), "raced a"],
  ["two red runs block", new Line("a").tested("a", "failed").tested("a", "failed", "'"), "block a"],
  [
    "a shared one counts once the others have passed",
    new Line("b").tested("ab", "failed").tested("b", "failed").tested("a", "passed", "'"),
    "block b",
  ],
  ["and not before", new Line("b").tested("ab", "failed").tested("b", "failed"), "build +b"],
  [
    "a pass clears the record",
    new Line("a").tested("a", "failed").tested("a", "passed", "'").tested("a", "failed", "''"),
    "build +a",
  ],
  [
    "and so does a retry",
    new Line("a", { a: { retries: 1 } }).tested("a", "failed").tested("a", "failed", "'"),
    "build +a",
  ],
  ["a tip that CI has not seen is tested", new Line("a").tested("a", "failed").onTip(silent), "test-target"],
  [
    "and blocks nobody meanwhile",
    new Line("a")
      .tested("a", "failed")
      .tested("a", "failed", "'")
      .onTip({ ...silent, hasStarted: true }),
    "wait",
  ],
  ["a red target is told of", new Line("a").tested("a", "failed").tested("a", "failed", "'").onTip(RED), "tell a"],
  ["and blames nobody", new Line("a", { a: told }).tested("a", "failed").tested("a", "failed", "'").onTip(RED), "wait"],
  [
    "each other card gets one run, the newest first",
    new Line("abc", { a: told, b: told, c: told }).tested("a", "failed").onTip(RED),
    "build +c",
  ],
  [
    "a tip that fails another check is no excuse",
    new Line("a")
      .tested("a", "failed")
      .tested("a", "failed", "'")
      .onTip({ ...RED, checks: [{ name: "deploy" }] }),
    "block a",
  ],
  [
    "an unread tip changes nothing that was told",
    new Line("a", { a: told }).tested("a", "failed").tested("a", "failed", "'").onTip({ kind: "unreadable" }),
    "wait",
  ],
  [
    "a priority card gets a second try on a red target",
    new Line("a", { a: { ...told, hasPriority: true } }).tested("a", "failed").onTip(RED),
    "build +a",
  ],
  [
    "a pass of the tip is in doubt once several cards fail alone",
    new Line("b")
      .tested("", "passed", "", 1)
      .tested("a", "failed")
      .tested("b", "failed")
      .tested("b", "failed", "'")
      .onTip(silent),
    "test-target",
  ],
  [
    "and stands while only one does",
    new Line("b").tested("", "passed", "", 1).tested("b", "failed").tested("b", "failed", "'").onTip(silent),
    "block b",
  ],
  [
    "nothing is built on a card that could not be read",
    new Line("ab").running("a", { ...green, isUnconfirmed: true }),
    "wait",
  ],
  [
    "a card stays behind the suspect that relies on it, and so does the next",
    new Line("abc", { b: reliedOnBy("a"), c: reliedOnBy("b") }).tested("ab", "failed", "'").running("a"),
    "wait",
  ],
  [
    "nobody overtakes a priority card that is in doubt",
    new Line("abcde", { a: { hasPriority: true } }).tested("abcd", "failed"),
    "build +a",
  ],
])("%s", ([, line, step]) => {
  expect(line.steps).toEqual([step]);
});

test("a run that CI missed blames every card only where CI runs nothing at all", () => {
  const missed = { ci: silent, testedSince: NOW - 6 * RUN_MS };
  const outcomeIn = (line: Line) => plan(line.queue, NOW)[0].outcome;

  expect(outcomeIn(new Line("ab").running("ab", missed))).toMatchObject({ kind: "tests-timed-out", hasStarted: false });
  expect(outcomeIn(new Line("ab").running("ab", missed).running("a"))).toMatchObject({ hasStarted: true });
});

test("a block links to both runs", () => {
  const [{ refusal }] = plan(new Line("a").tested("a", "failed").tested("a", "failed", "'").queue, NOW);

  expect(refusal.checks.map(({ url }) => url)).toEqual(["https://ci.example/a", "https://ci.example/a'"]);
});

test("a red run raises its cards' chance of failing, until one of them explains it", () => {
  const riskOfA = (line: Line) => 1 - passChances(new TestRecord(line.queue), line.cards)(line.cards.slice(0, 1));
  const shared = () => new Line("ab").tested("ab", "failed");

  expect(riskOfA(new Line("ab"))).toBeCloseTo(0.05);
  // Of all that makes a run of two red, the share in which a is bad.
  expect(riskOfA(shared())).toBeCloseTo(0.05 / (1 - 0.97 * 0.95 ** 2));
  expect(riskOfA(shared().tested("b", "failed").tested("b", "failed", "'"))).toBeLessThan(0.12);
});

test("the first cut is that of the best set of cuts", () => {
  const chance = fc.double({ min: 0.1, max: 1, noNaN: true });
  fc.assert(
    fc.property(fc.array(chance, { minLength: 1, maxLength: 7 }), chance, (each, cost) => {
      const chances = each.map((_, index) => each.slice(0, index + 1).reduce((a, b) => a * b));
      const gainAfter = (from: number, cut: number) => (cut - from) * chances[cut - 1] - cost;
      const cuts = chances.map((_, index) => index + 1);
      const bestFrom = (first: number) =>
        first === 0 ? 0 : gainAfter(0, first) + Math.max(0, ...cuts.slice(first).map((cut) => gainAfter(first, cut)));

      expect(bestFrom(firstCut(chances, [cost, cost]))).toBeCloseTo(Math.max(0, ...cuts.map(bestFrom)));
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("the view gives each card its place, its runs and an estimate", () => {
  const line = new Line("abcd").tested("a", "failed", "'").tested("z", "failed").tested("z", "passed", "'");
  const { cards, flakes } = viewOfQueue("main", line.running("a").running("b").running("bc").queue, line.cards, RUN_MS);
  const after = (runs: number) => new Date(runs * RUN_MS).toISOString();

  expect(cards).toMatchObject([
    { id: "b", place: 1, runs: ["integration-guard/test-b", "integration-guard/test-bc"], expectedAt: after(2) },
    { id: "c", place: 2, runs: ["integration-guard/test-bc"] },
    { id: "d", place: 3, runs: [], expectedAt: after(2.5) },
    { id: "a", place: 4, isSuspect: true, expectedAt: after(4) },
  ]);
  expect(flakes).toEqual([{ name: "test", url: "https://ci.example/z" }]);
});

test("at any load every card lands or is blocked, and nothing lands that CI did not pass", () => {
  const share = fc.constantFrom(0, 0.05, 0.3);
  const load = fc.record({
    ...{
      cards: fc.constant(30),
      arrivals: fc.constantFrom(0.5, 3, Number.POSITIVE_INFINITY),
      spread: fc.constantFrom(0, 0.9),
    },
    ...{ bad: share, pairs: share, flakes: share, parallelRuns: fc.constantFrom(1, 2, 4, 8) },
  });
  fc.assert(
    fc.property(load, fc.nat(), (load, seed) => {
      const world = new World(load, seed).simulate(train);

      expect([world.waiting.size, world.untested]).toEqual([0, 0]);
      if (load.flakes === 0 && load.pairs === 0) expect(world.goodBlocked).toBe(0);
    }),
    { seed: 1, numRuns: 40 },
  );
});

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { termsOf } from "../../src/model/declarations/on-card.js";
import { methodOf } from "../../src/model/landing-method.js";
import { inLine, plan } from "../../src/model/plan/plan.js";
import { EMPTY_QUEUE, type Queue } from "../../src/model/plan/queue.js";
import { NO_OVERLAPS } from "../../src/model/reservations.js";
import { DEFAULT_SETTINGS, settingsSchema, verdictPartOf } from "../../src/model/settings.js";
import { changed, readyCard } from "./cards.js";

const HOUR = 3_600_000;
const cardsOf = (names: string) => [...names].map(readyCard);
const namesOf = (cards) => cards.map(({ id }) => id).join("");

function queueOf(names: string, more: Partial<Queue> = {}, settings = {}): Queue {
  const waiting = cardsOf(names).map((card) => ({ card }));
  return {
    ...EMPTY_QUEUE,
    tip: "tip",
    settings: settingsSchema.parse(settings),
    waiting,
    ...more,
  };
}

function attemptOf(names: string, test_merge = false) {
  const cards = cardsOf(names);
  const links = cards.map(({ id, head, declarations }) => ({
    cardId: id,
    head,
    commit: `merge of ${id}`,
    terms: termsOf(declarations),
  }));
  const method = methodOf(settingsSchema.parse({ test_merge }));
  return {
    target: "main",
    tip: "tip",
    stage: "built",
    testedSince: null,
    method,
    judgedUnder: verdictPartOf(DEFAULT_SETTINGS),
    cards,
    links,
    isIndivisible: names.length === 1,
  };
}

const past = (names: string, kind: string, more = {}) => ({ ...attemptOf(names), outcome: { kind, ...more } });

describe("with no attempt open", () => {
  test("cards go by priority, then by the age of their request, and each after those that rely on it", () => {
    const [a, b, c, d, e] = cardsOf("abcde");
    const reliedOn = changed(a, {
      kind: "compared",
      overlapping: { ...NO_OVERLAPS, dependents: [{ subject: "c", isReady: true }] },
    });
    const held = changed(e, { kind: "weighed", obstacles: [{ kind: "hold" }] });

    expect(namesOf(inLine([held, c, b, reliedOn, { ...d, hasPriority: true }]))).toBe("dcab");
  });

  test("parents go first, and cards that hold each other's commits go together", () => {
    const parents = new Map(Object.entries({ a: ["b"], c: ["d"], d: ["c"] }));

    expect(plan(queueOf("abcd", { parents }), 0)[0].groups.map(namesOf)).toEqual(["b", "a", "cd"]);
    expect(plan(queueOf("abcd", { parents }, { land_via: "api" }), 0).map(({ kind }) => kind)).toEqual([
      "block",
      "block",
    ]);
  });

  test("a card that has landed or lost its parent is not built", () => {
    const [a, b] = cardsOf("ab");
    const waiting = [
      { card: a, landing: {} },
      { card: b, lostParent: {} },
    ];

    expect(plan(queueOf("", { waiting }), 0).map(({ kind }) => kind)).toEqual(["record", "withdraw"]);
  });

  test.for([
    ["nothing", "abcd", [], 64],
    ["a refusal", "abcdef", [past("abcd", "refused")], 2],
    ["a refusal and the landing of its first half", "cdef", [past("ab", "landed"), past("abcd", "refused")], 1],
    ["the culprit's refusal", "cdef", [past("b", "refused"), past("a", "landed"), past("abcd", "refused")], 64],
    ["CI that never started", "abcd", [past("abcd", "tests-timed-out", { hasStarted: false })], 64],
    ["a lost race", "abcd", [past("abcd", "raced")], 2],
    ["two lost races and a landing", "bcd", [past("a", "landed"), past("ab", "raced"), past("abcd", "raced")], 1],
    ["the landing of all that lost the last race", "cd", [past("ab", "raced"), past("abcd", "raced")], 2],
    ["a race during CI", "abcd", [{ ...attemptOf("abcd", true), outcome: { kind: "raced" } }], 64],
    ["a withdrawal", "abcd", [past("abcd", "withdrawn")], 64],
  ])("the chain's limit after %s", ([, names, history, limit]) => {
    expect(plan(queueOf(names, { history }), 0)).toMatchObject([{ kind: "build", limit }]);
  });

  test("every good card lands and only the bad ones are blocked, in few attempts", () => {
    const names = "abcdefghijklmnop";
    fc.assert(
      fc.property(fc.subarray([...names], { maxLength: 3 }), (bad) => {
        const history = [];
        let [waiting, landed] = [names, ""];
        while (waiting !== "") {
          const chain = waiting.slice(0, plan(queueOf(waiting, { history }), 0)[0].limit);
          const isGood = !bad.some((name) => chain.includes(name));
          history.unshift(past(chain, isGood ? "landed" : "refused"));
          if (isGood) landed += chain;
          if (isGood || chain.length === 1) waiting = waiting.slice(chain.length);
        }
        expect([...landed]).toEqual([...names].filter((name) => !bad.includes(name)));
        expect(history.length).toBeLessThanOrEqual(1 + 6 * bad.length);
      }),
      { seed: 1, numRuns: 60 },
    );
  });
});

describe("with an attempt open", () => {
  const cancelled = cardsOf("ab").map((card) => changed(card, { kind: "cancelled", moment: { at: 1 } }));
  const underTest = { ...attemptOf("ab", true), stage: "testing", testedSince: 0 };
  const pending = { kind: "pending", names: ["test"], hasStarted: true };

  test.for([
    ["a new chain is pushed", attemptOf("ab"), 0, "push"],
    ["or tested", attemptOf("ab", true), 0, "test"],
    [
      "a push that was begun is never repeated",
      { ...attemptOf("ab"), stage: "pushing", cards: cancelled },
      0,
      "verify",
    ],
    ["a chain that went with another clone", { ...attemptOf("ab"), isLost: true }, 0, "interrupted"],
    ["settings that have changed", { ...attemptOf("ab"), judgedUnder: {} }, 0, "withdrawn"],
    ["a cancelled card", { ...attemptOf("ab"), cards: cancelled }, 0, "withdrawn"],
    ["a card that could not be read", { ...attemptOf("ab"), isUnconfirmed: true }, 0, "withdrawn"],
    ["a test branch that was never pushed", { ...underTest, testedSince: null }, 0, "test"],
    ["a pass", { ...underTest, ci: { kind: "passed" } }, HOUR, "push"],
    ["a pass on an earlier tip lands nothing", { ...underTest, tip: "earlier", ci: { kind: "passed" } }, 0, "passed"],
    ["a pass outlives an error", { ...underTest, ci: { kind: "passed" }, isUnconfirmed: true }, 0, "wait"],
    ["but not for ever", { ...underTest, ci: { kind: "passed" }, isUnconfirmed: true }, HOUR, "withdrawn"],
    ["a failure", { ...underTest, ci: { kind: "failed", checks: [] } }, 0, "tests-failed"],
    ["CI that is running", { ...underTest, ci: pending }, HOUR - 1, "wait"],
    ["CI that is overdue", { ...underTest, ci: pending }, HOUR, "tests-timed-out"],
    ["CI that cannot be read", { ...underTest, ci: { kind: "unreadable" } }, HOUR, "failed"],
  ])("%s", ([, attempt, now, expected]) => {
    const steps = plan(queueOf("", { attempts: [attempt] }, { test_merge: attempt.method.test_merge }), now);

    expect(steps.map((step) => step.outcome?.kind ?? step.kind)).toEqual([expected]);
  });
});

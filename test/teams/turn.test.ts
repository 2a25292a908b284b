import { expect, test } from "vitest";
import { Turn } from "../../src/guard/integrate/turn.js";
import type { Attempt } from "../../src/model/attempt.js";

const attempt = { isIndivisible: true, links: [{ cardId: "card" }], way: {} } as Attempt;

test("a turn that has used up its attempts on faults fails, unless it has landed something", () => {
  const [stuck, moving] = [new Turn(undefined, undefined), new Turn(undefined, undefined)];
  moving.learnFrom(attempt, { kind: "landed" });
  for (const turn of [stuck, moving]) {
    while (!turn.isOver) turn.learnFrom(attempt, { kind: "failed", reason: "Bad gateway" });
  }

  expect(() => stuck.throwIfInVain()).toThrow("Bad gateway");
  expect(() => moving.throwIfInVain()).not.toThrow();
});

import { expect, test } from "vitest";
import { Turn } from "../../src/guard/integrate/turn.js";
import type { Attempt } from "../../src/model/attempt.js";

const attempt = { isIndivisible: true, links: [{ cardId: "card" }] } as Attempt;

test("a turn that has used up its attempts on faults fails, unless it has landed something", () => {
  const [stuck, moving] = [new Turn({}, undefined), new Turn({}, undefined)];
  moving.noteSettled(attempt, { kind: "landed" });
  for (const turn of [stuck, moving]) {
    while (!turn.isOver) turn.noteSettled(attempt, { kind: "failed", reason: "Bad gateway" });
  }

  expect(() => stuck.giveWay()).toThrow("Bad gateway");
  expect(moving.giveWay()).toEqual({ againInMs: 0 });
});

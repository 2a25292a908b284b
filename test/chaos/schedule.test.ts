import { expect, test } from "vitest";
import { kindsOn, STAGES, scheduleOf, wayOf } from "./schedule.js";

const TERMS = { seed: 7, faults: 100, setup: "scaled", repositories: 3, volley: 20 } as const;

test("the seed alone decides the schedule", () => {
  expect(scheduleOf(TERMS)).toEqual(scheduleOf(TERMS));
  expect(scheduleOf({ ...TERMS, seed: 8 })).not.toEqual(scheduleOf(TERMS));
});

test("a long schedule kills at every stage, and aims at nothing that cannot happen", () => {
  const faults = scheduleOf({ ...TERMS, faults: 5000, setup: "embedded" }).flat();
  const kills = faults.filter(({ kind }) => kind === "kill");
  const ofTrains = faults.filter(
    ({ stage, badCard }) => stage === "branching" || stage === "testing" || badCard === "broken",
  );

  expect(faults).toHaveLength(5000);
  expect(new Set(kills.map(({ stage }) => stage))).toEqual(new Set(STAGES));
  expect(new Set(ofTrains.map(({ repository }) => wayOf(repository, {})))).toEqual(new Set(["test-merge"]));
  expect(kindsOn("scaled").filter((kind) => !faults.some((fault) => fault.kind === kind))).toEqual([
    "redis-flush",
    "redis-restart",
    "postgres-restart",
  ]);
});

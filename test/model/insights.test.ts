import fc from "fast-check";
import { expect, test } from "vitest";
import { duration } from "../../src/messages/status.js";
import { insightsOf, startOf } from "../../src/model/insights/insights.js";
import { trainMeasuresOf } from "../../src/model/insights/measures.js";

const NOW = Date.parse("2026-03-31T10:30:00Z");
const DAY = 24 * 3_600_000;
const at = (...measures) => measures.map((measure) => ({ at: NOW, ...measure }));

test.for([
  ["day", "2026-03-30T11:00:00.000Z", 24],
  ["week", "2026-03-25T00:00:00.000Z", 7],
  ["month", "2026-03-02T00:00:00.000Z", 30],
])("a %s begins at %s, and has %i steps", ([period, since, steps]) => {
  const first = Date.parse(since);
  const landings = [first - 1, first, NOW].map((at) => ({ at, kind: "landing" }));
  const { series, total } = insightsOf(landings, period, NOW);

  expect([series[0].since, series.length]).toEqual([since, steps]);
  expect([total.landings, series[0].landings, series.at(-1).landings]).toEqual([2, 1, 1]);
});

test("waits are of the Guard's own landings and runs of the train's, and both are null where there are none", () => {
  const waits = Array.from({ length: 40 }, (_, index) => ({ kind: "landing", seconds: 40 - index }));
  const train = [...Array(8).fill({ kind: "train-landing" }), ...Array(6).fill({ kind: "run" })];
  const measures = at(...waits, { kind: "landing", seconds: null }, ...train);
  const { total, series } = insightsOf(measures, "week", NOW);

  expect(total).toMatchObject({ landings: 41, medianSeconds: 20, p95Seconds: 38, runs: 6, runsPerLanding: 0.75 });
  expect(series[0]).toMatchObject({ landings: 0, medianSeconds: null, p95Seconds: null, runsPerLanding: null });
});

test.for([
  ["a tested merge", true, NOW, ["run", "train-landing"]],
  ["a green head that needed no run", true, null, ["train-landing"]],
  ["a landing without test_merge", false, null, []],
])("%s adds its part to the runs for each landed card", ([, test_merge, testedSince, kinds]) => {
  const cards = [
    { id: "landed", landing: { byGuard: true } },
    { id: "released", landing: null },
  ];

  expect(trainMeasuresOf({ method: { test_merge }, testedSince }, cards).map(({ kind }) => kind)).toEqual(kinds);
});

test("a card counts once under each rule, and a check once for each flake", () => {
  const block = (cardId, name) => ({ kind: "block", cardId, name });
  const flake = { kind: "flake", name: "e2e" };
  const measures = at(block("a", "x"), block("a", "y"), block("a", "y"), block("b", "y"), flake, flake);

  expect(insightsOf(measures, "day", NOW)).toMatchObject({
    total: { blockedCards: 2 },
    blocks: [
      { name: "y", count: 2 },
      { name: "x", count: 1 },
    ],
    flakes: [{ name: "e2e", count: 2 }],
  });
});

test("no period reaches back to where the shortest history is pruned, and its steps add up to its total", () => {
  const ages = fc.array(fc.nat(40 * DAY));
  fc.assert(
    fc.property(fc.nat(DAY), ages, fc.constantFrom("day", "week", "month"), (offset, ages, period) => {
      const now = NOW + offset;
      const landings = ages.map((age) => ({ kind: "landing", at: now - age }));
      const { total, series } = insightsOf(landings, period, now);

      expect(startOf(period, now)).toBeGreaterThan(now - 30 * DAY);
      expect(total.landings).toBe(landings.filter(({ at }) => at >= startOf(period, now)).length);
      expect(series.reduce((sum, step) => sum + step.landings, 0)).toBe(total.landings);
    }),
    { seed: 1 },
  );
});

test.for([
  [0, "0 s"],
  [59, "59 s"],
  [200, "3 min 20 s"],
  [3605, "1 h"],
  [90_061, "1 d 1 h"],
])("%i seconds read as %s", ([seconds, text]) => {
  expect(duration(seconds)).toBe(text);
});

// A period's measures, summed up.
import { z } from "zod";
import type { Measure } from "./measures.js";

const HOUR_MS = 3_600_000;
const MOST_RANKED = 10;

/** Each is a row of whole hours or days in UTC, of which the last is still running. */
const PERIODS = {
  day: { count: 24, stepMs: HOUR_MS },
  week: { count: 7, stepMs: 24 * HOUR_MS },
  month: { count: 30, stepMs: 24 * HOUR_MS },
};

export const periodSchema = z.enum(["day", "week", "month"]);

const waitSeconds = z.int().nullable();

const figuresSchema = z.object({
  landings: z.int().describe("By the Guard or by hand"),
  medianSeconds: waitSeconds.describe("From request to done. Null where the Guard landed nothing"),
  p95Seconds: waitSeconds.describe("Likewise"),
  blockedCards: z.int(),
  conflictsSettled: z.int().describe("In landings, and in the Guard's updates of branches"),
  runs: z.int().describe("The runs of CI on test merges that ended or were dropped"),
  runsPerLanding: z.number().nullable().describe("For each card that landed under test_merge. Null where none did"),
});

const rankingSchema = z.array(z.object({ name: z.string(), count: z.int() }));

export const insightsSchema = z.object({
  period: periodSchema,
  since: z.iso.datetime(),
  total: figuresSchema,
  series: z.array(figuresSchema.extend({ since: z.iso.datetime() })).describe("By the hour or the day, in UTC"),
  blocks: rankingSchema.describe("How many cards each rule or obstacle blocked"),
  flakes: rankingSchema.describe(`How often each check failed and passed on one tree; ${MOST_RANKED} at most`),
  collisions: rankingSchema.describe(`How many cards met a conflict in each file; ${MOST_RANKED} at most`),
});

export type Period = z.infer<typeof periodSchema>;
export type Figures = z.infer<typeof figuresSchema>;
export type Ranking = z.infer<typeof rankingSchema>;
export type Insights = z.infer<typeof insightsSchema>;
export type DatedMeasure = Measure & { at: number };

export function startOf(period: Period, now: number): number {
  const { count, stepMs } = PERIODS[period];
  return (Math.floor(now / stepMs) - count + 1) * stepMs;
}

export function insightsOf(all: DatedMeasure[], period: Period, now: number): Insights {
  const { count, stepMs } = PERIODS[period];
  const start = startOf(period, now);
  const steps = Array.from({ length: count }, (): Measure[] => []);
  for (const measure of all) steps[Math.floor((measure.at - start) / stepMs)]?.push(measure);
  const measures = steps.flat();
  const sinceOf = (step: number): string => new Date(start + step * stepMs).toISOString();
  return {
    period,
    since: sinceOf(0),
    total: figuresOf(measures),
    series: steps.map((some, step) => ({ since: sinceOf(step), ...figuresOf(some) })),
    blocks: rankingOf(ofKind(measures, "block")),
    flakes: rankingOf(ofKind(measures, "flake")).slice(0, MOST_RANKED),
    collisions: rankingOf(ofKind(measures, "collision")).slice(0, MOST_RANKED),
  };
}

function figuresOf(measures: Measure[]): Figures {
  const landings = ofKind(measures, "landing");
  const waits = landings.flatMap(({ seconds }) => seconds ?? []).sort((a, b) => a - b);
  const percentile = (share: number): number | null => waits[Math.ceil(share * waits.length) - 1] ?? null;
  const runs = ofKind(measures, "run").length;
  const byTrain = ofKind(measures, "train-landing").length;
  return {
    landings: landings.length,
    medianSeconds: percentile(0.5),
    p95Seconds: percentile(0.95),
    blockedCards: new Set(ofKind(measures, "block").map(({ cardId }) => cardId)).size,
    conflictsSettled: ofKind(measures, "settled").length,
    runs,
    runsPerLanding: byTrain > 0 ? Math.round((100 * runs) / byTrain) / 100 : null,
  };
}

/** A card counts once under each name, however often it is pushed and judged again. */
function rankingOf(measures: Measure[]): Ranking {
  const counted = new Map<string, Set<unknown>>();
  for (const measure of measures) {
    const name = measure.name ?? "";
    counted.set(name, (counted.get(name) ?? new Set()).add(measure.cardId ?? measure));
  }
  return [...counted]
    .map(([name, { size }]) => ({ name, count: size }))
    .sort((a, b) => b.count - a.count || a.name.localeCompare(b.name));
}

function ofKind(measures: Measure[], wanted: Measure["kind"]): Measure[] {
  return measures.filter(({ kind }) => kind === wanted);
}

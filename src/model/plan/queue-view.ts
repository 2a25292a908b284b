// One target's queue as people and agents see it: the runs in flight, each card's place, and an estimate.
import { z } from "zod";
import { endOf, testBranchOf } from "../attempt.js";
import type { Card } from "../card.js";
import { redTargetSchema } from "../refusal.js";
import { queuePlaceSchema } from "../views.js";
import { usualRunMs } from "./pace.js";
import type { Queue } from "./queue.js";
import { flakesShownBy } from "./test-record.js";
import { trainOf } from "./train.js";

/** About how many waiting cards one run takes on. */
const CARDS_PER_RUN = 4;

export const queueViewSchema = z.object({
  target: z.string(),
  redTarget: redTargetSchema.nullable().describe("Set while CI fails on the target itself"),
  usualRunSeconds: z.int().nullable().describe("The median of the last runs. Null until one has ended"),
  cards: z.array(queuePlaceSchema.extend({ id: z.string(), pull: z.int().nullable(), branch: z.string() })),
  runs: z.array(
    z.object({
      branch: z.string(),
      commit: z.string(),
      cards: z.array(z.string()).describe("Their ids. A run with none tests the target itself"),
      since: z.iso.datetime(),
    }),
  ),
  flakes: redTargetSchema.shape.checks.describe("The checks that lately failed and passed on one tree"),
});

export type QueueView = z.infer<typeof queueViewSchema>;

/**
 * `line` is in the order of `inLine`, and places are in the order in which cards are expected to land. Those that CI is
 * testing on their way to the target go first, and a suspect loses the time of one run.
 */
export function viewOfQueue(target: string, queue: Queue, line: Card[], now: number): QueueView {
  const { attempts, history, settings } = queue;
  const { lead, suspects } = trainOf(
    queue,
    line.map((card) => [card]),
  );
  const runs = attempts.flatMap((run) => (run.stage === "built" ? [] : { ...run, since: run.testedSince ?? now }));
  const runMs = usualRunMs(history);
  const redTarget = line.find((card) => card.redTarget)?.redTarget ?? null;
  const ahead = lead?.cards.filter((card) => line.includes(card)) ?? [];

  const suspected = redTarget ? [] : suspects.flat();
  const behind = line.filter((card) => !ahead.includes(card));
  const runsBefore = new Map(
    behind.map((card, index) => [
      card,
      Math.floor(index / (CARDS_PER_RUN * settings.checks.parallel_runs)) + Number(suspected.includes(card)),
    ]),
  );
  const waitOf = (card: Card): number => runsBefore.get(card) ?? 0;

  const cards = [...ahead, ...behind.sort((a, b) => waitOf(a) - waitOf(b))].map((card, index) => {
    const holding = runs.filter((run) => run.cards.includes(card));
    const isSuspect = suspected.includes(card);
    const start = ahead.includes(card) ? (holding[0]?.since ?? now) : now + waitOf(card) * (runMs ?? 0);
    const expectedAt = runMs === undefined || redTarget ? null : new Date(Math.max(now, start + runMs)).toISOString();
    const { id, pull, branch } = card;
    return { id, pull, branch, place: index + 1, runs: holding.map(testBranchOf), isSuspect, expectedAt };
  });
  return {
    ...{ target, redTarget, cards },
    usualRunSeconds: runMs === undefined ? null : Math.round(runMs / 1000),
    runs: runs.map((run) => ({
      ...{ branch: testBranchOf(run), commit: endOf(run) },
      ...{ cards: run.links.map(({ cardId }) => cardId), since: new Date(run.since).toISOString() },
    })),
    flakes: [...new Set(history.filter(({ hasPassed }) => hasPassed).flatMap((run) => flakesShownBy(run, history)))],
  };
}

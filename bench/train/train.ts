import { writeFile } from "node:fs/promises";
import type { Command } from "commander";
import { type Load, type Policy, World } from "../../test/support/simulated-ci.js";
import { train } from "../../test/support/simulated-train.js";
import { quantile } from "../cost.js";
import { BASELINES } from "./baselines.js";
import { chartOf } from "./chart.js";

const USUAL: Omit<Load, "cards"> = { arrivals: 3, bad: 0.05, pairs: 0, flakes: 0.03, spread: 0.2, parallelRuns: 4 };
const ARRIVALS = [0.5, 1, 2, 3, 4];
const VARIED: Partial<Load>[] = [
  ...ARRIVALS.map((arrivals) => ({ arrivals })),
  { bad: 0, flakes: 0, arrivals: 2 },
  { bad: 0, flakes: 0 },
  { bad: 0.1, arrivals: 2 },
  { bad: 0.15, arrivals: 2 },
  { pairs: 0.02 },
  { flakes: 0.1 },
  { spread: 0.7 },
];
const QUEUES = { "the train": train, ...BASELINES };

export function addTrain(program: Command): void {
  program
    .command("train")
    .description("simulate the merge train beside three other queues")
    .option("--seeds <n>", "how many simulations of each load", Number, 20)
    .option("--cards <n>", "how many cards arrive in each", Number, 500)
    .option("--all", "vary the load too")
    .option("--chart <file>", "with --all: draw the waits by arrivals, as SVG")
    .action(async ({ seeds, cards, all, chart }) => {
      const waits: Record<string, number[]> = {};
      for (const change of all ? VARIED : [{}]) {
        const load = { ...USUAL, ...change, cards };
        const rows = Object.entries(QUEUES).map(([name, policy]) => [name, measure(policy, load, seeds)] as const);
        const [own, ...others] = rows.map(([, row]) => row["p95 wait"]);
        console.log(`\n${JSON.stringify(load)}: ${(own / Math.min(...others)).toFixed(2)} of the best other p95 wait`);
        console.table(Object.fromEntries(rows));
        for (const [name, row] of rows)
          waits[name] = [...(waits[name] ?? []), row["p95 wait"]].slice(0, ARRIVALS.length);
      }
      if (all && chart) await writeFile(chart, chartOf(ARRIVALS, waits));
    });
}

/** Waits are in runs' time, from the request to the landing. */
function measure(policy: Policy, load: Load, seeds: number) {
  const worlds = Array.from({ length: seeds }, (_, seed) => new World(load, seed + 1).simulate(policy));
  const waits = worlds.flatMap((world) => world.waits);
  const total = (count: (world: World) => number) => worlds.reduce((sum, world) => sum + count(world), 0);
  const rounded = (value: number) => Number(value.toFixed(2));
  return {
    "median wait": rounded(quantile(waits, 0.5)),
    "p95 wait": rounded(quantile(waits, 0.95)),
    "runs for each landed card": rounded(total(({ runs }) => runs) / waits.length),
    "good cards blocked in 1,000": rounded((1000 * total(({ goodBlocked }) => goodBlocked)) / waits.length),
    "untested trees": total(({ untested }) => untested),
  };
}

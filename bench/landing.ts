import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Command } from "commander";
import { createCommit } from "../src/git/commits.js";
import { mergeCommits } from "../src/git/merge.js";
import { type LocalGuard, openLocalGuard } from "../src/local/guard.js";
import { landLocally } from "../src/local/land.js";
import { runNode } from "./baseline.js";
import { type Cost, costOf, quantile, sum } from "./cost.js";
import { BENCH_ENV, Ground, gitIn } from "./landing-ground.js";
import { landByRecipe } from "./recipe.js";
import { inScratchFolder } from "./scratch-folder.js";

const CLI = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
const WARM_UP = 5;

interface Pair {
  recipe: Cost;
  guard: Cost;
}

export function addLanding(program: Command): void {
  program
    .command("landing")
    .description("land small branches on a local remote, each beside the usual recipe with a temporary worktree")
    .argument("<repository>", "a local clone")
    .option("--count <n>", "how many landings in a running process", Number, 30)
    .option("--cold <n>", "how many runs of the `land` command", Number, 5)
    .action(async (source: string, { count, cold }: { count: number; cold: number }) => {
      Object.assign(process.env, BENCH_ENV);
      await inScratchFolder(async (folder) => {
        const usual = await Ground.create(join(folder, "recipe"), source, "off");
        const warm = await compareWarm(usual, await Ground.create(join(folder, "warm"), source, "off"), count);
        const commands = await compareCold(usual, await Ground.create(join(folder, "cold"), source, "on"), cold, count);
        console.table({
          "merge step": summary(warm.map(({ merge }) => merge)),
          "whole landing, rules off": summary(warm.map(({ whole }) => whole)),
          "cold land, rules on": summary(commands),
        });
      });
    });
}

/** The two take turns, so that a busy machine slows both alike. */
async function compareWarm(usual: Ground, ground: Ground, count: number): Promise<{ merge: Pair; whole: Pair }[]> {
  const guard = await openLocalGuard(ground.clone);
  const pairs = [];
  try {
    for (let number = 0; number < WARM_UP + count; number++) {
      const recipe = await usual.withBranch(number, (branch) => landByRecipe(usual, branch));
      const ours = await ground.withBranch(number, (branch) => landByGuard(guard, ground, branch));
      pairs.push({
        merge: { recipe: recipe.merge, guard: ours.merge },
        whole: { recipe: recipe.whole, guard: ours.whole },
      });
    }
  } finally {
    await guard.close();
  }
  return pairs.slice(WARM_UP);
}

async function compareCold(usual: Ground, ground: Ground, count: number, warmCount: number): Promise<Pair[]> {
  const pairs: Pair[] = [];
  for (let run = 0; run <= count; run++) {
    const number = WARM_UP + warmCount + run;
    const { whole: recipe } = await usual.withBranch(number, (branch) => landByRecipe(usual, branch));
    const guard = await ground.withBranch(number, (branch) =>
      costOf(runNode, [CLI, "land", branch, "--repo", ground.clone]),
    );
    pairs.push({ recipe, guard });
  }
  // The first finds the target where it began, and so needs no type check.
  return pairs.slice(1);
}

async function landByGuard(guard: LocalGuard, ground: Ground, branch: string): Promise<{ merge: Cost; whole: Cost }> {
  const parents = (await gitIn(ground.clone, "rev-parse", "origin/main", branch)).split("\n");
  const [tip = "", head = ""] = parents;
  const merge = await costOf(async () => {
    const { tree } = await mergeCommits(guard.clone.dir, tip, head);
    await createCommit(guard.clone.dir, { tree, parents, message: branch, author: { name: "Bench", email: "" } });
  });
  return { merge, whole: await costOf(landLocally, guard, branch) };
}

/** Medians of wall time. CPU time is counted in ticks of 10 ms, so only its mean says anything. */
function summary(pairs: Pair[]): Record<string, number> {
  const [recipe, guard] = (["recipe", "guard"] as const).map((side) => {
    const costs = pairs.map((pair) => pair[side]);
    return {
      wall: quantile(
        costs.map(({ wall }) => wall),
        0.5,
      ),
      cpu: sum(costs).cpu / costs.length,
    };
  }) as [Cost, Cost];
  const ratio = (clock: keyof Cost): number => Number((recipe[clock] / guard[clock]).toFixed(2));
  return {
    "recipe ms": Math.round(recipe.wall * 1000),
    "Guard ms": Math.round(guard.wall * 1000),
    "times as fast": ratio("wall"),
    "recipe CPU ms": Math.round(recipe.cpu * 1000),
    "Guard CPU ms": Math.round(guard.cpu * 1000),
    "times as cheap": ratio("cpu"),
  };
}

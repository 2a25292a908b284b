import { join } from "node:path";
import { type Command, Option } from "commander";
import { takeTurn } from "../src/guard/integrate/integrate.js";
import { preview } from "../src/guard/observe/preview.js";
import { awaitLanding } from "../src/local/branches.js";
import { openLocalGuard } from "../src/local/guard.js";
import { requestLanding } from "../src/local/request.js";
import { branchSubject } from "../src/model/card.js";
import { fullCheck } from "./baseline.js";
import { type Cost, costOf, sum, withPeakMemory } from "./cost.js";
import { BENCH_ENV, Ground, gitIn } from "./landing-ground.js";
import { landByRecipe } from "./recipe.js";
import { inScratchFolder } from "./scratch-folder.js";

const ACTOR = { id: 0, login: BENCH_ENV.GIT_AUTHOR_NAME, email: BENCH_ENV.GIT_AUTHOR_EMAIL, bot: false };

interface Options {
  cards: number;
  many?: number;
  rules: "on" | "off";
  project: string[];
  checks: number;
}

interface Drained extends Cost {
  memoryMb: number;
}

export function addDrain(program: Command): void {
  program
    .command("drain")
    .description("land a queue of ready cards on a local remote, beside the usual recipe for one after the other")
    .argument("<repository>", "a local clone")
    .option("--cards <n>", "how many cards", Number, 50)
    .option("--many <n>", "drain this many as well, and compare the two", Number)
    .addOption(
      new Option("--rules <level>", "with `on`, the recipe runs tsc too").choices(["on", "off"]).default("off"),
    )
    .option("--project <paths...>", "the tsconfig for that; the first one that exists", ["tsconfig.json"])
    .option("--checks <n>", "how many of the recipe's runs of tsc are made; their mean stands for all", Number, 3)
    .action((source: string, options: Options) => {
      Object.assign(process.env, BENCH_ENV);
      return inScratchFolder((folder) => compare(folder, source, options));
    });
}

async function compare(folder: string, source: string, options: Options): Promise<void> {
  const { cards, many, rules } = options;
  const ground = (name: string): Promise<Ground> => Ground.create(join(folder, name), source, rules);
  const recipe = await drainByRecipe(await ground("recipe"), options);
  const few = await drainByGuard(await ground("few"), cards);
  const rows: Record<string, object> = {
    [`recipe, ${cards} cards`]: rowOf(recipe),
    [`Guard, ${cards} cards`]: rowOf(few),
    "times as fast": rowOf({ wall: recipe.wall / few.wall, cpu: recipe.cpu / few.cpu }),
  };
  if (many !== undefined) {
    const { wall, cpu, memoryMb } = await drainByGuard(await ground("many"), many);
    rows[`Guard, ${many} cards`] = rowOf({ wall, cpu, memoryMb });
    rows[`${many} against ${cards}`] = rowOf({
      wall: wall / few.wall,
      cpu: cpu / few.cpu,
      memoryMb: memoryMb / few.memoryMb,
    });
  }
  console.table(rows);
}

async function drainByRecipe(ground: Ground, { cards, rules, project, checks }: Options): Promise<Cost> {
  const branches = await ground.addBranches(cards);
  const costs: Cost[] = [];
  for (const { branch } of branches) costs.push((await landByRecipe(ground, branch)).whole);
  await ground.requireLanded(branches.map(({ head }) => head));
  if (rules === "off") return sum(costs);

  const runs = Math.min(checks, cards);
  for (let run = 0; run < runs; run++) {
    const merge = await gitIn(ground.remote, "rev-parse", `main~${Math.floor((run * cards) / runs)}`);
    const { wall, cpu } = await fullCheck({ path: ground.remote }, merge, project);
    costs.push({ wall: (wall * cards) / runs, cpu: (cpu * cards) / runs });
  }
  return sum(costs);
}

/** Every card is asked to land and has its preview before the clock starts. It stops when the last one is Done. */
async function drainByGuard(ground: Ground, cards: number): Promise<Drained> {
  const branches = await ground.addBranches(cards);
  const wishes = branches.map(({ branch, head }) => ({ subject: branchSubject(branch), branch, head, actor: ACTOR }));
  const guard = await openLocalGuard(ground.clone);
  const leaves = await Promise.all(wishes.map((wish) => awaitLanding(guard, wish)));
  try {
    for (const wish of wishes) {
      await requestLanding(guard, wish);
      await preview(guard.context, wish.subject);
    }
    const [cost, memoryMb] = await withPeakMemory(() => costOf(takeTurn, guard.onlineContext), { includesOwn: true });
    await ground.requireLanded(branches.map(({ head }) => head));
    return { ...cost, memoryMb };
  } finally {
    for (const leave of leaves) await leave();
    await guard.close();
  }
}

function rowOf({ wall, cpu, memoryMb }: Cost & Partial<Drained>): Record<string, number> {
  const rounded = (value: number): number => Number(value.toFixed(2));
  return { "wall s": rounded(wall), "CPU s": rounded(cpu), ...(memoryMb && { "peak MB": rounded(memoryMb) }) };
}

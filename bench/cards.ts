import { join } from "node:path";
import type { Command } from "commander";
import type { Pull } from "../test/support/pull.js";
import { BusyRepository, fileOf } from "./busy-repository.js";
import { quantile } from "./cost.js";
import { inScratchFolder } from "./scratch-folder.js";

const WARM_UP = 5;

interface Options {
  few: number;
  many: number;
  count: number;
}

export function addCards(program: Command): void {
  program
    .command("cards")
    .description("time a declaration, and count the writes after one push, with few and with many open cards")
    .option("--few <n>", "the smaller number of cards", Number, 50)
    .option("--many <n>", "the larger number", Number, 500)
    .option("--count <n>", "how many declarations", Number, 40)
    .action((options: Options) => inScratchFolder((folder) => compare(folder, options)));
}

async function compare(folder: string, { few, many, count }: Options): Promise<void> {
  const sides: BusyRepository[] = [];
  try {
    for (const cards of [few, many])
      sides.push(await BusyRepository.create(join(folder, `${sides.length}`), cards, many));
    const times = await timeDeclarations(sides, count, few);
    const rows: Record<string, object> = {};
    for (const [index, side] of sides.entries()) {
      const at = (share: number) => Math.round(quantile(times[index] ?? [], share));
      rows[`${side.pulls.length} cards`] = {
        "median ms": at(0.5),
        "p90 ms": at(0.9),
        ...(await countWrites(side)),
      };
    }
    console.table(rows);
    const [small = 0, large = 0] = times.map((each) => quantile(each, 0.5));
    console.log(`A declaration takes ${(large / small).toFixed(2)} times as long with ${many} cards as with ${few}.`);
  } finally {
    for (const side of sides) await side.close();
  }
}

/** The two sides take turns, so that other work on the machine slows both alike. */
async function timeDeclarations(sides: BusyRepository[], count: number, cards: number): Promise<number[][]> {
  const times = sides.map((): number[] => []);
  for (let round = 0; round < WARM_UP + count; round++) {
    const files = [fileOf((round * 2) % (cards - 1)), `new-${round}/**`];
    for (const [index, side] of sides.entries()) {
      const start = performance.now();
      const conflicts = await side.declare({ branch: "planned", files, symbols: [`work${round}`], dependencies: "db" });
      if (round >= WARM_UP) times[index]?.push(performance.now() - start);
      if (conflicts !== 2) throw new Error(`The declaration overlaps two cards, but ${conflicts} were reported.`);
      await side.settle();
    }
  }
  return times;
}

/** The last card's push comes to conflict with the card before it. */
async function countWrites(side: BusyRepository): Promise<Record<string, number>> {
  const [neighbour, pushed] = side.pulls.slice(-2) as [Pull, Pull];
  const before = side.sandbox.requests.length;
  await pushed.push({ [fileOf(side.pulls.length - 1)]: ["line 3.", "A rival."] });
  await side.settle();
  const writes = side.sandbox.requests
    .slice(before)
    .filter(({ method, path }) => method !== "GET" && path.startsWith("/repos/"));

  const own: string[] = [];
  for (const pull of [neighbour, pushed])
    own.push(`/issues/${pull.number}/`, `/check-runs/${(await pull.check()).id}/`);
  const isOwn = ({ path }: { path: string }): boolean => own.some((part) => `${path}/`.includes(part));
  // The new head's check run is made at a path that names no card. A second one there would be another card's.
  const others = writes.filter((write) => !isOwn(write)).length - 1;
  return { "writes for the two": writes.length - others, "writes for other cards": others };
}

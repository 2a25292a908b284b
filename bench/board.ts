import { join } from "node:path";
import type { Command } from "commander";
import { Visitor } from "../test/web/visitor.js";
import { BusyRepository } from "./busy-repository.js";
import { quantile } from "./cost.js";
import { inScratchFolder } from "./scratch-folder.js";

const WARM_UP = 5;
const VIEWS = {
  "the whole board": "",
  "a search": "?q=task-1",
  "a path": "?path=area-1*/*.txt",
  "one state": "?state=working",
};

interface Options {
  few: number;
  many: number;
  count: number;
}

export function addBoard(program: Command): void {
  program
    .command("board")
    .description("time the board's page, each time after a card has changed, with few and with many open cards")
    .option("--few <n>", "the smaller number of cards", Number, 50)
    .option("--many <n>", "the larger number", Number, 500)
    .option("--count <n>", "how many loads of each view", Number, 30)
    .action((options: Options) => inScratchFolder((folder) => compare(folder, options)));
}

async function compare(folder: string, { few, many, count }: Options): Promise<void> {
  const sides: BusyRepository[] = [];
  try {
    for (const cards of [few, many])
      sides.push(await BusyRepository.create(join(folder, `${sides.length}`), cards, many));
    const visitors = await Promise.all(sides.map(({ url }) => Visitor.signIn(url, "admin")));
    const rows: Record<string, object> = {};
    const addRow = (name: string, times: number[][]): void => {
      const [small = 0, large = 0] = times.map((each) => quantile(each, 0.5));
      const figures = { [`${few} cards, ms`]: small, [`${many} cards, ms`]: large, ratio: large / small };
      rows[name] = Object.fromEntries(Object.entries(figures).map(([key, value]) => [key, Number(value.toFixed(2))]));
    };

    const first: number[][] = [];
    for (const visitor of visitors) first.push([await timeLoad(visitor, "")]);
    addRow("the first load after a start", first);
    let edits = 0;
    for (const [name, query] of Object.entries(VIEWS)) {
      const times = sides.map((): number[] => []);
      // The two sides take turns, so that other work on the machine slows both alike.
      for (let round = 0; round < WARM_UP + count; round++, edits++) {
        for (const [index, side] of sides.entries()) {
          await side.pulls[edits % few]?.update({ title: `Do task-${(edits % few) + 1}, take ${edits}` });
          await side.settle();
          const time = await timeLoad(visitors[index] as Visitor, query);
          if (round >= WARM_UP) times[index]?.push(time);
        }
      }
      addRow(name, times);
    }
    console.table(rows);
  } finally {
    for (const side of sides) await side.close();
  }
}

async function timeLoad(visitor: Visitor, query: string): Promise<number> {
  const start = performance.now();
  const { text } = await visitor.get(`/repos/acme/app${query}`);
  if (!text.includes('class="tile"')) throw new Error(`The board at "${query}" shows no card.`);
  return performance.now() - start;
}

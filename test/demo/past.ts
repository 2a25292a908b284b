// A demo has no past, so its charts are given a made-up one.
import type { Measure } from "../../src/model/insights/measures.js";
import { repositoryIds } from "../../src/store/repositories.js";
import { openStore } from "../../src/store/store.js";
import { seeded } from "../sandbox/http/seeded.js";

const HOUR_MS = 3_600_000;
const RULES = ["text-conflict", "type-conflict", "tests-failed", "failed-checks", "migration-collision"];
const FILES = ["package.json", "src/index.ts", "src/prices.ts", "CHANGELOG.md", "src/cart.ts", "src/users.ts"];

export async function inventPast(databaseUrl: string) {
  const random = seeded(1);
  // The first ones are the commonest.
  const pick = (names: string[]) => names[Math.floor(random() ** 2 * names.length)];
  const sometimes = (chance: number, ...measures: Measure[]) => (random() < chance ? measures : []);
  const store = await openStore(databaseUrl);
  const [repositoryId] = await repositoryIds(store.db);
  for (let hoursAgo = 1; hoursAgo <= 30 * 24; hoursAgo++) {
    const at = new Date(Date.now() - hoursAgo * HOUR_MS);
    const load = (at.getUTCDay() % 6 === 0 ? 4 : 12) * (1.5 - hoursAgo / 720);
    const data = Array.from({ length: Math.ceil(load * (0.4 + random())) }, (_, card) => {
      const [cardId, file] = [`past-${hoursAgo}-${card}`, pick(FILES)];
      const measures: Measure[] = [
        { kind: "landing", cardId, seconds: Math.round(30 - (30 + 3 * load) * Math.log(1 - random())) },
        { kind: "train-landing", cardId },
        ...sometimes(0.95 - load / 60, { kind: "run" }),
        ...sometimes(0.1, { kind: "settled", cardId, name: file }, { kind: "collision", cardId, name: file }),
        ...sometimes(0.07, { kind: "block", cardId, name: pick(RULES) }),
        ...sometimes(0.015, { kind: "flake", name: pick(["e2e", "test"]) }),
      ];
      return measures.map((measure) => ({ ...measure, repositoryId, at }));
    });
    await store.transaction((tx) => tx.measure.createMany({ data: data.flat() }));
  }
  await store.close();
}

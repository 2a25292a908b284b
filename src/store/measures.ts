import type { DatedMeasure } from "../model/insights/insights.js";
import { type Measure, measureSchema } from "../model/insights/measures.js";
import type { Db, Tx } from "./store.js";

/** A busy month has hundreds of thousands, and reading them at once would hold up the webhooks. */
const BATCH = 5000;

export async function addMeasures(tx: Tx, repositoryId: string, measures: Measure[]): Promise<void> {
  if (measures.length > 0) await tx.measure.createMany({ data: measures.map((one) => ({ ...one, repositoryId })) });
}

export async function measuresSince(db: Db, repositoryId: string, since: number): Promise<DatedMeasure[]> {
  const measures: DatedMeasure[] = [];
  for (let skip = 0; measures.length === skip; skip += BATCH) {
    const rows = await db.measure.findMany({
      ...{ where: { repositoryId, at: { gte: new Date(since) } }, omit: { id: true, repositoryId: true } },
      ...{ orderBy: [{ at: "asc" }, { id: "asc" }], skip, take: BATCH },
    });
    measures.push(...rows.map((row) => ({ ...measureSchema.parse(row), at: row.at.getTime() })));
  }
  return measures;
}

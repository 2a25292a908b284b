import { type Overlap, rankOf, storedOverlapSchema } from "../model/work.js";
import { type Db, type Tx, toJson } from "./store.js";
import { batches } from "./work.js";

// Among equal ranks the oldest come first, so that new work seldom changes what the others show.
export const PRESSING_FIRST = [{ rank: "desc" }, { since: "asc" }, { otherId: "asc" }] as const;

/** The most pressing first. */
export async function overlapsOn(db: Db, workId: string, take?: number): Promise<Overlap[]> {
  const rows = await db.overlap.findMany({ where: { workId }, orderBy: [...PRESSING_FIRST], take });
  return rows.map((row) => storedOverlapSchema.parse(row.content));
}

/** Those of `workIds` that have `count` or more overlaps which come before one of this rank and age. */
export async function withMorePressing(
  db: Db,
  workIds: string[],
  { rank, since }: { rank: number; since: number },
  count: number,
): Promise<string[]> {
  if (workIds.length === 0) return [];
  const OR = [{ rank: { gt: rank } }, { rank, since: { lt: new Date(since) } }];
  const found: string[] = [];
  for (const batch of batches(workIds)) {
    const rows = await db.overlap.groupBy({ by: ["workId"], where: { workId: { in: batch }, OR }, _count: true });
    found.push(...rows.flatMap(({ workId, _count }) => (_count >= count ? workId : [])));
  }
  return found;
}

/** How each neighbour sees this work, by the neighbour's id. */
export async function overlapsWith(db: Db, otherId: string): Promise<Map<string, Overlap>> {
  const rows = await db.overlap.findMany({ where: { otherId } });
  return new Map(rows.map((row) => [row.workId, storedOverlapSchema.parse(row.content)]));
}

export async function overlapsByWork(db: Db, repositoryId: string): Promise<Map<string, Overlap[]>> {
  const byWork = new Map<string, Overlap[]>();
  for (const row of await db.overlap.findMany({ where: { work: { repositoryId } }, orderBy: [...PRESSING_FIRST] })) {
    const own = byWork.get(row.workId) ?? [];
    own.push(storedOverlapSchema.parse(row.content));
    byWork.set(row.workId, own);
  }
  return byWork;
}

/** Each pair is how this work sees the other, then how the other sees it. */
export async function replaceOverlaps(tx: Tx, id: string, pairs: [Overlap, Overlap][]): Promise<void> {
  await tx.overlap.deleteMany({ where: { OR: [{ workId: id }, { otherId: id }] } });
  const rowOf = (workId: string, overlap: Overlap) => ({
    workId,
    otherId: overlap.id,
    rank: rankOf(overlap),
    since: new Date(overlap.since),
    content: toJson(overlap),
  });
  const data = pairs.flatMap(([ours, theirs]) => [rowOf(id, ours), rowOf(ours.id, theirs)]);
  if (data.length > 0) await tx.overlap.createMany({ data });
}

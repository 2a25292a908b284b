import { randomUUID } from "node:crypto";
import { type Work, workSchema } from "../model/work.js";
import { keysOf, type Lookup } from "../model/work-keys.js";
import { type Db, type Tx, toJson } from "./store.js";

/** Well within what one statement may bind. */
const BATCH = 200;
/** In characters. PostgreSQL refuses an index entry of over 2,704 bytes. */
const LONGEST_KEY = 500;

export async function findWork(db: Db, id: string): Promise<Work | undefined> {
  const row = await db.work.findUnique({ where: { id } });
  return row ? workSchema.parse(row.content) : undefined;
}

export async function listWork(db: Db, repositoryId: string): Promise<Work[]> {
  const rows = await db.work.findMany({ where: { repositoryId }, orderBy: { id: "asc" } });
  return rows.map((row) => workSchema.parse(row.content));
}

/** The ids of the work whose card has landed or was closed. */
export async function endedWork(db: Db, repositoryId: string): Promise<string[]> {
  const where = { repositoryId, card: { state: { in: ["done", "closed"] } } };
  return (await db.work.findMany({ where, select: { id: true } })).map(({ id }) => id);
}

/** Stores the work and updates its index keys. `earlier` is what was stored before. */
export async function saveWork(tx: Tx, repositoryId: string, work: Work, earlier?: Work): Promise<void> {
  const { id: workId, subject } = work;
  const data = { repositoryId, cardId: subject === null ? null : workId, content: toJson(work), stamp: randomUUID() };
  await tx.work.upsert({ where: { id: workId }, create: { id: workId, ...data }, update: data, select: { id: true } });
  const [before, after] = [new Set(earlier && keysOf(earlier).map(clipped)), new Set(keysOf(work).map(clipped))];
  for (const keys of batches([...before].filter((key) => !after.has(key))))
    await tx.workKey.deleteMany({ where: { workId, key: { in: keys } } });
  for (const keys of batches([...after].filter((key) => !before.has(key))))
    await tx.workKey.createMany({ data: keys.map((key) => ({ repositoryId, key, workId })) });
}

/** For work whose overlaps have changed through a neighbour. */
export async function restampWork(tx: Tx, ids: string[]): Promise<void> {
  for (const batch of batches(ids))
    await tx.work.updateMany({ where: { id: { in: batch } }, data: { stamp: randomUUID() } });
}

/** Its keys and both sides of its overlaps go with it. */
export async function deleteWork(tx: Tx, id: string): Promise<void> {
  await tx.work.deleteMany({ where: { id } });
}

export async function workFiledUnder(db: Db, repositoryId: string, { keys, prefixes }: Lookup): Promise<Work[]> {
  // A range uses the index, where LIKE would not.
  const ranges = prefixes.map(clipped).map((prefix) => ({ gte: prefix, lt: `${prefix}\u{10ffff}` }));
  const ids = new Set<string>();
  for (const key of [...batches(keys.map(clipped)).map((batch) => ({ in: batch })), ...ranges]) {
    const rows = await db.workKey.findMany({ where: { repositoryId, key }, select: { workId: true } });
    for (const { workId } of rows) ids.add(workId);
  }
  const found: Work[] = [];
  for (const batch of batches([...ids])) {
    const rows = await db.work.findMany({ where: { id: { in: batch } } });
    found.push(...rows.map((row) => workSchema.parse(row.content)));
  }
  return found;
}

export async function isAnyFiledUnder(db: Db, repositoryId: string, key: string): Promise<boolean> {
  return (await db.workKey.findFirst({ where: { repositoryId, key }, select: { workId: true } })) !== null;
}

/** A shorter key finds more neighbours, and never fewer. */
function clipped(key: string): string {
  return key.length > LONGEST_KEY ? [...key].slice(0, LONGEST_KEY).join("") : key;
}

export function batches<Item>(items: Item[]): Item[][] {
  return Array.from({ length: Math.ceil(items.length / BATCH) }, (_, index) =>
    items.slice(index * BATCH, (index + 1) * BATCH),
  );
}

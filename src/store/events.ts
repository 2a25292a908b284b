import { AUDITED_KINDS, type Event } from "../model/event.js";
import type { Prisma } from "./generated/client.js";
import type { Db, Tx } from "./store.js";

/** For an event that changes no card. `changeCard` records the others. */
export async function addEvent(
  tx: Tx,
  data: Pick<Event, "actor" | "kind" | "why"> & { repositoryId: string; cardId?: string },
): Promise<void> {
  await tx.event.create({ data });
}

/** Newest first. */
export function auditedEvents(db: Db, repositoryId: string, take: number, before?: number): Promise<Event[]> {
  return findEvents(db, { repositoryId, kind: { in: AUDITED_KINDS }, id: { lt: before } }, "desc", take);
}

/** Newest first. */
export function eventsOfCard(db: Db, cardId: string, take: number): Promise<Event[]> {
  return findEvents(db, { cardId }, "desc", take);
}

/** Oldest first. */
export function eventsAfter(db: Db, repositoryId: string, after: number, take: number): Promise<Event[]> {
  return findEvents(db, { repositoryId, id: { gt: after } }, "asc", take);
}

export async function lastEventId(db: Db, repositoryId: string): Promise<number> {
  return (await findEvents(db, { repositoryId }, "desc", 1))[0]?.id ?? 0;
}

/** A value that changes whenever live work does, including the changes that leave no event. */
export async function stampOfWork(db: Db, repositoryId: string): Promise<string> {
  const live = { repositoryId, state: { in: ["working", "queued", "integrating", "blocked"] } };
  return JSON.stringify([
    await db.card.aggregate({ where: live, _sum: { version: true }, _count: true }),
    await db.work.findMany({ where: { repositoryId, cardId: null }, select: { stamp: true }, orderBy: { id: "asc" } }),
    await db.lease.findUnique({ where: { repositoryId }, select: { holder: true } }),
  ]);
}

async function findEvents(db: Db, where: Prisma.EventWhereInput, id: "asc" | "desc", take: number): Promise<Event[]> {
  const rows = await db.event.findMany({
    where,
    orderBy: { id },
    take,
    omit: { repositoryId: true, cardId: true },
    include: { card: { select: { id: true, pull: true, branch: true } } },
  });
  return rows.map((row) => ({ ...row, at: row.at.toISOString() }));
}

// What lets the board read only the cards that have changed.
import type { HostTime } from "../model/facts.js";
import { type Overlap, storedOverlapSchema, type Work, workSchema } from "../model/work.js";
import { cardOf, type StoredCard } from "./card-row.js";
import { overlapsOn, PRESSING_FIRST } from "./overlaps.js";
import type { Db } from "./store.js";
import { batches } from "./work.js";

export interface BoardRow {
  card?: StoredCard;
  work?: Work;
  overlaps: Overlap[];
}

/**
 * By id, a value that changes with the card, its work or its most pressing overlaps. It has every live card, the work
 * that is only declared, and the cards that have landed `since`.
 */
export async function boardStamps(db: Db, repositoryId: string, since: HostTime): Promise<Map<string, string>> {
  const recent = { gte: new Date(since) };
  const OR = [
    { state: { in: ["working", "queued", "integrating", "blocked"] } },
    // A comment on an old landing has it read again.
    { state: "done", readAt: recent, OR: [{ closedAt: null }, { closedAt: recent }] },
  ];
  const cards = await db.card.findMany({ where: { repositoryId, OR }, select: { id: true, version: true } });
  const work = await db.work.findMany({ where: { repositoryId }, select: { id: true, cardId: true, stamp: true } });
  const stamps = new Map(cards.map(({ id, version }) => [id, String(version)]));
  for (const { id, cardId, stamp } of work)
    if (cardId === null || stamps.has(id)) stamps.set(id, `${stamps.get(id)} ${stamp}`);
  return stamps;
}

/** By id, each with its `mostOverlaps` most pressing. */
export async function boardRows(db: Db, ids: string[], mostOverlaps: number): Promise<Map<string, BoardRow>> {
  const rows = new Map(ids.map((id): [string, BoardRow] => [id, { overlaps: [] }]));
  const rowOf = (id: string) => rows.get(id) as BoardRow;
  for (const batch of batches(ids)) {
    const id = { in: batch };
    for (const row of await db.card.findMany({ where: { id } })) rowOf(row.id).card = cardOf(row);
    for (const row of await db.work.findMany({ where: { id } })) rowOf(row.id).work = workSchema.parse(row.content);

    // Hundreds of cards on one file have too many overlaps to read at once.
    const few: string[] = [];
    for (const { workId, _count } of await db.overlap.groupBy({
      by: ["workId"],
      where: { workId: id },
      _count: true,
    })) {
      if (_count > mostOverlaps) rowOf(workId).overlaps = await overlapsOn(db, workId, mostOverlaps);
      else few.push(workId);
    }
    for (const row of await db.overlap.findMany({ where: { workId: { in: few } }, orderBy: [...PRESSING_FIRST] }))
      rowOf(row.workId).overlaps.push(storedOverlapSchema.parse(row.content));
  }
  return rows;
}

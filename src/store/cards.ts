import { isDeepStrictEqual } from "node:util";
import { CLOSED_ON_REQUEST, describeChange, describeNewCard } from "../messages/events.js";
import type { Card } from "../model/card.js";
import type { HostTime } from "../model/facts.js";
import { type Measure, measuresOf } from "../model/insights/measures.js";
import { type CardChange, closesOnRequest, isEventful, transition } from "../model/transition.js";
import { cardOf, changedColumns, rowOf, type StoredCard } from "./card-row.js";
import { announce } from "./changes.js";
import { Prisma } from "./generated/client.js";
import { addMeasures } from "./measures.js";
import type { Db, Store, Tx } from "./store.js";

export interface SubjectKey {
  repositoryId: string;
  subject: string;
}

const MOST_SQUASHED_HEADS = 500;

export async function getCard(db: Db, id: string): Promise<StoredCard> {
  return cardOf(await db.card.findUniqueOrThrow({ where: { id } }));
}

/** In the order of `ids`. */
export async function getCards(db: Db, ids: string[]): Promise<StoredCard[]> {
  const rows = await db.card.findMany({ where: { id: { in: ids } } });
  return rows.map(cardOf).sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
}

export async function latestCard(db: Db, key: SubjectKey): Promise<StoredCard | undefined> {
  const row = await db.card.findFirst({ where: key, orderBy: { generation: "desc" } });
  return row ? cardOf(row) : undefined;
}

export function liveCards(db: Db, repositoryId: string): Promise<StoredCard[]> {
  return findCards(db, { repositoryId, state: { notIn: ["done", "closed"] } });
}

export function obstructedCards(db: Db, repositoryId: string): Promise<StoredCard[]> {
  return findCards(db, { repositoryId, state: { notIn: ["done", "closed"] }, obstacles: { not: Prisma.DbNull } });
}

/** By repository, then by state. */
export async function liveCardCounts(db: Db): Promise<Map<string, Record<string, number>>> {
  const where = { state: { notIn: ["done", "closed"] } };
  const counts = new Map<string, Record<string, number>>();
  for (const { repositoryId, state, _count } of await db.card.groupBy({
    by: ["repositoryId", "state"],
    where,
    _count: true,
  }))
    counts.set(repositoryId, { ...counts.get(repositoryId), [state]: _count });
  return counts;
}

/** By state, over all guarded repositories. */
export async function liveCardTotals(db: Db): Promise<Record<string, number>> {
  const states = ["working", "queued", "integrating", "blocked"];
  const where = { state: { in: states }, repository: { active: true } };
  const rows = await db.card.groupBy({ by: ["state"], where, _count: true });
  return Object.fromEntries(states.map((state) => [state, rows.find((row) => row.state === state)?._count ?? 0]));
}

export function queuedCards(db: Db, repositoryId: string): Promise<StoredCard[]> {
  return findCards(db, { repositoryId, state: "queued" });
}

/** The queued ones, and those that an open attempt carries. */
export function cardsOnTheirWay(db: Db, repositoryId: string): Promise<StoredCard[]> {
  return findCards(db, { repositoryId, state: { in: ["queued", "integrating"] } });
}

/** A fork's branch is another branch, whatever its name. */
export function liveCardsOn(db: Db, repositoryId: string, branch: string): Promise<StoredCard[]> {
  return findCards(db, { repositoryId, branch, fork: false, state: { notIn: ["done", "closed"] } });
}

/** The live one, if there is one. */
export async function latestCardOn(db: Db, repositoryId: string, branch: string): Promise<StoredCard | undefined> {
  const [live] = await liveCardsOn(db, repositoryId, branch);
  const row = live
    ? null
    : await db.card.findFirst({ where: { repositoryId, branch, fork: false }, orderBy: { createdAt: "desc" } });
  return row ? cardOf(row) : live;
}

export function cardsOfPull(db: Db, repositoryId: string, pull: number): Promise<StoredCard[]> {
  return findCards(db, { repositoryId, pull });
}

export async function findCard(db: Db, repositoryId: string, id: string): Promise<StoredCard | undefined> {
  return (await findCards(db, { repositoryId, id }))[0];
}

export async function recentlyLanded(
  db: Db,
  repositoryId: string,
  since: HostTime,
  take: number,
): Promise<StoredCard[]> {
  const where = { repositoryId, state: "done", readAt: { gte: new Date(since) } };
  return (await db.card.findMany({ where, orderBy: { readAt: "desc" }, take })).map(cardOf);
}

export function cardsAtHead(db: Db, repositoryId: string, head: string): Promise<StoredCard[]> {
  return findCards(db, { repositoryId, head, state: { notIn: ["done", "closed"] } });
}

export function cardsClosedSince(db: Db, repositoryId: string, since: HostTime): Promise<StoredCard[]> {
  return findCards(db, { repositoryId, state: "closed", closedAt: { gte: new Date(since) } });
}

/** The cards that the host still showed as open when we last looked, landed or not. */
export function unclosedCards(db: Db, repositoryId: string): Promise<StoredCard[]> {
  return findCards(db, { repositoryId, closedAt: null });
}

export function unreportedCards(db: Db, repositoryId: string): Promise<StoredCard[]> {
  return findCards(db, { repositoryId, reported: false });
}

export function unfinishedCards(db: Db, repositoryId: string): Promise<StoredCard[]> {
  return findCards(db, { repositoryId, state: "done", pull: { not: null }, isFinished: false });
}

export async function squashedHeads(db: Db, repositoryId: string, target: string): Promise<string[]> {
  const rows = await db.card.findMany({
    where: { repositoryId, target, state: "done", squashedHead: { not: null } },
    select: { squashedHead: true },
    orderBy: { readAt: "desc" },
    take: MOST_SQUASHED_HEADS,
  });
  return rows.flatMap((row) => row.squashedHead ?? []).sort();
}

export async function createCard(tx: Tx, card: Card): Promise<void> {
  await tx.card.create({ data: { ...rowOf(card), createdAt: new Date(), events: { create: openingOf(card) } } });
}

/** Puts a new card in the place of the one with its id, whose history it carries on. */
export async function adoptCard(tx: Tx, card: Card): Promise<void> {
  const counters = { refreshes: 0, version: { increment: 1 }, reported: false };
  await tx.card.update({
    where: { id: card.id },
    data: { ...rowOf(card), ...counters, events: { create: openingOf(card) } },
  });
}

function openingOf(card: Card): Prisma.EventUncheckedCreateWithoutCardInput {
  const { repositoryId, author, state } = card;
  return { repositoryId, actor: author, kind: "opened", why: describeNewCard(card), state };
}

/** Applies changes to the card as it now stands, and appends an event for each one that matters. */
export async function changeCard(tx: Tx, id: string, ...changes: CardChange[]): Promise<Card> {
  const [card] = await changeCards(tx, [await getCard(tx, id)], () => changes);
  return card as Card;
}

/** The same in a transaction of its own. */
export function saveChange(store: Store, id: string, ...changes: CardChange[]): Promise<Card> {
  return store.transaction((tx) => changeCard(tx, id, ...changes));
}

/** The same for cards that this transaction has just read. Those that change alike are written with one query. */
export async function changeCards(
  tx: Tx,
  stored: StoredCard[],
  changesOf: (card: Card) => CardChange[],
): Promise<Card[]> {
  const events: Prisma.EventCreateManyInput[] = [];
  const measures: Measure[] = [];
  const updates: { ids: string[]; columns: Partial<Prisma.CardCreateManyInput> }[] = [];
  const cards = stored.map(({ refreshes: _, createdAt: __, version: ___, ...before }) => {
    let card: Card = before;
    const changes = changesOf(before);
    for (const change of changes) {
      const next = transition(card, change);
      if (isEventful(card, next)) events.push(eventOf(card, next, change));
      card = next;
    }
    measures.push(...measuresOf(before, card, Date.now()));
    announce(tx, { kind: "card", before, after: card, kinds: changes.map(({ kind }) => kind) });
    const columns = changedColumns(before, card);
    const alike = updates.find((update) => isDeepStrictEqual(update.columns, columns));
    if (alike) alike.ids.push(card.id);
    else if (Object.keys(columns).length > 0) updates.push({ ids: [card.id], columns });
    return card;
  });
  for (const { ids, columns } of updates) {
    await tx.card.updateMany({
      where: { id: { in: ids } },
      data: { ...columns, version: { increment: 1 }, reported: false },
    });
  }
  if (events.length > 0) await tx.event.createMany({ data: events });
  if (stored[0]) await addMeasures(tx, stored[0].repositoryId, measures);
  return cards;
}

function eventOf(before: Card, card: Card, change: CardChange): Prisma.EventCreateManyInput {
  const { id: cardId, repositoryId, state } = card;
  const actor = change.kind === "landed" ? change.landing.by : change.by;
  const [kind, why] = closesOnRequest(before, change)
    ? ["lapsed", CLOSED_ON_REQUEST]
    : [change.kind, describeChange(change, card)];
  return { repositoryId, cardId, actor, kind, why, state };
}

/** Counts a refresh that started from `seen`. False when another was stored in the meantime. */
export async function claimRefresh(tx: Tx, key: SubjectKey, seen: StoredCard | undefined): Promise<boolean> {
  if (!seen) return (await latestCard(tx, key)) === undefined;
  // A refresh that opens the next generation counts on this card too.
  const { id, refreshes } = seen;
  return (
    (await tx.card.updateMany({ where: { ...key, id, refreshes }, data: { refreshes: refreshes + 1 } })).count === 1
  );
}

/** One report serves a subject, so it settles the card's earlier generations too. */
export async function markReported(
  db: Db,
  { id, version, repositoryId, subject, generation }: StoredCard,
): Promise<void> {
  const OR = [{ id, version }, { generation: { lt: generation } }];
  const { count } = await db.card.updateMany({ where: { repositoryId, subject, OR }, data: { reported: true } });
  // A worker that was frozen may just have written over a newer report.
  if (count < generation)
    await db.card.updateMany({ where: { id, version: { not: version } }, data: { reported: false } });
}

async function findCards(db: Db, where: Prisma.CardWhereInput): Promise<StoredCard[]> {
  const rows = await db.card.findMany({
    where,
    orderBy: [{ pull: { sort: "asc", nulls: "first" } }, { generation: "asc" }, { createdAt: "asc" }, { id: "asc" }],
  });
  return rows.map(cardOf);
}

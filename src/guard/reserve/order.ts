// What a card waits for because of others: `after`, and work that relies on what it changes.

import { isDeepStrictEqual } from "node:util";
import { LRUCache } from "lru-cache";
import { type Card, declarationOf, isLive, isReady } from "../../model/card.js";
import { type Order, PATIENCE_MS, type Predecessor, type PullState } from "../../model/reservations.js";
import { unreadyDependents } from "../../model/waits.js";
import { cardsOfPull, getCard, latestCardOn, saveChange } from "../../store/cards.js";
import type { RepositoryContext } from "../context.js";
import { tellSuccessors } from "./publish.js";

type Name = Predecessor["pull"];

const MOST_AWAITED = 5;

/** A pull request that has no live card sends us no news, so its host is asked, though not with every refresh. */
const hostAnswers = new LRUCache<string, PullState>({ max: 10_000, ttl: 30_000, perf: Date });

export async function updateOrder(context: RepositoryContext, cardId: string): Promise<void> {
  const { store } = context;
  const card = await getCard(store.db, cardId);
  if (!isLive(card)) return;
  const { after } = declarationOf(card);
  const order: Order = {
    predecessors: await predecessorsOf(context, after),
    cycle: await cycleThrough(context, card),
    ...patienceOf(card),
  };
  if (isDeepStrictEqual(order, card.order)) return;
  await saveChange(store, cardId, { kind: "ordered", order });
  if (!isDeepStrictEqual(order.cycle, card.order.cycle)) await tellSuccessors(context, card);
}

/** It stops once the card is sure to wait, since a list of made-up numbers would drain the host's request budget. */
export async function predecessorsOf(context: RepositoryContext, pulls: Name[]): Promise<Predecessor[]> {
  const predecessors: Predecessor[] = [];
  let awaited = 0;
  for (const pull of pulls) {
    const standing = awaited < MOST_AWAITED ? await stateOfPull(context, pull) : "open";
    if (standing !== "landed") awaited++;
    predecessors.push({ pull, standing });
  }
  return predecessors;
}

async function stateOfPull(context: RepositoryContext, pull: Name): Promise<PullState> {
  const { host, repository } = context;
  const cards = await cardsNamed(context, pull);
  if (cards.some((card) => card.landing)) return "landed";
  if (cards.some(isLive)) return "open";
  if (typeof pull === "string") return cards.length > 0 ? "closed" : "unknown";
  const key = `${repository.id} ${pull} ${cards.length}`;
  const standing = hostAnswers.get(key) ?? (await host.readPullState(pull));
  hostAnswers.set(key, standing, standing === "landed" ? { ttl: 0 } : { noUpdateTTL: true });
  return standing;
}

/** The shortest way from the card back to itself. A branch follows those whose commits it holds, declared or not. */
async function cycleThrough(context: RepositoryContext, card: Card): Promise<Name[]> {
  const own = card.pull ?? card.branch;
  const paths = new Map<Name, Name[]>([[own, [own]]]);
  for (const [name, path] of paths) {
    const live = name === own ? card : (await cardsNamed(context, name)).find(isLive);
    const declared = live ? declarationOf(live).after : [];
    // Cards that hold each other's commits land together, so parents alone make no cycle.
    const parents = name === own ? [] : (live?.parents.map(({ pull, branch }) => pull ?? branch) ?? []);
    for (const next of [...declared, ...parents]) {
      if (next === own || (next === card.branch && !card.fork)) return path;
      if (!paths.has(next)) paths.set(next, [...path, next]);
    }
  }
  return [];
}

/** A branch's name may be used again, so only its latest card counts. */
async function cardsNamed({ store, repository }: RepositoryContext, name: Name): Promise<Card[]> {
  if (typeof name === "number") return cardsOfPull(store.db, repository.id, name);
  const card = await latestCardOn(store.db, repository.id, name);
  return card ? [card] : [];
}

/** Each request has its own 30 minutes, however many dependents come and go. */
function patienceOf(card: Card): Pick<Order, "waitingSince" | "isOutOfPatience"> {
  const isWaiting = isReady(card) && unreadyDependents(card).length > 0;
  const waitingSince = card.request ? (card.order.waitingSince ?? (isWaiting ? Date.now() : null)) : null;
  return { waitingSince, isOutOfPatience: waitingSince !== null && Date.now() >= waitingSince + PATIENCE_MS };
}

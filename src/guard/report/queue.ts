// The queue of each target as people and agents see it, from the database alone.
import { LRUCache } from "lru-cache";
import type { Card } from "../../model/card.js";
import { inLine } from "../../model/plan/plan.js";
import { EMPTY_QUEUE } from "../../model/plan/queue.js";
import { type QueueView, viewOfQueue } from "../../model/plan/queue-view.js";
import { targetsOf } from "../../model/settings.js";
import type { QueuePlace } from "../../model/views.js";
import { openAttempts, pastAttempts } from "../../store/attempts.js";
import { cardsOnTheirWay } from "../../store/cards.js";
import { lastEventId } from "../../store/events.js";
import { lastValidSettings } from "../../store/repositories.js";
import { recordedTip } from "../../store/targets.js";
import type { RepositoryContext } from "../context.js";

/** By repository and last event. A hundred waiting agents ask for their place every few seconds. */
const recent = new LRUCache<string, Map<string, QueuePlace>>({ max: 100, ttl: 2000, perf: Date });

/** `onTheirWay` is for a caller that has read those cards already. */
export async function readQueues(
  { store: { db }, repository }: RepositoryContext,
  onTheirWay?: Card[],
): Promise<QueueView[]> {
  const repositoryId = repository.id;
  const settings = await lastValidSettings(db, repositoryId);
  const [cards, open] = [onTheirWay ?? (await cardsOnTheirWay(db, repositoryId)), await openAttempts(db, repositoryId)];
  const views: QueueView[] = [];
  for (const target of targetsOf(settings, repository.defaultBranch)) {
    const attempts = open
      .filter((attempt) => attempt.target === target)
      .map((attempt) => ({
        ...attempt,
        cards: attempt.links.flatMap((link) => cards.filter(({ id }) => id === link.cardId)),
      }));
    const tip = (await recordedTip(db, { repositoryId, name: target })) ?? null;
    const history = settings.test_merge ? await pastAttempts(db, repositoryId, target) : [];
    const line = inLine(cards.filter((card) => card.target === target));
    views.push(viewOfQueue(target, { ...EMPTY_QUEUE, tip, settings, attempts, history }, line, Date.now()));
  }
  return views;
}

/** By card. */
export async function readPlaces(context: RepositoryContext): Promise<Map<string, QueuePlace>> {
  const key = `${context.repository.id} ${await lastEventId(context.store.db, context.repository.id)}`;
  const known = recent.get(key);
  if (known) return known;
  const cards = (await readQueues(context)).flatMap((queue) => queue.cards);
  const places = new Map(cards.map(({ id, pull: _, branch: __, ...place }) => [id, place]));
  recent.set(key, places);
  return places;
}

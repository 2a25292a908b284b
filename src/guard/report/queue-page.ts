// All that the queue's page shows.
import type { Card } from "../../model/card.js";
import type { Pause } from "../../model/pause.js";
import type { QueueView } from "../../model/plan/queue-view.js";
import { cardsOnTheirWay } from "../../store/cards.js";
import { lastValidSettings, pauseOf } from "../../store/repositories.js";
import type { RepositoryContext } from "../context.js";
import { readQueues } from "./queue.js";

export interface QueuePageData {
  queues: QueueView[];
  /** Every card that is asked to land and is not blocked, whether or not it has a place yet. */
  cards: Card[];
  isTrain: boolean;
  isCheckOnly: boolean;
  pause: Pause | null;
  now: number;
}

export async function readQueuePage(context: RepositoryContext): Promise<QueuePageData> {
  const { store, repository } = context;
  const cards = await cardsOnTheirWay(store.db, repository.id);
  const settings = await lastValidSettings(store.db, repository.id);
  return {
    cards,
    queues: await readQueues(context, cards),
    isTrain: settings.test_merge,
    isCheckOnly: settings.mode === "check-only",
    pause: await pauseOf(store.db, repository.id),
    now: Date.now(),
  };
}

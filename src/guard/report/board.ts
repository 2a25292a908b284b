import type { Pause } from "../../model/pause.js";
import { inLine } from "../../model/plan/plan.js";
import type { CardView } from "../../model/views.js";
import { queuedCards } from "../../store/cards.js";
import { leaseHolder } from "../../store/lease.js";
import { pauseOf } from "../../store/repositories.js";
import type { RepositoryContext } from "../context.js";
import { listCards } from "./card-views.js";

export interface Board {
  cards: CardView[];
  /** The ids of the cards that wait for nothing but their turn, in that order. */
  queue: string[];
  leaseHolder: string | undefined;
  pause: Pause | null;
}

export async function boardOf(context: RepositoryContext): Promise<Board> {
  const { store, repository } = context;
  const queued = await queuedCards(store.db, repository.id);
  return {
    cards: await listCards(context),
    queue: inLine(queued).map(({ id }) => id),
    leaseHolder: await leaseHolder(store, repository.id),
    pause: await pauseOf(store.db, repository.id),
  };
}

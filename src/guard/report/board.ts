import { type BoardFilter, COLUMNS, type Column, columnOf, isInState, matcherOf } from "../../model/board-filter.js";
import { type Spot, spotsOf } from "../../model/overlap-spots.js";
import type { Pause } from "../../model/pause.js";
import type { QueuePlace } from "../../model/views.js";
import { isCollision } from "../../model/work.js";
import { isLeased } from "../../store/lease.js";
import { pauseOf } from "../../store/repositories.js";
import type { RepositoryContext } from "../context.js";
import { type BoardEntry, boardEntries } from "./board-entries.js";
import { readQueues } from "./queue.js";

export interface Board {
  /** The cards that pass the filter, whatever state it names. */
  columns: Record<Column, BoardEntry[]>;
  /** By card. */
  places: Map<string, QueuePlace>;
  spots: Spot[];
  agents: string[];
  hasSeveralTargets: boolean;
  isLanding: boolean;
  pause: Pause | null;
}

export async function boardOf(context: RepositoryContext, filter: BoardFilter): Promise<Board> {
  const { store, repository } = context;
  const entries = await boardEntries(context, filter.path !== "" || filter.q !== "");
  const onTheirWay = entries.flatMap(({ card }) => (card && columnOf(card.state) === "queued" ? card : []));
  const queues = onTheirWay.length > 0 ? await readQueues(context, onTheirWay) : [];
  const places = new Map(queues.flatMap(({ cards }) => cards.map((place) => [place.id, place])));

  const agents = [...new Set(entries.flatMap(({ searchable }) => searchable.agents))].sort();
  const matches = matcherOf(filter, agents);
  const passing = inOrder(
    entries.filter(({ searchable }) => matches(searchable)),
    places,
  );
  const columns = COLUMNS.map((column) => [column, passing.filter(({ view }) => columnOf(view.state) === column)]);
  const chosen = passing.flatMap(({ view }) => (isInState(view.state, filter.state) ? view : []));
  // The lease is also taken just to read what CI has said.
  const stages = new Set(onTheirWay.map(({ stage }) => stage));
  const hasLandingToDo = stages.has("pushing") || (!stages.has("testing") && places.size > 0);
  return {
    ...{ columns: Object.fromEntries(columns), places, agents },
    spots: spotsOf(
      chosen,
      entries.map(({ view }) => view),
    ),
    hasSeveralTargets: new Set(entries.map(({ view }) => view.target)).size > 1,
    isLanding: hasLandingToDo && (await isLeased(store, repository.id)),
    pause: await pauseOf(store.db, repository.id),
  };
}

/** The queue in its order, then those that someone has asked for or that collide, then the newest. */
function inOrder(entries: BoardEntry[], places: Map<string, QueuePlace>): BoardEntry[] {
  const ranked = entries.map((entry) => {
    const { id, commit, isRequested, overlaps, pull } = entry.view;
    const urgency = commit === null ? 2 * Number(isRequested) + Number(overlaps.some(isCollision)) : 0;
    return { entry, place: places.get(id)?.place ?? Number.MAX_SAFE_INTEGER, urgency, at: entry.at, pull: pull ?? 0 };
  });
  ranked.sort((a, b) => a.place - b.place || b.urgency - a.urgency || b.at - a.at || b.pull - a.pull);
  return ranked.map(({ entry }) => entry);
}

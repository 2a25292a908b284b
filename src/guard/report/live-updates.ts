import { setTimeout as sleep } from "node:timers/promises";
import type { Event } from "../../model/event.js";
import { eventsAfter, lastEventId, stampOfWork } from "../../store/events.js";
import type { RepositoryContext } from "../context.js";

const POLL_MS = 1000;
const BATCH = 100;

/** `changed` also comes first, since something may have happened before anyone listened. */
export type LiveUpdate = Event | "changed" | "quiet";

/**
 * Reads the database only as fast as its listener listens, so a slow one holds no more than a batch, and it sees what
 * any process has done. It yields at least once a second.
 */
export async function* liveUpdates(
  { store: { db }, repository: { id } }: RepositoryContext,
  after?: number,
): AsyncGenerator<LiveUpdate> {
  let last = after ?? (await lastEventId(db, id));
  let stamp = "";
  for (;;) {
    const events = await eventsAfter(db, id, last, BATCH);
    yield* events;
    last = events.at(-1)?.id ?? last;
    const earlier = stamp;
    stamp = await stampOfWork(db, id);
    const isChanged = events.length > 0 || stamp !== earlier;
    if (isChanged) yield "changed";
    if (events.length < BATCH) await sleep(POLL_MS);
    yield "quiet";
  }
}

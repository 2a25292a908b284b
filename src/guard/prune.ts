import { repositoryIds } from "../store/repositories.js";
import { deleteOld } from "../store/retention.js";
import type { Guard } from "./context.js";

const DAY_MS = 24 * 3_600_000;
/** GitHub can repeat a delivery for three days. */
const RECORD_DAYS = 30;

/** Keeps the database from growing with time. It covers the repositories that are no longer guarded too. */
export async function prune({ store, historyDays, stopping }: Guard): Promise<void> {
  const daysAgo = (days: number): Date => new Date(Date.now() - days * DAY_MS);
  const cutoffs = { records: daysAgo(RECORD_DAYS), history: daysAgo(historyDays) };
  for (const id of await repositoryIds(store.db)) {
    for (let isMoreLeft = true; isMoreLeft && !stopping.aborted; )
      isMoreLeft = await store.within(id).transaction((tx) => deleteOld(tx, id, cutoffs));
  }
}

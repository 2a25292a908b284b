// Each process has its own clones, so it looks after them itself, and not in a job that any worker may take.
import { readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import type { Clone } from "../git/clone.js";
import { bytesIn } from "../git/garbage-collection.js";
import { errorText } from "../model/redact.js";
import { unclosedCards } from "../store/cards.js";
import { lastEventId } from "../store/events.js";
import { activeRepositories } from "../store/repositories.js";
import { allFormerTips } from "../store/targets.js";
import { cacheOf, type Guard } from "./context.js";

/** A clone, or what a crash left while one was being made or removed. */
const OUR_FOLDER = /^([\da-f-]{36})\.git(\.draft-\w+)?$/;
const ABANDONED_MS = 10 * 60_000;

/** Removes the clones that are not needed, compacts the rest, and drops quiet ones until they fit. */
export async function tendClones(guard: Guard, mostBytes: number): Promise<void> {
  const { store, hosts, clonesFolder, analyst, log } = guard;
  const names = await readdir(clonesFolder).catch(() => []);
  const active = new Set((await activeRepositories(store.db, hosts.name)).map(({ id }) => id));
  // A remembered verdict may name a tree that is about to be pruned.
  analyst.forget();

  let total = 0;
  const quiet: { clone: Clone; bytes: number; lastEvent: number }[] = [];
  for (const name of names) {
    const [, id, isDraft] = OUR_FOLDER.exec(name) ?? [];
    if (id === undefined) continue;
    try {
      if (isDraft) await removeIfAbandoned(join(clonesFolder, name));
      else if (!active.has(id)) await cacheOf(guard, id).clone.discard();
      else {
        const { clone } = cacheOf(guard, id);
        await clone.compact(await allFormerTips(store.db, id));
        const bytes = await bytesIn(clone.dir);
        total += bytes;
        // One with an open card would only be fetched again at once.
        if ((await unclosedCards(store.db, id)).length === 0)
          quiet.push({ clone, bytes, lastEvent: await lastEventId(store.db, id) });
      }
    } catch (err) {
      log.error({ err, clone: name }, "A clone could not be tended");
      await mendClone(guard, id, err);
    }
  }

  for (const { clone, bytes } of quiet.toSorted((a, b) => a.lastEvent - b.lastEvent)) {
    if (total <= mostBytes) break;
    await clone.discard();
    total -= bytes;
  }
  if (total > mostBytes)
    log.warn({ bytes: total }, "The clones of repositories with open cards take more than GUARD_CLONES_GB");
}

/** After an error that a damaged clone could explain. The retry then finds no clone, and makes one. */
export async function mendClone(
  { caches, log }: Pick<Guard, "caches" | "log">,
  repositoryId: string,
  error: unknown,
): Promise<void> {
  try {
    if (await caches.get(repositoryId)?.damageDetector.discardIfDamaged(errorText(error)))
      log.warn({ repositoryId }, "A damaged clone was removed, and will be fetched again");
  } catch (err) {
    log.error({ err, repositoryId }, "A clone could not be examined");
  }
}

async function removeIfAbandoned(path: string): Promise<void> {
  if (Date.now() - (await stat(path)).mtimeMs > ABANDONED_MS) await rm(path, { recursive: true, force: true });
}

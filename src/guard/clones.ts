// Each process has its own clones, so it looks after them itself, and not in a job that any worker may take.
import { readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import type { Clone } from "../git/clone.js";
import { bytesIn } from "../git/upkeep.js";
import { errorText } from "../model/redact.js";
import { activeRepositories } from "../store/repositories.js";
import { allFormerTips } from "../store/targets.js";
import { type Guard, localOf } from "./guard.js";

/** A clone, or what a crash left while one was being made or removed. */
const OUR_FOLDER = /^([\da-f-]{36})\.git(\.draft-\w+)?$/;
/** One that was used this lately would only be fetched again at once. */
const IN_USE_MS = 10 * 60_000;

/** Removes the clones that are not needed, compacts the rest, and then drops the least used until they fit. */
export async function tendClones(guard: Guard, mostBytes: number): Promise<void> {
  const { store, hosts, clonesFolder, analyst, log } = guard;
  const names = await readdir(clonesFolder).catch(() => []);
  const active = new Set((await activeRepositories(store.db, hosts.name)).map(({ id }) => id));
  // A remembered verdict may name a tree that is about to be pruned.
  analyst.forget();

  const kept: { clone: Clone; bytes: number }[] = [];
  for (const name of names) {
    const [, id, isDraft] = OUR_FOLDER.exec(name) ?? [];
    if (id === undefined) continue;
    try {
      if (isDraft) await removeIfAbandoned(join(clonesFolder, name));
      else if (!active.has(id)) await localOf(guard, id).clone.discard();
      else {
        const { clone } = localOf(guard, id);
        await clone.compact(await allFormerTips(store.db, id));
        kept.push({ clone, bytes: await bytesIn(clone.dir) });
      }
    } catch (err) {
      log.error({ err, clone: name }, "A clone could not be tended");
      await mendClone(guard, id, err);
    }
  }

  let total = kept.reduce((sum, { bytes }) => sum + bytes, 0);
  for (const { clone, bytes } of kept.toSorted((a, b) => a.clone.usedAt - b.clone.usedAt)) {
    if (total <= mostBytes || Date.now() - clone.usedAt < IN_USE_MS) break;
    await clone.discard();
    total -= bytes;
  }
  if (total > mostBytes) log.warn({ bytes: total }, "The clones that are in use take more than GUARD_CLONES_GB");
}

/** After an error that a damaged clone could explain. The retry then finds no clone, and makes one. */
export async function mendClone({ locals, log }: Guard, repositoryId: string, error: unknown): Promise<void> {
  try {
    if (await locals.get(repositoryId)?.clone.discardIfDamaged(errorText(error)))
      log.warn({ repositoryId }, "A damaged clone was removed, and will be fetched again");
  } catch (err) {
    log.error({ err, repositoryId }, "A clone could not be examined");
  }
}

async function removeIfAbandoned(path: string): Promise<void> {
  if (Date.now() - (await stat(path)).mtimeMs > IN_USE_MS) await rm(path, { recursive: true, force: true });
}

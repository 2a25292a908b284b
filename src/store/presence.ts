// Whether a process is still there, by a lock on an empty SQLite file. The system frees it the moment that the process
// dies, and unlike a process id it means the same inside every container that shares the folder.
import { createHash, randomUUID } from "node:crypto";
import { mkdir, readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { isBusy, SafeSqlite, type SqliteClient } from "./sqlite.js";

const LOCK_TIMEOUT_MS = 5000;
/** A file that is younger may be about to be locked. */
const LITTER_AFTER_MS = 60_000;

/** Shows that this process is waiting for `topic`, until the answer is called or the process ends. */
export async function showPresence(folder: string, topic: string): Promise<() => Promise<void>> {
  await mkdir(folder, { recursive: true });
  await removeLitter(folder);
  const path = join(folder, `${prefixOf(topic)}${randomUUID()}`);
  const unlock = await lock(path, LOCK_TIMEOUT_MS);
  return async () => {
    await unlock();
    await rm(path, { force: true });
  };
}

/** Takes `name` for this process, until the answer is called or it ends. Undefined while another has it. */
export async function take(folder: string, name: string): Promise<(() => Promise<void>) | undefined> {
  await mkdir(folder, { recursive: true });
  return lock(join(folder, name), 0).catch((error: unknown) => {
    if (!isBusy(error)) throw error;
    return undefined;
  });
}

export async function isAnyonePresent(folder: string, topic: string): Promise<boolean> {
  await mkdir(folder, { recursive: true });
  for (const name of (await readdir(folder)).filter((name) => name.startsWith(prefixOf(topic)))) {
    if (await isLocked(join(folder, name))) return true;
  }
  return false;
}

/** The files of processes that were killed. */
async function removeLitter(folder: string): Promise<void> {
  for (const path of (await readdir(folder)).map((name) => join(folder, name))) {
    const createdAt = (await stat(path).catch(() => undefined))?.mtimeMs ?? Date.now();
    if (Date.now() - createdAt > LITTER_AFTER_MS && !(await isLocked(path))) await rm(path, { force: true });
  }
}

async function lock(path: string, timeout: number): Promise<() => Promise<void>> {
  const client = open(path, timeout);
  try {
    await client.execute("PRAGMA journal_mode = OFF");
    await client.execute("BEGIN EXCLUSIVE");
  } catch (error) {
    client.close();
    throw error;
  }
  return async () => {
    if (client.closed) return;
    // Closing alone frees the lock only once its statements have been collected.
    await client.execute("ROLLBACK");
    client.close();
  };
}

async function isLocked(path: string): Promise<boolean> {
  let client: SqliteClient | undefined;
  try {
    client = open(path, 0);
    await client.executeMultiple("PRAGMA schema_version");
    return false;
  } catch (error) {
    if (isBusy(error)) return true;
    throw error;
  } finally {
    client?.close();
  }
}

function open(path: string, timeout: number): SqliteClient {
  const url = pathToFileURL(path).href;
  return new SafeSqlite(url).createClient({ url, timeout });
}

function prefixOf(topic: string): string {
  return `${createHash("sha256").update(topic).digest("hex").slice(0, 32)}-`;
}

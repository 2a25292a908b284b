// How processes on one machine tell that a holder is alive: it locks an empty SQLite file. The system frees the lock
// when the process dies, and unlike a process id it means the same in every container that shares the folder.
import { hash, randomUUID } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import { mkdir, readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { isBusy, SafeSqlite, type SqliteClient } from "./sqlite.js";

const LOCK_TIMEOUT_MS = 5000;
/** A younger file may be unlocked only because its process has just created it. */
const STALE_AFTER_MS = 60_000;

type Unlock = () => Promise<void>;

/** Any number of processes may hold it at once, each through a file of its own. */
export async function holdSharedLock(folder: string, topic: string): Promise<Unlock> {
  await mkdir(folder, { recursive: true });
  await removeStaleFiles(folder);
  const path = join(folder, `${prefixOf(topic)}${randomUUID()}`);
  const unlock = await lock(path, LOCK_TIMEOUT_MS);
  return async () => {
    await unlock();
    await rm(path, { force: true });
  };
}

/** An exclusive lock. Undefined while another process holds it. */
export async function tryLock(folder: string, name: string): Promise<Unlock | undefined> {
  await mkdir(folder, { recursive: true });
  return lock(join(folder, name), 0).catch((error: unknown) => {
    if (!isBusy(error)) throw error;
    return undefined;
  });
}

export async function isSharedLockHeld(folder: string, topic: string): Promise<boolean> {
  const prefix = prefixOf(topic);
  // Without a wait here, a chain's cards reach their next queries together, and Prisma sends those as one.
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    if (name.startsWith(prefix) && (await isLocked(join(folder, name)))) return true;
  }
  return false;
}

/** A process that is killed leaves its file behind. */
async function removeStaleFiles(folder: string): Promise<void> {
  for (const path of (await readdir(folder)).map((name) => join(folder, name))) {
    const createdAt = (await stat(path).catch(() => undefined))?.mtimeMs ?? Date.now();
    if (Date.now() - createdAt > STALE_AFTER_MS && !(await isLocked(path))) await rm(path, { force: true });
  }
}

async function lock(path: string, timeout: number): Promise<Unlock> {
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
  return `${hash("sha256", topic).slice(0, 32)}-`;
}

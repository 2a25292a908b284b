import { readdir, readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../model/user-error.js";
import { isBusy, SafeSqlite, type SqliteClient } from "./sqlite.js";

const MIGRATIONS = new URL("../../prisma/migrations/", import.meta.url);
const WAL_TRIES = 50;

/** Brings the database up to date. Any number of processes may do so at once. */
export function migrate(url: string): Promise<void> {
  return withClient(url, async (client) => {
    const pending = await pendingFor(client);
    await useWriteAheadLog(client);
    for (const name of pending) await apply(client, name);
  });
}

export function pendingMigrations(url: string): Promise<string[]> {
  return withClient(url, pendingFor);
}

async function withClient<T>(url: string, work: (client: SqliteClient) => Promise<T>): Promise<T> {
  const client = new SafeSqlite(url).createClient({ url, timeout: 30_000 });
  try {
    return await work(client);
  } finally {
    client.close();
  }
}

async function pendingFor(client: SqliteClient): Promise<string[]> {
  const known = (await readdir(MIGRATIONS)).sort();
  const applied = await appliedMigrations(client);
  const unknown = applied.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw new UserError(`A newer Integration Guard wrote this database (migration ${unknown}). Upgrade to open it.`);
  }
  return known.filter((name) => !applied.includes(name));
}

async function appliedMigrations(client: SqliteClient): Promise<string[]> {
  const tables = await client.execute("SELECT 1 FROM sqlite_master WHERE name = '_migration'");
  if (tables.rows.length === 0) return [];
  const { rows } = await client.execute("SELECT name FROM _migration");
  return rows.map((row) => String(row.name));
}

async function useWriteAheadLog(client: SqliteClient): Promise<void> {
  // This one statement does not wait for a lock, whatever the timeout.
  for (let tries = 1; ; tries++) {
    try {
      await client.execute("PRAGMA journal_mode = WAL");
      return;
    } catch (error) {
      if (!isBusy(error) || tries === WAL_TRIES) throw error;
      await sleep(Math.random() * 100);
    }
  }
}

async function apply(client: SqliteClient, name: string): Promise<void> {
  const sql = await readFile(new URL(`${name}/migration.sql`, MIGRATIONS), "utf8");
  try {
    // Prisma alters a table by copying and dropping it. With foreign keys on, the drop would delete dependent rows.
    await client.executeMultiple(`
      PRAGMA foreign_keys = OFF;
      BEGIN IMMEDIATE;
      CREATE TABLE IF NOT EXISTS _migration (name TEXT PRIMARY KEY);
      INSERT INTO _migration VALUES ('${name}');
      ${sql}
      COMMIT;`);
  } catch (error) {
    // The insert fails when another process got there first.
    if (!(await appliedMigrations(client)).includes(name)) throw error;
  }
}

import { setTimeout as sleep } from "node:timers/promises";
import { CLIENT_OPTIONS, type Dialect } from "./dialect.js";
import { PrismaClient } from "./generated/client.js";
import { type Migration, migrationsAfter } from "./migrations.js";
import { damageIn, isBusy, SafeSqlite, type SqliteClient } from "./sqlite.js";

const WAL_TRIES = 50;

export function sqliteDialect(url: string, busyTimeoutMs?: number): Dialect {
  return {
    pendingMigrations: () => withClient(url, pendingFor),
    migrate: () => withClient(url, migrate),
    connect: () => new PrismaClient({ ...CLIENT_OPTIONS, adapter: new SafeSqlite(url, busyTimeoutMs) }),
    // SQLite has one writer at a time anyway.
    serialized: (client, _, work) => client.$transaction(work),
    async now(db) {
      const [row] = await db.$queryRaw<{ now: bigint }[]>`SELECT CAST(unixepoch('subsec') * 1000 AS BIGINT) AS now`;
      return Number(row?.now);
    },
  };
}

/** Reads the whole file. Any other query finds only the damage that lies in its way. */
export function requireIntact(url: string): Promise<void> {
  return withClient(url, async (client) => {
    const result = String((await client.execute("PRAGMA integrity_check(1)")).rows[0]?.[0]);
    if (result !== "ok") throw damageIn(url, result);
  });
}

async function migrate(client: SqliteClient): Promise<void> {
  const pending = await pendingFor(client);
  await useWriteAheadLog(client);
  for (const migration of pending) await apply(client, migration);
}

async function withClient<T>(url: string, work: (client: SqliteClient) => Promise<T>): Promise<T> {
  const client = new SafeSqlite(url).createClient({ url, timeout: 30_000 });
  try {
    return await work(client);
  } finally {
    client.close();
  }
}

async function pendingFor(client: SqliteClient): Promise<Migration[]> {
  return migrationsAfter(await appliedMigrations(client), "migrations");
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

async function apply(client: SqliteClient, { name, sql }: Migration): Promise<void> {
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

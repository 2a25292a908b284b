import { PrismaPg } from "@prisma/adapter-pg";
import PQueue from "p-queue";
import pg from "pg";
import { errorText } from "../model/redact.js";
import { UserError } from "../model/user-error.js";
import { CLIENT_OPTIONS, type Dialect } from "./dialect.js";
import type { Prisma, PrismaClient } from "./generated/client.js";
import { PrismaClient as PostgresqlClient } from "./generated/postgresql/client.js";
import { type Migration, migrationsAfter } from "./migrations.js";

const CONNECTIONS = 10;
const CONNECT_WITHIN_MS = 30_000;
/** The number of the advisory lock on the whole database, and the first of the two that name a repository's. */
const LOCK = 0x6775_6172;
/** No transaction waits for git or the network, so one that is silent this long belongs to a frozen process. */
const LONGEST_SILENCE = "10s";
const UNTRUSTED = /CERT|UNABLE_TO_VERIFY/;
const HOW_TO_TRUST =
  "Unlike psql, this driver checks the server's certificate under `sslmode=require` too. " +
  "Add `&sslrootcert=<file>` to the URL, with the certificate authority that your provider offers. " +
  "To encrypt without that check, as psql does, use `?sslmode=require&uselibpqcompat=true`.";

export function postgresqlDialect(url: string): Dialect {
  const config = { connectionString: url, connectionTimeoutMillis: CONNECT_WITHIN_MS, keepAlive: true };
  // A transaction that waits for a lock holds a connection. Queueing here first keeps one busy repository from holding
  // them all.
  const queues = new Map<string | undefined, PQueue>();

  return {
    pendingMigrations: () => withClient(config, pendingFor),
    migrate: () => withClient(config, migrate),
    connect() {
      const adapter = new PrismaPg({ ...config, max: CONNECTIONS, Client: ClientWithoutNul });
      // At any stricter level, a transaction would not see what was committed while it waited for its lock.
      const transactionOptions = { ...CLIENT_OPTIONS.transactionOptions, isolationLevel: "ReadCommitted" } as const;
      // Both clients come from one schema, and one suite of tests runs on both.
      return new PostgresqlClient({ ...CLIENT_OPTIONS, adapter, transactionOptions }) as unknown as PrismaClient;
    },
    serialized(client, repositoryId, work) {
      const queue =
        queues.get(repositoryId) ?? new PQueue({ concurrency: 1 }).on("idle", () => queues.delete(repositoryId));
      queues.set(repositoryId, queue);
      return queue.add(() =>
        client.$transaction(async (tx) => {
          await lock(tx, repositoryId);
          return work(tx);
        }),
      );
    },
    async now(db) {
      const [row] = await db.$queryRaw<{ now: bigint }[]>`
        SELECT CAST(EXTRACT(EPOCH FROM clock_timestamp()) * 1000 AS BIGINT) AS now`;
      return Number(row?.now);
    },
  };
}

function lock(tx: Prisma.TransactionClient, repositoryId: string | undefined): Promise<unknown> {
  const idleTimeout = `set_config('idle_in_transaction_session_timeout', '${LONGEST_SILENCE}', true)`;
  if (repositoryId === undefined) return tx.$executeRawUnsafe(`SELECT ${idleTimeout}, pg_advisory_xact_lock(${LOCK})`);
  return tx.$executeRawUnsafe(
    `SELECT ${idleTimeout}, pg_advisory_xact_lock_shared(${LOCK}), pg_advisory_xact_lock(${LOCK}, hashtext($1))`,
    repositoryId,
  );
}

/** PostgreSQL's text cannot hold a NUL, and one in a title must not fail its card for ever. JSON escapes its own. */
class ClientWithoutNul extends pg.Client {
  // biome-ignore lint/suspicious/noExplicitAny: one signature has to stand for all of the driver's overloads
  override query(query: any, ...rest: any[]): any {
    const values = query.values?.map((value: unknown) =>
      typeof value === "string" ? value.replaceAll("\0", "\uFFFD") : value,
    );
    return super.query(values ? { ...query, values } : query, ...rest);
  }
}

async function withClient<T>(config: pg.ClientConfig, work: (client: pg.Client) => Promise<T>): Promise<T> {
  // A lost connection fails the query that is under way too.
  const client = new pg.Client(config).on("error", () => {});
  await client.connect().catch((error: NodeJS.ErrnoException) => {
    const fix = UNTRUSTED.test(error.code ?? "") ? ` ${HOW_TO_TRUST}` : "";
    throw new UserError(`DATABASE_URL: cannot connect to PostgreSQL (${errorText(error) || error.code}).${fix}`);
  });
  try {
    return await work(client);
  } finally {
    await client.end();
  }
}

async function pendingFor(client: pg.Client): Promise<Migration[]> {
  const { rows } = await client.query<{ encoding: string; record: string | null }>(
    "SELECT current_setting('server_encoding') AS encoding, to_regclass('public._migration') AS record",
  );
  if (rows[0]?.encoding !== "UTF8")
    throw new UserError(`DATABASE_URL: the database's encoding is ${rows[0]?.encoding}. Create it with UTF8.`);
  const applied = rows[0].record
    ? (await client.query<{ name: string }>("SELECT name FROM public._migration")).rows
    : [];
  const names = applied.map(({ name }) => name);
  return migrationsAfter(names, "postgresql");
}

async function migrate(client: pg.Client): Promise<void> {
  if ((await pendingFor(client)).length === 0) return;
  await client.query(`
    BEGIN ISOLATION LEVEL READ COMMITTED;
    SET LOCAL search_path = public;
    SELECT pg_advisory_xact_lock(${LOCK});
    CREATE TABLE IF NOT EXISTS _migration (name TEXT PRIMARY KEY)`);
  // Another process may have got there first.
  for (const { name, sql } of await pendingFor(client)) {
    await client.query(sql);
    await client.query("INSERT INTO _migration VALUES ($1)", [name]);
  }
  await client.query("COMMIT");
}

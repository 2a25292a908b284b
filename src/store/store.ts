import { isPostgresql } from "../model/environment.js";
import type { Change } from "../model/follow-ups.js";
import { announce, onChange } from "./changes.js";
import type { Dialect } from "./dialect.js";
import { Prisma } from "./generated/client.js";
import { sqliteDialect } from "./sqlite-dialect.js";

/** The database, or a transaction on it. */
export type Db = Prisma.TransactionClient;

declare const inTransaction: unique symbol;
/** A function that must be atomic asks for this. */
export type Tx = Db & { [inTransaction]: true };

export interface Store {
  db: Db;
  /** Transactions run one at a time. `work` must use only its own `tx`: the outer `db` may wait for it to end. */
  transaction<T>(work: (tx: Tx) => Promise<T>): Promise<T>;
  /** For transactions that touch one repository only, and so need not wait for those of another. */
  within(repositoryId: string): Store;
  /** Workers' clocks may disagree; the database has only one. */
  now(db?: Db): Promise<number>;
  close(): Promise<void>;
}

export async function openStore(url: string, busyTimeoutMs?: number): Promise<Store> {
  const dialect = await dialectOf(url, busyTimeoutMs);
  await dialect.migrate();
  const client = dialect.connect();
  const within = (repositoryId?: string): Store => ({
    db: client,
    async transaction(work) {
      const changes: Change[] = [];
      const result = await dialect.serialized(client, repositoryId, (tx) => {
        onChange(tx, (change) => changes.push(change));
        return work(tx as Tx);
      });
      for (const change of changes) announce(client, change);
      return result;
    },
    within,
    now: (db = client) => dialect.now(db),
    close: () => client.$disconnect(),
  });
  return within();
}

export async function pendingMigrations(url: string): Promise<string[]> {
  return (await (await dialectOf(url)).pendingMigrations()).map(({ name }) => name);
}

async function dialectOf(url: string, busyTimeoutMs?: number): Promise<Dialect> {
  // Loaded on demand, since every local command opens a store too.
  if (isPostgresql(url)) return (await import("./postgresql-dialect.js")).postgresqlDialect(url);
  return sqliteDialect(url, busyTimeoutMs);
}

export function toJson(value: object): Prisma.InputJsonValue {
  return value as Prisma.InputJsonValue;
}

export function toNullableJson(value: object | null): Prisma.InputJsonValue | typeof Prisma.DbNull {
  return value === null ? Prisma.DbNull : toJson(value);
}

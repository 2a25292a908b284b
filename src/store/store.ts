import { Prisma, PrismaClient } from "./generated/client.js";
import { migrate } from "./migrate.js";
import { SafeSqlite } from "./sqlite.js";

/** The database, or a transaction on it. */
export type Db = Prisma.TransactionClient;

declare const inTransaction: unique symbol;
/** A function that must be atomic asks for this. */
export type Tx = Db & { [inTransaction]: true };

export interface Store {
  db: Db;
  /** `work` must use only its own `tx`: the outer `db` waits for the transaction to end. */
  transaction<T>(work: (tx: Tx) => Promise<T>): Promise<T>;
  close(): Promise<void>;
}

const TRANSACTION_LIMIT_MS = 60_000;

export async function openStore(url: string, busyTimeoutMs?: number): Promise<Store> {
  await migrate(url);
  const client = new PrismaClient({
    adapter: new SafeSqlite(url, busyTimeoutMs),
    transactionOptions: { maxWait: TRANSACTION_LIMIT_MS, timeout: TRANSACTION_LIMIT_MS },
  });
  return {
    db: client,
    transaction: (work) => client.$transaction((tx) => work(tx as Tx)),
    close: () => client.$disconnect(),
  };
}

export function toJson(value: object): Prisma.InputJsonValue {
  return value as Prisma.InputJsonValue;
}

export function toNullableJson(value: object | null): Prisma.InputJsonValue | typeof Prisma.DbNull {
  return value === null ? Prisma.DbNull : toJson(value);
}

/** A column that `toJson` filled from the same type. */
export function fromJson<T>(value: Prisma.JsonValue): T {
  return value as T;
}

import type { Prisma, PrismaClient } from "./generated/client.js";
import type { Migration } from "./migrations.js";

/** All that differs between SQLite and PostgreSQL. */
export interface Dialect {
  /** Reads without changing the database. */
  pendingMigrations(): Promise<Migration[]>;
  /** Several processes may migrate at once. */
  migrate(): Promise<void>;
  connect(): PrismaClient;
  /** Runs a transaction while no other runs on that repository or, with none named, on any. */
  serialized<T>(client: PrismaClient, repositoryId: string | undefined, work: Work<T>): Promise<T>;
  /** In milliseconds. */
  now(db: Prisma.TransactionClient): Promise<number>;
}

type Work<T> = (tx: Prisma.TransactionClient) => Promise<T>;

const TRANSACTION_LIMIT_MS = 60_000;

export const CLIENT_OPTIONS = {
  transactionOptions: { maxWait: TRANSACTION_LIMIT_MS, timeout: TRANSACTION_LIMIT_MS },
  // Any other format captures a stack trace for each query, in case it fails.
  errorFormat: "minimal",
} as const;

import { PrismaLibSql } from "@prisma/adapter-libsql";
import { damagedDatabase } from "../messages/database.js";
import { UserError } from "../model/user-error.js";
import { databasePathOf } from "./location.js";

type Config = ConstructorParameters<typeof PrismaLibSql>[0];
export type SqliteClient = ReturnType<PrismaLibSql["createClient"]>;
type Transaction = Awaited<ReturnType<SqliteClient["transaction"]>>;

const BUSY_TIMEOUT_MS = 5000;

/**
 * The stock adapter can lose an acknowledged write: after one lock timeout, its connection reports the next write as
 * done and never commits it. It also leaks a connection for each transaction, and starts each as a reader, which fails
 * at once when another process writes first.
 */
export class SafeSqlite extends PrismaLibSql {
  constructor(url: string, timeout = BUSY_TIMEOUT_MS) {
    super({ url, timeout });
  }

  override createClient(config: Config): SqliteClient {
    const { url } = config;
    const client = super.createClient(config);
    const executeOnce = namingDamage(url, client.execute.bind(client) as Transaction["execute"]);
    const executeMultiple = namingDamage(url, client.executeMultiple.bind(client));

    const execute: Transaction["execute"] = async (statement) => {
      try {
        return await executeOnce(statement);
      } catch (error) {
        if (isBusy(error)) await client.reconnect();
        throw error;
      }
    };
    const end = async (sql: string): Promise<void> => {
      // This call, unlike `execute`, rolls back whatever a failed COMMIT leaves open.
      await executeMultiple(sql);
    };
    // The adapter keeps all other queries off the connection until the transaction ends.
    const transaction = async (): Promise<Transaction> => {
      await execute("BEGIN IMMEDIATE");
      return { execute: executeOnce, commit: () => end("COMMIT"), rollback: () => end("ROLLBACK") } as Transaction;
    };
    return Object.assign(client, { execute, executeMultiple, transaction });
  }
}

/** SQLite's own error names neither the file nor a way out. */
function namingDamage<Query, Result>(url: string, run: (query: Query) => Promise<Result>): typeof run {
  return (query) =>
    run(query).catch((error: Error & { code?: string }) => {
      throw /^SQLITE_(CORRUPT|NOTADB)/.test(error.code ?? "") ? damageIn(url, error.message) : error;
    });
}

export function damageIn(url: string, detail: string): Error {
  return new UserError(damagedDatabase(databasePathOf(url), detail));
}

export function isBusy(error: unknown): boolean {
  return error instanceof Error && "code" in error && String(error.code).startsWith("SQLITE_BUSY");
}

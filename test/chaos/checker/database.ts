import { setTimeout as delay } from "node:timers/promises";
import { createClient } from "@libsql/client";
import pg from "pg";

const BACK_WITHIN_MS = 120_000;
const LOCK_WAIT_MS = 2000;

/** Plain SQL on the Guard's database. Each statement takes a repository's name as `$1`. */
export interface Database {
  /** Waits for a database that is restarting. */
  select<Row>(sql: string, repository: string): Promise<Row[]>;
  /** Answers true once each transaction that was under way on the repository's lease has ended, or soon gives up. */
  outwaitLease(repository: string): Promise<boolean>;
  close(): Promise<void>;
}

export const OF_REPOSITORY = `"repositoryId" = (SELECT id FROM "Repository" WHERE name = $1)`;

export function openDatabase(url: string): Database {
  const database = url.startsWith("file:") ? sqlite(url) : postgres(url);
  return {
    ...database,
    async select<Row>(sql: string, repository: string) {
      for (const deadline = performance.now() + BACK_WITHIN_MS; ; await delay(100)) {
        try {
          return await database.select<Row>(sql, repository);
        } catch (error) {
          if (performance.now() > deadline) throw error;
        }
      }
    },
  };
}

function sqlite(url: string): Database {
  const client = createClient({ url });
  return {
    select: async <Row>(sql: string, repository: string) =>
      (await client.execute(sql.replaceAll("$1", ":name"), { name: repository })).rows as Row[],
    // It has one writer at a time, so whoever has written since has waited for them.
    outwaitLease: async () => true,
    close: async () => client.close(),
  };
}

function postgres(connectionString: string): Database {
  const pool = new pg.Pool({ connectionString, max: 4, lock_timeout: LOCK_WAIT_MS });
  // A restart cuts the idle connections, and the pool opens new ones.
  pool.on("error", () => {});
  return {
    select: async <Row>(sql: string, repository: string) => (await pool.query(sql, [repository])).rows as Row[],
    outwaitLease: (repository) =>
      pool.query(`SELECT 1 FROM "Lease" WHERE ${OF_REPOSITORY} FOR SHARE`, [repository]).then(
        () => true,
        () => false,
      ),
    close: () => pool.end(),
  };
}

/** A time column that was cast to text. PostgreSQL's is in UTC without saying so. */
export function timeOf(text: string): number {
  return Date.parse(`${text.replace(" ", "T").replace(/Z$|\+00(:00)?$/, "")}Z`);
}

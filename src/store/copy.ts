import { pathToFileURL } from "node:url";
import { UserError } from "../model/user-error.js";
import type { Prisma, PrismaClient } from "./generated/client.js";
import { type Db, openStore, type Store } from "./store.js";

/** The service's tables with their primary keys. Each comes after the tables that it refers to. */
export const SERVICE_TABLES = {
  repository: ["id"],
  lease: ["repositoryId"],
  target: ["repositoryId", "name"],
  formerTip: ["id"],
  card: ["id"],
  event: ["id"],
  measure: ["id"],
  attempt: ["id"],
  attemptLink: ["attemptId", "position"],
  hint: ["repositoryId", "subject"],
  command: ["id"],
  push: ["id"],
  report: ["repositoryId", "subject"],
  declaration: ["repositoryId", "branch"],
  work: ["id"],
  workKey: ["repositoryId", "key", "workId"],
  overlap: ["workId", "otherId"],
} satisfies Partial<Record<Uncapitalize<Prisma.ModelName>, string[]>>;

const NUMBERED = ["FormerTip", "Event", "Measure", "Command", "Push"];
const BATCH = 1000;
const WITHIN_MS = 3_600_000;

interface Table {
  findMany(query: object): Promise<object[]>;
  createMany(query: { data: object[] }): Promise<unknown>;
}

/** Copies from SQLite into an empty PostgreSQL database, all or nothing. Returns the number of rows. */
export async function copyFile(path: string, postgresqlUrl: string): Promise<number> {
  const to = await openStore(postgresqlUrl);
  try {
    const from = await openStore(pathToFileURL(path).href);
    return await copyAll(from, to).finally(from.close);
  } finally {
    await to.close();
  }
}

function copyAll(from: Store, to: Store): Promise<number> {
  return withLongTransaction(from, (source) =>
    withLongTransaction(to, async (destination) => {
      if ((await destination.repository.count()) > 0)
        throw new UserError("The PostgreSQL database already holds repositories. Copy into an empty one.");
      let count = 0;
      for (const [name, key] of Object.entries(SERVICE_TABLES))
        count += await copyTable(tableOf(source, name), tableOf(destination, name), key);
      // The rows have kept their numbers, and the next one must follow them.
      for (const table of NUMBERED) {
        await destination.$executeRawUnsafe(
          `SELECT setval(pg_get_serial_sequence('public."${table}"', 'id'), MAX(id)) FROM public."${table}"`,
        );
      }
      return count;
    }),
  );
}

async function copyTable(source: Table, destination: Table, key: string[]): Promise<number> {
  const orderBy = key.map((column) => ({ [column]: "asc" }));
  for (let skip = 0; ; skip += BATCH) {
    const rows = await source.findMany({ orderBy, skip, take: BATCH });
    // Prisma takes no plain null for a Json column, and no column that can be null has a default.
    const data = rows.map((row) => Object.fromEntries(Object.entries(row).filter(([, value]) => value !== null)));
    await destination.createMany({ data });
    if (rows.length < BATCH) return skip + rows.length;
  }
}

function tableOf(db: Db, name: string): Table {
  return db[name as keyof typeof SERVICE_TABLES] as unknown as Table;
}

function withLongTransaction<T>({ db }: Store, work: (tx: Db) => Promise<T>): Promise<T> {
  return (db as PrismaClient).$transaction(work, { timeout: WITHIN_MS });
}

// How far a repository's landing has come, so that a fault can be aimed.
import { type Database, OF_REPOSITORY } from "./checker/database.js";

export interface Progress {
  /** The id of the process that last took the lease, unless it has given it back. */
  holder: number | undefined;
  fence: number;
  /** The ids of the open attempts. A train has several. */
  open: string[];
  /** The one that the holder has to deal with first. */
  attempt: { id: string; stage: string; end: string } | undefined;
}

export async function progressOf(db: Database, name: string): Promise<Progress> {
  type Row = Record<"holder" | "id" | "stage" | "tip" | "last", string> & { fence: number };
  const rows = await db.select<Row>(
    `SELECT l.holder, l.fence, a.id, a.stage, a.tip,
       (SELECT "commit" FROM "AttemptLink" WHERE "attemptId" = a.id ORDER BY position DESC LIMIT 1) AS last
     FROM "Lease" l LEFT JOIN "Attempt" a ON a."repositoryId" = l."repositoryId" AND a.stage <> 'settled'
     WHERE l.${OF_REPOSITORY}
     ORDER BY a.stage = 'pushing' DESC, a."testedSince" IS NULL DESC, a.id`,
    name,
  );
  const [row] = rows;
  return {
    holder: Number(/process (\d+)/.exec(row?.holder ?? "")?.[1]) || undefined,
    fence: row?.fence ?? 0,
    open: rows.flatMap(({ id }) => id ?? []),
    attempt: row?.id ? { id: row.id, stage: row.stage, end: row.last ?? row.tip } : undefined,
  };
}

/** By pull request. */
export async function cardStates(db: Database, name: string): Promise<Map<number, string>> {
  const sql = `SELECT pull, state FROM "Card" WHERE ${OF_REPOSITORY} ORDER BY generation`;
  return new Map((await db.select<{ pull: number; state: string }>(sql, name)).map((row) => [row.pull, row.state]));
}

export async function attemptsPastReturn(db: Database, name: string): Promise<string[]> {
  const sql = `SELECT id FROM "Attempt" WHERE ${OF_REPOSITORY} AND stage IN ('pushing', 'settled')`;
  return (await db.select<{ id: string }>(sql, name)).map(({ id }) => id);
}

export async function isPaused(db: Database, name: string): Promise<boolean> {
  const sql = `SELECT kind FROM "Event" WHERE ${OF_REPOSITORY} AND kind IN ('paused', 'resumed') ORDER BY id DESC LIMIT 1`;
  return (await db.select<{ kind: string }>(sql, name))[0]?.kind === "paused";
}

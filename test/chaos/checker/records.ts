// The Guard's own account of a repository, from its tables and its logs.
import { type Database, OF_REPOSITORY, timeOf } from "./database.js";
import type { Attempt, Card, History, LoggedSettlement, Notes, Settlement } from "./history.js";
import { readRemote } from "./remote.js";

const SETTLED_LINE = /"attempt":"([^"]+)","card":"([^"]+)".*"msg":"Card (?:landed|released)"/g;

/** Cards come first: whatever one calls done must be on the remote by the time that is read. */
export async function readHistory(
  db: Database,
  name: string,
  gitDir: string,
  notes: Notes,
  log: string,
): Promise<History> {
  const cards = await readCards(db, name);
  const remote = await readRemote(gitDir);
  const attempts = await readAttempts(db, name);
  const paused = await db.select<{ why: string }>(
    `SELECT why FROM "Event" WHERE ${OF_REPOSITORY} AND kind = 'paused'`,
    name,
  );
  return {
    ...notes,
    pauses: paused.map(({ why }) => why),
    cards,
    ...remote,
    attempts,
    logged: settlementsIn(log, attempts),
  };
}

function settlementsIn(log: string, attempts: Attempt[]): LoggedSettlement[] {
  const ids = new Set(attempts.map(({ id }) => id));
  return [...log.matchAll(SETTLED_LINE)].flatMap(([, attempt, card]) => (ids.has(attempt) ? { attempt, card } : []));
}

export async function readSettlements(db: Database, name: string): Promise<Settlement[]> {
  const rows = await db.select<{ id: string; outcome: string | null }>(
    `SELECT id, CAST(outcome AS TEXT) AS outcome FROM "Attempt" WHERE ${OF_REPOSITORY} AND stage = 'settled'`,
    name,
  );
  return rows.map(({ id, outcome }) => ({ id, outcome: parsed(outcome)?.kind ?? null }));
}

async function readAttempts(db: Database, name: string): Promise<Attempt[]> {
  type Row = Record<"id" | "tip" | "stage" | "outcome" | "at" | "head" | "commit" | "verdict", string> & {
    pull: number;
  };
  const rows = await db.select<Row>(
    `SELECT a.id, a.tip, a.stage, CAST(a.outcome AS TEXT) AS outcome, CAST(a."createdAt" AS TEXT) AS at,
       c.pull, l.head, l."commit", CAST(l.verdict AS TEXT) AS verdict
     FROM "Attempt" a LEFT JOIN "AttemptLink" l ON l."attemptId" = a.id LEFT JOIN "Card" c ON c.id = l."cardId"
     WHERE a.${OF_REPOSITORY} ORDER BY a.id, l.position`,
    name,
  );
  const attempts = new Map<string, Attempt>();
  for (const { id, tip, stage, outcome, at, pull, head, commit, verdict } of rows) {
    const attempt = attempts.get(id) ?? {
      id,
      tip,
      stage,
      outcome: parsed(outcome)?.kind ?? null,
      builtAt: timeOf(at),
      links: [],
    };
    // A test of the bare tip has no links.
    if (commit) attempt.links.push({ pull, head, commit, verdict: parsed(verdict) });
    attempts.set(id, attempt);
  }
  return [...attempts.values()];
}

async function readCards(db: Database, name: string): Promise<Card[]> {
  type Row = Record<"id" | "state" | "landing" | "kind" | "why" | "at", string> & { pull: number };
  const rows = await db.select<Row>(
    `SELECT c.id, c.pull, c.state, CAST(c.landing AS TEXT) AS landing, e.kind, e.why, CAST(e.at AS TEXT) AS at
     FROM "Card" c JOIN "Event" e ON e."cardId" = c.id WHERE c.${OF_REPOSITORY} ORDER BY e.id`,
    name,
  );
  const cards = new Map<string, Card>();
  for (const { id, pull, state, landing, kind, why, at } of rows) {
    const card = cards.get(id) ?? { pull, state, landing: parsed(landing)?.commit ?? null, events: [] };
    card.events.push({ kind, why, at: timeOf(at) });
    cards.set(id, card);
  }
  return [...cards.values()];
}

function parsed(json: string | null) {
  return JSON.parse(json ?? "null");
}

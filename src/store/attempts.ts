import { type Attempt, mayStillArrive, type Outcome, type Stage } from "../model/attempt.js";
import { DEFAULT_SETTINGS } from "../model/settings.js";
import { verdictOf } from "../model/verdict.js";
import { wayOf } from "../model/ways.js";
import type { Prisma } from "./generated/client.js";
import { type Db, fromJson, type Tx, toJson } from "./store.js";

/** Enough to halve the longest chain down to one card. */
const SEARCH_ATTEMPTS = 20;

/** One for each target at most. */
export function openAttempts(db: Db, repositoryId: string): Promise<Attempt[]> {
  return findAttempts(db, { repositoryId, stage: { not: "settled" } });
}

/** Every attempt that has carried the card, oldest first. */
export function attemptsWith(db: Db, cardId: string): Promise<Attempt[]> {
  return findAttempts(db, { links: { some: { cardId } } });
}

/** The ids of the queued cards that some attempt has carried before. */
export async function triedCards(db: Db, repositoryId: string): Promise<Set<string>> {
  const where = { repositoryId, state: "queued", links: { some: {} } };
  return new Set((await db.card.findMany({ where, select: { id: true } })).map(({ id }) => id));
}

/** The attempts with any of the cards whose push may still have been under way when they were settled. */
export function attemptsGivenUp(db: Db, target: string, cardIds: string[]): Promise<Attempt[]> {
  return findGivenUp(db, { target, links: { some: { cardId: { in: cardIds } } } });
}

/** The same for any card that has landed. `since` is by our own clock. */
export function attemptsGivenUpSince(db: Db, repositoryId: string, since: number): Promise<Attempt[]> {
  return findGivenUp(db, {
    repositoryId,
    createdAt: { gte: new Date(since) },
    links: { some: { card: { state: "done" } } },
  });
}

async function findGivenUp(db: Db, where: Prisma.AttemptWhereInput): Promise<Attempt[]> {
  const rows = await db.attempt.findMany({
    where: { ...where, stage: "settled" },
    select: { id: true, outcome: true },
  });
  const ids = rows.filter(({ outcome }) => mayStillArrive(fromJson<Outcome>(outcome))).map(({ id }) => id);
  const attempts = ids.length === 0 ? [] : await findAttempts(db, { id: { in: ids } });
  return attempts.filter(({ way }) => way.land_via === "push");
}

export function attemptsWithStaleTestBranch(db: Db, repositoryId: string): Promise<Attempt[]> {
  return findAttempts(db, { repositoryId, stage: "settled", hasTestBranch: true });
}

/** The target's last attempt that CI did not pass, if that was lately. */
export async function lastFailedTest(
  db: Db,
  repositoryId: string,
  target: string,
): Promise<{ attempt: Attempt; outcome: Outcome } | undefined> {
  const where = { repositoryId, target, stage: "settled" };
  for (const row of await db.attempt.findMany({ where, orderBy: { id: "desc" }, take: SEARCH_ATTEMPTS })) {
    const outcome = fromJson<Outcome>(row.outcome);
    if (outcome.kind !== "tests-failed" && outcome.kind !== "tests-timed-out") continue;
    const [attempt] = await findAttempts(db, { id: row.id });
    return attempt && { attempt, outcome };
  }
  return undefined;
}

export async function createAttempt(
  tx: Tx,
  repositoryId: string,
  chain: Omit<Attempt, "id" | "stage" | "testedSince">,
): Promise<Attempt> {
  const { links, way, judgedUnder, ...rest } = chain;
  const data = links.map((link, position) => ({ ...link, position, verdict: toJson(link.verdict) }));
  const { id } = await tx.attempt.create({
    data: {
      ...{ ...rest, repositoryId, stage: "built", way: toJson(way), hasTestBranch: way.test_merge },
      judgedUnder: judgedUnder ? toJson(judgedUnder) : undefined,
      links: { createMany: { data } },
    },
  });
  return { ...chain, id, stage: "built", testedSince: null };
}

export async function markStage(tx: Tx, id: string, stage: Stage): Promise<void> {
  await tx.attempt.update({ where: { id }, data: { stage } });
}

export async function markTestStarted(tx: Tx, id: string): Promise<void> {
  await tx.attempt.update({ where: { id }, data: { testedSince: new Date() } });
}

export async function markSettled(tx: Tx, id: string, outcome: Outcome): Promise<void> {
  await tx.attempt.update({ where: { id }, data: { stage: "settled", outcome: toJson(outcome) } });
}

export async function markTestBranchGone(db: Db, id: string): Promise<void> {
  await db.attempt.update({ where: { id }, data: { hasTestBranch: false } });
}

async function findAttempts(db: Db, where: Prisma.AttemptWhereInput): Promise<Attempt[]> {
  const rows = await db.attempt.findMany({ where, orderBy: { id: "asc" } });
  // Most often there is none, and an `include` would ask for its links all the same.
  if (rows.length === 0) return [];
  const attemptId = { in: rows.map(({ id }) => id) };
  const links = await db.attemptLink.findMany({ where: { attemptId }, orderBy: { position: "asc" } });
  return rows.map(({ id, target, tip, isIndivisible, ...row }) => ({
    ...{ id, target, tip, isIndivisible },
    stage: row.stage as Attempt["stage"],
    way: fromJson<Attempt["way"] | null>(row.way) ?? wayOf(DEFAULT_SETTINGS),
    judgedUnder: fromJson<Attempt["judgedUnder"]>(row.judgedUnder),
    testedSince: row.testedSince?.getTime() ?? null,
    links: links
      .filter((link) => link.attemptId === id)
      .map(({ cardId, head, tree, commit, terms, verdict }) => ({
        ...{ cardId, head, tree, commit, terms },
        verdict: verdictOf(fromJson(verdict)),
      })),
  }));
}

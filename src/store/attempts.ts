import {
  type Attempt,
  cardIdsOf,
  mayStillArrive,
  type Outcome,
  outcomeSchema,
  type PastAttempt,
  type Stage,
  stageSchema,
  testFailureOf,
} from "../model/attempt.js";
import { landingMethodSchema } from "../model/landing-method.js";
import { settingsSchema, verdictPartOf } from "../model/settings.js";
import { verdictSchema } from "../model/verdict.js";
import type { Prisma } from "./generated/client.js";
import type { Db, Tx } from "./store.js";

/** Enough to learn a repository's recent rate of bad cards. */
const PAST_ATTEMPTS = 100;

/** Oldest first. A target has several only under `test_merge`. */
export function openAttempts(db: Db, repositoryId: string): Promise<Attempt[]> {
  return findAttempts(db, { repositoryId, stage: { not: "settled" } });
}

/** Every attempt that has carried the card, oldest first. */
export function attemptsWith(db: Db, cardId: string): Promise<Attempt[]> {
  return findAttempts(db, { links: { some: { cardId } } });
}

/** The chain that is being pushed, in its order. Empty once its attempt has been settled. */
export async function linksBeingPushed(
  db: Db,
  repositoryId: string,
): Promise<{ subject: string; head: string; commit: string }[]> {
  const links = await db.attemptLink.findMany({
    where: { attempt: { repositoryId, stage: "pushing" } },
    select: { head: true, commit: true, card: { select: { subject: true } } },
    orderBy: { position: "asc" },
  });
  return links.map(({ card, ...link }) => ({ ...card, ...link }));
}

export async function wasBuiltBefore(db: Db, cardId: string, commit: string): Promise<boolean> {
  return (await db.attemptLink.count({ where: { cardId, commit } })) > 0;
}

/** The ids of the waiting cards that some attempt has carried before. */
export async function triedCards(db: Db, repositoryId: string): Promise<Set<string>> {
  const where = { repositoryId, state: { in: ["queued", "integrating"] }, links: { some: {} } };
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
  const ids = rows.filter(({ outcome }) => mayStillArrive(outcomeSchema.parse(outcome))).map(({ id }) => id);
  const attempts = ids.length === 0 ? [] : await findAttempts(db, { id: { in: ids } });
  return attempts.filter(({ method }) => method.land_via === "push");
}

export function attemptsWithStaleTestBranch(db: Db, repositoryId: string): Promise<Attempt[]> {
  return findAttempts(db, { repositoryId, stage: "settled", hasTestBranch: true });
}

/** The target's last few, newest first. */
export async function pastAttempts(db: Db, repositoryId: string, target: string): Promise<PastAttempt[]> {
  const rows = await db.attempt.findMany({
    where: { repositoryId, target, stage: "settled" },
    omit: { judgedUnder: true },
    include: { links: { omit: { verdict: true }, orderBy: { position: "asc" } } },
    orderBy: { id: "desc" },
    take: PAST_ATTEMPTS,
  });
  return rows.map((row) => ({
    ...row,
    method: landingMethodSchema.parse(row.method),
    outcome: outcomeSchema.parse(row.outcome),
    testedSince: row.testedSince?.getTime() ?? null,
    testedUntil: row.testedUntil?.getTime() ?? null,
  }));
}

export async function createAttempt(
  tx: Tx,
  repositoryId: string,
  { links, ...attempt }: Omit<Attempt, "id" | "stage" | "testedSince">,
): Promise<string> {
  const data = links.map((link, position) => ({ ...link, position }));
  return (
    await tx.attempt.create({ data: { ...attempt, repositoryId, stage: "built", links: { createMany: { data } } } })
  ).id;
}

export async function markStage(tx: Tx, { id, method }: Attempt, stage: Stage): Promise<void> {
  const test = stage === "testing" ? { hasTestBranch: true } : { hasPassed: true, testedUntil: new Date() };
  await tx.attempt.update({ where: { id }, data: { stage, ...(method.test_merge && test) } });
}

export async function markTestStarted(tx: Tx, id: string): Promise<void> {
  await tx.attempt.update({ where: { id }, data: { testedSince: new Date() } });
}

export async function markSettled(tx: Tx, id: string, outcome: Outcome): Promise<void> {
  const hasPassed = outcome.kind === "passed";
  const result = (hasPassed || testFailureOf(outcome)) && { hasPassed, testedUntil: new Date() };
  await tx.attempt.update({ where: { id }, data: { stage: "settled", outcome, ...result } });
}

/** Once the front of its chain has landed, an attempt starts at `tip` with the rest. Its test is still good. */
export async function dropLandedLinks(tx: Tx, { id, links }: Attempt, tip: string): Promise<void> {
  const landed = links.findIndex(({ commit }) => commit === tip) + 1;
  if (landed === 0) return;
  await tx.attemptLink.deleteMany({
    where: { attemptId: id, cardId: { in: cardIdsOf({ links: links.slice(0, landed) }) } },
  });
  await tx.attempt.update({ where: { id }, data: { tip, isIndivisible: links.length - landed === 1 } });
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
    stage: row.stage === "settled" ? row.stage : stageSchema.parse(row.stage),
    method: landingMethodSchema.parse(row.method),
    judgedUnder: verdictPartOf(settingsSchema.parse(row.judgedUnder)),
    testedSince: row.testedSince?.getTime() ?? null,
    links: links
      .filter((link) => link.attemptId === id)
      .map(({ cardId, head, tree, commit, terms, retries, verdict }) => ({
        ...{ cardId, head, tree, commit, terms, retries },
        verdict: verdictSchema.parse(verdict),
      })),
  }));
}

import type { Attempt, Outcome } from "../model/attempt.js";
import { type Db, fromJson, type Tx, toJson } from "./store.js";

export async function openAttempt(db: Db, repositoryId: string): Promise<Attempt | undefined> {
  const row = await db.attempt.findFirst({
    where: { repositoryId, stage: { not: "settled" } },
    include: { links: { orderBy: { position: "asc" } } },
  });
  if (!row) return undefined;
  const links = row.links.map(({ cardId, head, tree, commit, verdict, terms }) => ({
    cardId,
    head,
    tree,
    commit,
    terms,
    verdict: fromJson<Attempt["links"][number]["verdict"]>(verdict),
  }));
  return { id: row.id, target: row.target, tip: row.tip, stage: row.stage as Attempt["stage"], links };
}

export async function createAttempt(
  tx: Tx,
  repositoryId: string,
  chain: Omit<Attempt, "id" | "stage">,
): Promise<Attempt> {
  const data = chain.links.map((link, position) => ({ ...link, position, verdict: toJson(link.verdict) }));
  const { id } = await tx.attempt.create({
    data: { repositoryId, target: chain.target, tip: chain.tip, stage: "built", links: { createMany: { data } } },
  });
  return { ...chain, id, stage: "built" };
}

export async function markPushing(tx: Tx, id: string): Promise<void> {
  await tx.attempt.update({ where: { id }, data: { stage: "pushing" } });
}

export async function markSettled(tx: Tx, id: string, outcome: Outcome): Promise<void> {
  await tx.attempt.update({ where: { id }, data: { stage: "settled", outcome: toJson(outcome) } });
}

export async function isLandingCommit(db: Db, cardId: string, commit: string): Promise<boolean> {
  return (await db.attemptLink.count({ where: { cardId, commit } })) > 0;
}

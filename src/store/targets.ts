import type { Db } from "./store.js";

export interface TargetKey {
  repositoryId: string;
  name: string;
}

export const MOST_FORMER_TIPS = 200;

/** Undefined for a branch that was never fetched. */
export async function recordedTip(db: Db, key: TargetKey): Promise<string | null | undefined> {
  return (await db.target.findUnique({ where: { repositoryId_name: key } }))?.tip;
}

export async function isAnyTip(db: Db, repositoryId: string, tip: string): Promise<boolean> {
  return (await db.target.count({ where: { repositoryId, tip } })) > 0;
}

/** Returns false, and does nothing, when another fetch has recorded a tip since `from` was read. */
export async function moveTip(
  db: Db,
  key: TargetKey,
  from: string | null | undefined,
  to: string | null,
): Promise<boolean> {
  if (from !== undefined)
    return (await db.target.updateMany({ where: { ...key, tip: from }, data: { tip: to } })).count > 0;
  const { tip } = await db.target.upsert({
    where: { repositoryId_name: key },
    create: { ...key, tip: to },
    update: { name: key.name },
  });
  return tip === to;
}

export async function addFormerTip(db: Db, { repositoryId, name }: TargetKey, commit: string): Promise<void> {
  const tip = { repositoryId, target: name, commit };
  await db.formerTip.upsert({ where: { repositoryId_target_commit: tip }, create: tip, update: { commit } });
}

export async function formerTips(db: Db, { repositoryId, name }: TargetKey): Promise<string[]> {
  const where = { repositoryId, target: name };
  const rows = await db.formerTip.findMany({ where, orderBy: { id: "desc" }, take: MOST_FORMER_TIPS });
  return rows.map((row) => row.commit);
}

export async function allFormerTips(db: Db, repositoryId: string): Promise<string[]> {
  return (await db.formerTip.findMany({ where: { repositoryId } })).map((row) => row.commit);
}

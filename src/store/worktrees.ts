import type { z } from "zod";
import { type Claim, claimSchema } from "../model/worktree/claim.js";
import { type Manifest, manifestSchema, type WorktreeRecord } from "../model/worktree/manifest.js";
import { type Run, runSchema } from "../model/worktree/run.js";
import type { Db, Store } from "./store.js";

/** Oldest first. */
export async function worktreeRecords(
  db: Db,
  where: { id?: string; branch?: string; isRetired?: boolean },
): Promise<WorktreeRecord[]> {
  const select = { id: true, branch: true, path: true, isRetired: true, manifest: true };
  const rows = await db.worktree.findMany({ where, select, orderBy: { createdAt: "asc" } });
  return rows.map((row) => {
    const manifest = readable(manifestSchema, row.manifest);
    const agrees = manifest?.id === row.id && manifest.branch === row.branch && manifest.path === row.path;
    return { ...row, manifest: agrees ? manifest : null };
  });
}

export async function addManifest(db: Db, manifest: Manifest): Promise<void> {
  const { id, branch, path } = manifest;
  await db.worktree.create({ data: { id, branch, path, manifest: JSON.stringify(manifest) } });
}

/** Reads the manifest afresh, since a landing changes it without holding the worktree's claim. */
export function changeManifest(store: Store, id: string, changes: Partial<Manifest>): Promise<Manifest> {
  return store.transaction(async (tx) => {
    const row = await tx.worktree.findUniqueOrThrow({ where: { id } });
    const manifest = { ...manifestSchema.parse(JSON.parse(row.manifest)), ...changes };
    const isRetired = row.isRetired || manifest.stage === "removed";
    await tx.worktree.update({ where: { id }, data: { isRetired, manifest: JSON.stringify(manifest) } });
    return manifest;
  });
}

/** Frees the record's branch and path, and keeps it as history. */
export async function retireRecord(db: Db, id: string): Promise<void> {
  await db.worktree.update({ where: { id }, data: { isRetired: true } });
}

/** A claim that cannot be read names no process, and so holds nothing. */
export async function storedClaims(db: Db, subject: string): Promise<Claim[]> {
  const rows = await db.worktreeClaim.findMany({ where: { subject } });
  return rows.flatMap((row) => readable(claimSchema, row.claim) ?? []);
}

/** Returns false if the claims on `subject` have changed since `seen` was read. Deletes those that are not `live`. */
export function addClaim(store: Store, subject: string, claim: Claim, seen: Claim[], live: Claim[]): Promise<boolean> {
  return store.transaction(async (tx) => {
    const present = await storedClaims(tx, subject);
    if (JSON.stringify(present) !== JSON.stringify(seen)) return false;
    await tx.worktreeClaim.deleteMany({ where: { subject, id: { notIn: live.map(({ id }) => id) } } });
    await tx.worktreeClaim.create({ data: { id: claim.id, subject, claim: JSON.stringify(claim) } });
    return true;
  });
}

export async function updateClaim(db: Db, claim: Claim): Promise<void> {
  await db.worktreeClaim.updateMany({ where: { id: claim.id }, data: { claim: JSON.stringify(claim) } });
}

export async function releaseClaim(db: Db, id: string): Promise<void> {
  await db.worktreeClaim.deleteMany({ where: { id } });
}

export async function saveRun(db: Db, run: Run): Promise<void> {
  const data = { id: run.id, manifestId: run.manifestId, run: JSON.stringify(run) };
  await db.worktreeRun.upsert({ where: { id: run.id }, create: data, update: data });
}

export async function lastRun(db: Db, manifestId: string): Promise<Run | null> {
  const row = await db.worktreeRun.findFirst({ where: { manifestId }, orderBy: { createdAt: "desc" } });
  return row && readable(runSchema, row.run);
}

function readable<T>(schema: z.ZodType<T>, text: string): T | null {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return null;
  }
}

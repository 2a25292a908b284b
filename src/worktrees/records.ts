import { localActor } from "../git/user-refs.js";
import { badReason, notManaged } from "../messages/worktree/errors.js";
import { errorText, redact } from "../model/redact.js";
import { UserError } from "../model/user-error.js";
import type { Manifest, Override, WorktreeRecord } from "../model/worktree/manifest.js";
import { addManifest, changeManifest, retireRecord, worktreeRecords } from "../store/worktrees.js";
import type { Workspace } from "./workspace.js";

const REASON_LIMIT = 2000;

export function activeRecords({ store }: Workspace): Promise<WorktreeRecord[]> {
  return worktreeRecords(store.db, { isRetired: false });
}

/** The branch's present record, or else the last one that was removed. */
export async function latestRecord({ store }: Workspace, branch: string): Promise<WorktreeRecord | undefined> {
  const records = await worktreeRecords(store.db, { branch });
  return records.find((record) => !record.isRetired) ?? records.findLast(isRemoved);
}

export async function requireRecord(workspace: Workspace, branch: string): Promise<WorktreeRecord> {
  const record = await latestRecord(workspace, branch);
  if (!record || record.isRetired) throw new UserError(notManaged(branch));
  return record;
}

/** Whoever held the claim before may have changed the record. */
export async function reread({ store }: Workspace, record: WorktreeRecord): Promise<WorktreeRecord> {
  const [present = record] = await worktreeRecords(store.db, { id: record.id });
  return present;
}

export async function newManifest(
  workspace: Workspace,
  facts: Omit<Manifest, "schema" | "createdBy" | "createdAt" | "error" | "savedRefs" | "keptFolders">,
): Promise<Manifest> {
  const origin = { createdBy: await localActor(workspace.home), createdAt: new Date().toISOString() };
  return { schema: "worktree-manifest/v1", ...facts, ...origin, error: null, savedRefs: [], keptFolders: [] };
}

export async function replaceRecords({ store }: Workspace, ids: string[], manifest: Manifest): Promise<Manifest> {
  await store.transaction(async (tx) => {
    for (const id of ids) await retireRecord(tx, id);
    await addManifest(tx, manifest);
  });
  return manifest;
}

/** A failure stays in the manifest, beside the stage that it stopped. */
export async function storingErrors<T>({ store }: Workspace, id: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    await changeManifest(store, id, { error: errorText(error) });
    throw error;
  }
}

export function checkReason(reason: string | undefined): void {
  if (reason === undefined) return;
  if (reason.trim() === "" || reason.length > REASON_LIMIT) throw new UserError(badReason(REASON_LIMIT));
}

export async function newOverride(workspace: Workspace, facts: Omit<Override, "actor" | "at">): Promise<Override> {
  const actor = await localActor(workspace.home);
  return { ...facts, reason: redact(facts.reason.trim()), actor, at: new Date().toISOString() };
}

function isRemoved({ manifest }: WorktreeRecord): boolean {
  return manifest === null || manifest.stage === "removed";
}

import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { commitAt } from "../git/user-refs.js";
import { notManaged } from "../messages/worktree/errors.js";
import { UserError } from "../model/user-error.js";
import type { Claim } from "../model/worktree/claim.js";
import type { Cleanup } from "../model/worktree/cleanup.js";
import type { Manifest, WorktreeRecord } from "../model/worktree/manifest.js";
import { liveClaims, withClaim } from "./claims.js";
import { type TipFetcher, tipFetcher } from "./history-blockers.js";
import { claimBlockers, type Inspection, inspect } from "./inspect.js";
import { bytesIn } from "./kept-folders.js";
import {
  activeRecords,
  checkReason,
  latestRecord,
  newManifest,
  newOverride,
  replaceRecords,
  reread,
} from "./records.js";
import { isIrreversible, keptBy, recoverRemoval, removeWorktree } from "./removal-stages.js";
import type { Workspace } from "./workspace.js";

export interface CleanupRequest {
  branch: string;
  dryRun?: boolean;
  /** Overrides the blockers that can be overridden. Only a person gives one. */
  forceReason?: string;
}

/** Removes a branch's worktree if nothing blocks that. The branch is always kept. */
export async function cleanUpWorktree(workspace: Workspace, request: CleanupRequest): Promise<Cleanup> {
  const { branch, dryRun, forceReason } = request;
  checkReason(forceReason);
  const record = await latestRecord(workspace, branch);
  if (!record) throw new UserError(notManaged(branch));
  const fetch = tipFetcher(workspace);
  const look = (claims: Claim[]) => preview(workspace, record, claims, fetch, forceReason);
  if (dryRun) return look(await liveClaims(workspace, record.id));

  const remove = async () => removeUnlessBlocked(workspace, await reread(workspace, record), fetch, forceReason);
  return withClaim(workspace, record.id, { purpose: "cleanup" }, remove, look);
}

/** A dry run for each worktree that nobody claims. */
export async function cleanupCandidates(workspace: Workspace): Promise<Cleanup[]> {
  const fetch = tipFetcher(workspace);
  const candidates: Cleanup[] = [];
  for (const record of await activeRecords(workspace)) {
    const claims = await liveClaims(workspace, record.id);
    if (claims.length === 0) candidates.push(await preview(workspace, record, [], fetch));
  }
  return candidates;
}

async function preview(
  workspace: Workspace,
  record: WorktreeRecord,
  claims: Claim[],
  fetch: TipFetcher,
  forceReason?: string,
): Promise<Cleanup> {
  if (record.isRetired) return removed(untouched(record), record.manifest);
  const isDecided = record.manifest && isIrreversible(record.manifest);
  const { blockers, contents }: Inspection = isDecided ? { blockers: [] } : await inspect(workspace, record, fetch);
  const all = [...claimBlockers(record.path, claims), ...blockers];
  return cleanupReport(record, { blockers: all, contents }, forceReason);
}

async function removeUnlessBlocked(
  workspace: Workspace,
  record: WorktreeRecord,
  fetch: TipFetcher,
  reason?: string,
): Promise<Cleanup> {
  const manifest = record.manifest && (await recoverRemoval(workspace, record.manifest));
  if (record.isRetired || manifest?.stage === "removed") return removed(untouched(record), manifest);

  const inspection = await inspect(workspace, record, fetch);
  const cleanup = await cleanupReport(record, inspection, reason);
  if (cleanup.blockers.length > 0) return cleanup;
  const bypassed = [...new Set(cleanup.bypassed.map(({ code }) => code))];
  const override =
    reason === undefined ? undefined : await newOverride(workspace, { kind: "forced-cleanup", reason, bypassed });
  const toRemove = manifest ?? (await replaceDamaged(workspace, record));
  return removed(cleanup, await removeWorktree(workspace, toRemove, inspection.contents, override));
}

/** A removal stores its stages in a manifest, so a damaged record gets a new one. */
async function replaceDamaged(workspace: Workspace, { id, branch, path }: WorktreeRecord): Promise<Manifest> {
  const commit = (await commitAt(workspace.home, `refs/heads/${branch}`)) ?? "";
  const base = { branch, commit, source: "adopted" } as const;
  const facts = { id: randomUUID(), branch, path, gitDir: null, remote: null, base, overrides: [] };
  return replaceRecords(workspace, [id], await newManifest(workspace, { ...facts, stage: "ready" }));
}

/** An override passes all of the blockers or none. */
async function cleanupReport(
  record: WorktreeRecord,
  { blockers, contents }: Inspection,
  forceReason?: string,
): Promise<Cleanup> {
  const paths = contents?.irreplaceable ?? [];
  const isOverridden = forceReason !== undefined && blockers.every((blocker) => blocker.overridable);
  return {
    ...untouched(record),
    ...(isOverridden ? { bypassed: blockers } : { blockers }),
    ignored: contents?.ignored ?? [],
    kept: { paths, bytes: await bytesIn(paths.map((path) => join(record.path, path))) },
  };
}

function untouched({ branch, path }: WorktreeRecord): Cleanup {
  const files = { ignored: [], kept: { paths: [], bytes: 0 }, savedRefs: [], keptFolders: [] };
  return { branch, path, removed: false, blockers: [], bypassed: [], ...files };
}

async function removed(cleanup: Cleanup, manifest: Manifest | null): Promise<Cleanup> {
  const { savedRefs = [], keptFolders = [], overrides = [] } = manifest ?? {};
  const override = overrides.findLast(({ kind }) => kind === "forced-cleanup");
  const kept = manifest ? await keptBy(manifest) : cleanup.kept;
  return { ...cleanup, removed: true, override, kept, savedRefs, keptFolders };
}

import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { folderUsers, identifyProcess, processScope } from "../git/worktree/processes.js";
import { claimed, gitStillRunning } from "../messages/worktree/refusals.js";
import type { Claim } from "../model/worktree/claim.js";
import type { Refusal } from "../model/worktree/manifest.js";
import { holdSharedLock, isSharedLockHeld } from "../store/file-lock.js";
import { addClaim, releaseClaim, storedClaims, updateClaim } from "../store/worktrees.js";
import type { Workspace } from "./workspace.js";

const LOCK_WAIT_MS = 10 * 60_000;
const POLL_MS = 100;
const MOST_GIT_POLLS = 150;

export interface ClaimRequest {
  purpose: Claim["purpose"];
  runId?: string;
  /** A live claim that does not stand in the way, such as the caller's own run. */
  tolerates?: (claim: Claim) => boolean;
}

export interface HeldClaim {
  id: string;
  /** The claim then lasts as long as that process too. */
  shareWith(pid: number): Promise<void>;
}

export async function liveClaims(workspace: Workspace, subject: string): Promise<Claim[]> {
  return liveAmong(workspace, await storedClaims(workspace.store.db, subject));
}

/** Runs `work` under a claim on `subject`, or else `onHeld` with the claims that stand in the way. */
export async function withClaim<T>(
  workspace: Workspace,
  subject: string,
  { tolerates, ...request }: ClaimRequest,
  work: (held: HeldClaim) => Promise<T>,
  onHeld: (holders: [Claim, ...Claim[]]) => T | Promise<T>,
): Promise<T> {
  const { store } = workspace;
  const takenAt = new Date().toISOString();
  const claim: Claim = { id: randomUUID(), ...request, takenAt, processes: [], ...processScope() };
  await addProcess(claim, process.pid);
  const shareWith = (pid: number) => addProcess(claim, pid).then(() => updateClaim(store.db, claim));
  // The lock comes first, so that nobody finds the claim stored and takes it for a dead one.
  const unlock = await holdSharedLock(locksFolder(workspace), claim.id);
  try {
    for (let isTaken = false; !isTaken; ) {
      const seen = await storedClaims(store.db, subject);
      const live = await liveAmong(workspace, seen);
      const [holder, ...others] = live.filter((other) => !tolerates?.(other));
      if (holder) return await onHeld([holder, ...others]);
      isTaken = await addClaim(store, subject, claim, seen, live);
    }
    return await work({ id: claim.id, shareWith }).finally(() => releaseClaim(store.db, claim.id));
  } finally {
    await unlock();
  }
}

/** Runs `work` under a claim on a worktree, or refuses in the name of whoever holds that. */
export function underClaim<T>(
  workspace: Workspace,
  { id, path }: { id: string; path: string },
  request: ClaimRequest,
  work: (held: HeldClaim) => Promise<T | Refusal>,
): Promise<T | Refusal> {
  return withClaim(workspace, id, request, work, ([holder]) => claimed(path, holder));
}

/** One creation or adoption at a time, in turn. */
export async function withRepositoryLock<T extends object>(
  workspace: Workspace,
  purpose: Claim["purpose"],
  work: () => Promise<T>,
): Promise<T | Refusal> {
  const deadline = performance.now() + LOCK_WAIT_MS;
  for (;;) {
    const outcome = await withClaim<T | Refusal | undefined>(workspace, "repository", { purpose }, work, ([holder]) =>
      performance.now() > deadline ? claimed(workspace.repository.commonDir, holder) : undefined,
    );
    if (outcome) return outcome;
    await sleep(POLL_MS * (0.5 + Math.random()));
  }
}

async function addProcess(claim: Claim, pid: number): Promise<void> {
  const identity = await identifyProcess(pid);
  if (identity) claim.processes.push(identity);
}

async function liveAmong(workspace: Workspace, claims: Claim[]): Promise<Claim[]> {
  const live: Claim[] = [];
  for (const claim of claims) {
    const isLocked = await isSharedLockHeld(locksFolder(workspace), claim.id);
    const processes = isLocked ? claim.processes : await survivorsOf(claim);
    if (isLocked || processes.length > 0) live.push({ ...claim, processes });
  }
  return live;
}

/** A run's command can outlive a killed `run`. It is the user's program and holds no lock, so its pid has to tell. */
async function survivorsOf({ processes, boot, namespace }: Claim): Promise<Claim["processes"]> {
  if (!isDeepStrictEqual({ boot, namespace }, processScope())) return [];
  const present = await Promise.all(processes.map(({ pid }) => identifyProcess(pid)));
  return processes.filter(({ started }, index) => present[index]?.started === started);
}

function locksFolder({ folder }: Workspace): string {
  return join(folder, "claims");
}

/** git can outlive a killed parent. Recovery waits for it, so as not to undo work that is still in progress. */
export async function awaitLeftoverGit(path: string): Promise<Refusal | undefined> {
  for (let polls = 0; ; polls++) {
    const git = (await folderUsers(path)).find(({ name }) => name === "git");
    if (!git) return undefined;
    if (polls === MOST_GIT_POLLS) return gitStillRunning(path, git.pid);
    await sleep(POLL_MS);
  }
}

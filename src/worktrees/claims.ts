import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { identifyProcess, processScope } from "../git/worktree/processes.js";
import { claimed } from "../messages/worktree/refusals.js";
import type { Claim } from "../model/worktree/claim.js";
import type { Refusal } from "../model/worktree/manifest.js";
import { addClaim, releaseClaim, renewClaim, storedClaims } from "../store/worktrees.js";
import type { Workspace } from "./workspace.js";

const RENEWAL_MS = 10_000;
const SILENCE_LIMIT_MS = 60_000;
const LOCK_WAIT_MS = 10 * 60_000;
const LOCK_POLL_MS = 100;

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

export async function liveClaims({ store }: Workspace, subject: string): Promise<Claim[]> {
  return living(await storedClaims(store.db, subject));
}

/** Runs `work` under a claim on `subject`, or else `onHeld` with the claims that stand in the way. */
export async function withClaim<T>(
  { store }: Workspace,
  subject: string,
  { tolerates, ...request }: ClaimRequest,
  work: (held: HeldClaim) => Promise<T>,
  onHeld: (holders: [Claim, ...Claim[]]) => T | Promise<T>,
): Promise<T> {
  const takenAt = new Date().toISOString();
  const claim: Claim = { id: randomUUID(), ...request, takenAt, processes: [], ...processScope(), renewedAtMs: now() };
  await addProcess(claim, process.pid);
  for (let isTaken = false; !isTaken; ) {
    const seen = await storedClaims(store.db, subject);
    const live = await living(seen);
    const [holder, ...others] = live.filter((other) => !tolerates?.(other));
    if (holder) return onHeld([holder, ...others]);
    isTaken = await addClaim(store, subject, claim, seen, live);
  }

  const renew = (): Promise<void> => renewClaim(store.db, { ...claim, renewedAtMs: now() });
  // The next renewal makes up for one that fails.
  const renewal = setInterval(() => renew().catch(() => {}), RENEWAL_MS);
  try {
    return await work({ id: claim.id, shareWith: (pid) => addProcess(claim, pid).then(renew) });
  } finally {
    clearInterval(renewal);
    await releaseClaim(store.db, claim.id);
  }
}

/** One creation or adoption at a time, in turn. */
export async function withRepositoryLock<T extends object>(
  workspace: Workspace,
  purpose: Claim["purpose"],
  work: () => Promise<T>,
): Promise<T | Refusal> {
  const deadline = now() + LOCK_WAIT_MS;
  for (;;) {
    const outcome = await withClaim<T | Refusal | undefined>(workspace, "repository", { purpose }, work, ([holder]) =>
      now() > deadline ? claimed(workspace.repository.commonDir, holder) : undefined,
    );
    if (outcome) return outcome;
    await sleep(LOCK_POLL_MS * (0.5 + Math.random()));
  }
}

async function addProcess(claim: Claim, pid: number): Promise<void> {
  const identity = await identifyProcess(pid);
  if (identity) claim.processes.push(identity);
}

/** Each claim that still holds, with only those of its processes that are left. */
async function living(claims: Claim[]): Promise<Claim[]> {
  const { boot, namespace } = processScope();
  const live: Claim[] = [];
  // SQLite shares a database only within one machine, so another boot is an earlier one.
  for (const claim of claims.filter((stored) => stored.boot === boot)) {
    if (claim.namespace !== namespace) {
      // Another container's processes cannot be seen from here. Its renewals can.
      if (now() - claim.renewedAtMs < SILENCE_LIMIT_MS) live.push(claim);
      continue;
    }
    const present = await Promise.all(claim.processes.map(({ pid }) => identifyProcess(pid)));
    const processes = claim.processes.filter(({ started }, at) => present[at]?.started === started);
    if (processes.length > 0) live.push({ ...claim, processes });
  }
  return live;
}

function now(): number {
  return Number(process.hrtime.bigint() / 1_000_000n);
}

import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import type { Store, Tx } from "./store.js";

/** The right to move one repository's targets. */
export interface Lease {
  /** Runs a transaction only if no one has taken the lease since, and renews it. */
  write<T>(work: (tx: Tx) => Promise<T>): Promise<T>;
}

export class LeaseLost extends Error {
  constructor() {
    super("Another worker has taken the repository's lease.");
  }
}

/** Returns undefined, without running `work`, while someone else holds the lease. */
export async function withLease<T>(
  database: Store,
  repositoryId: string,
  durationMs: number,
  work: (lease: Lease) => Promise<T>,
): Promise<T | undefined> {
  const store = database.within(repositoryId);
  const holder = `${randomUUID()} ${hostname()}, process ${process.pid}`;
  const fence = await store.transaction(async (tx) => take(tx, repositoryId, holder, await store.now(tx), durationMs));
  if (fence === undefined) return undefined;

  const held = { repositoryId, holder, fence };
  const lease: Lease = {
    write: (change) =>
      store.transaction(async (tx) => {
        const expiresAt = new Date((await store.now(tx)) + durationMs);
        const { count } = await tx.lease.updateMany({ where: held, data: { expiresAt } });
        if (count === 0) throw new LeaseLost();
        return change(tx);
      }),
  };
  // Each step of the work has a deadline, so a holder that renews is making progress. A failed renewal is ignored
  // here: the next real write fails the same way.
  const renewal = setInterval(() => lease.write(async () => {}).catch(() => {}), durationMs / 3);
  try {
    return await work(lease);
  } finally {
    clearInterval(renewal);
    await store.db.lease.updateMany({ where: held, data: { holder: null } });
  }
}

export async function isLeased(store: Store, repositoryId: string): Promise<boolean> {
  const lease = await store.db.lease.findUnique({ where: { repositoryId } });
  return lease !== null && lease.holder !== null && lease.expiresAt.getTime() >= (await store.now());
}

async function take(
  tx: Tx,
  repositoryId: string,
  holder: string,
  nowMs: number,
  durationMs: number,
): Promise<number | undefined> {
  const now = new Date(nowMs);
  await tx.lease.upsert({ where: { repositoryId }, create: { repositoryId, expiresAt: now }, update: {} });
  const [taken] = await tx.lease.updateManyAndReturn({
    where: { repositoryId, OR: [{ holder: null }, { expiresAt: { lt: now } }] },
    data: { holder, fence: { increment: 1 }, expiresAt: new Date(nowMs + durationMs) },
  });
  return taken?.fence;
}

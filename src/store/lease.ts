import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import type { Db, Store, Tx } from "./store.js";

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

/** Answers false, without running `work`, while someone else holds the lease. */
export async function withLease(
  store: Store,
  repositoryId: string,
  durationMs: number,
  work: (lease: Lease) => Promise<void>,
): Promise<boolean> {
  const holder = `${randomUUID()} ${hostname()}, process ${process.pid}`;
  const fence = await store.transaction((tx) => take(tx, repositoryId, holder, durationMs));
  if (fence === undefined) return false;

  const held = { repositoryId, holder, fence };
  const lease: Lease = {
    write: (change) =>
      store.transaction(async (tx) => {
        const expiresAt = new Date((await databaseTime(tx)) + durationMs);
        const { count } = await tx.lease.updateMany({ where: held, data: { expiresAt } });
        if (count === 0) throw new LeaseLost();
        return change(tx);
      }),
  };
  // Each step of the work has a deadline, so a holder that renews is making progress. A renewal that fails needs no
  // answer here: the next real write fails the same way.
  const renewal = setInterval(() => lease.write(async () => {}).catch(() => {}), durationMs / 3);
  try {
    await work(lease);
    return true;
  } finally {
    clearInterval(renewal);
    await store.db.lease.updateMany({ where: held, data: { holder: null } });
  }
}

/** The process that holds it, for people to read. */
export async function leaseHolder(db: Db, repositoryId: string): Promise<string | undefined> {
  const lease = await db.lease.findUnique({ where: { repositoryId } });
  if (!lease?.holder || lease.expiresAt.getTime() < (await databaseTime(db))) return undefined;
  return lease.holder.replace(/^\S+ /, "");
}

async function take(tx: Tx, repositoryId: string, holder: string, durationMs: number): Promise<number | undefined> {
  const now = new Date(await databaseTime(tx));
  await tx.lease.upsert({ where: { repositoryId }, create: { repositoryId, expiresAt: now }, update: {} });
  const [taken] = await tx.lease.updateManyAndReturn({
    where: { repositoryId, OR: [{ holder: null }, { expiresAt: { lt: now } }] },
    data: { holder, fence: { increment: 1 }, expiresAt: new Date(now.getTime() + durationMs) },
  });
  return taken?.fence;
}

/** Workers' clocks may disagree; the database has only one. */
async function databaseTime(db: Db): Promise<number> {
  const [row] = await db.$queryRaw<{ now: bigint }[]>`SELECT CAST(unixepoch('subsec') * 1000 AS BIGINT) AS now`;
  return Number(row?.now);
}

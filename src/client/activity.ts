// What goes on in this machine's checkouts, which no commit shows yet.
import PQueue from "p-queue";
import type { Checkout } from "../git/checkouts.js";
import { readStatus } from "../git/worktree/status.js";

const READS_AT_ONCE = 8;

/** A checkout that cannot be read is left out. */
export async function uncommittedByBranch(checkouts: Checkout[]): Promise<Map<string, string[]>> {
  const uncommitted = new Map<string, string[]>();
  const read = async ({ path, branch, isMissing }: Checkout): Promise<void> => {
    if (branch === null || isMissing) return;
    const status = await readStatus({ path }).catch(() => undefined);
    if (status) uncommitted.set(branch, [...status.changed, ...status.untracked]);
  };
  await new PQueue({ concurrency: READS_AT_ONCE }).addAll(checkouts.map((checkout) => () => read(checkout)));
  return uncommitted;
}

// What goes on in this machine's checkouts, which no commit shows yet.
import PQueue from "p-queue";
import { type Checkout, listCheckouts } from "../git/checkouts.js";
import { readStatus } from "../git/worktree/status.js";
import type { CardView } from "../model/views.js";
import { liveClaims } from "../worktrees/claims.js";
import { activeRecords } from "../worktrees/records.js";
import type { Workspace } from "../worktrees/workspace.js";

const READS_AT_ONCE = 8;

export async function addActivity(workspace: Workspace, cards: CardView[]): Promise<CardView[]> {
  const isShown = ({ branch }: { branch: string | null }) => cards.some((card) => card.branch === branch);
  const uncommitted = await uncommittedByBranch((await listCheckouts(workspace.repository)).filter(isShown));
  const runs = new Map<string, string | undefined>();
  for (const { id, branch } of (await activeRecords(workspace)).filter(isShown))
    runs.set(branch, (await liveClaims(workspace, id)).find(({ purpose }) => purpose === "run")?.runId);
  return cards.map((card) => ({
    ...card,
    run: runs.get(card.branch),
    uncommitted: uncommitted.get(card.branch)?.length,
  }));
}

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

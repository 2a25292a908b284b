// What goes on in this machine's checkouts, which no commit shows yet.
import { type Checkout, listCheckouts } from "../git/checkouts.js";
import { readStatus, readStatuses } from "../git/worktree/status.js";
import type { CardView } from "../model/views.js";
import { liveClaims } from "../worktrees/claims.js";
import { activeRecords } from "../worktrees/records.js";
import type { Workspace } from "../worktrees/workspace.js";

const READS_AT_ONCE = 4;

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
  const read = async (group: Checkout[]): Promise<void> => {
    const statuses = await readStatuses(group.map(({ path }) => path)).catch(() => undefined);
    for (const [at, { path, branch }] of group.entries()) {
      const status = statuses?.[at] ?? (await readStatus({ path }).catch(() => undefined));
      if (status && branch !== null) uncommitted.set(branch, [...status.changed, ...status.untracked]);
    }
  };
  const present = checkouts.filter(({ branch, isMissing }) => branch !== null && !isMissing);
  const groups = present
    .slice(0, READS_AT_ONCE)
    .map((_, turn) => present.filter((_, at) => at % READS_AT_ONCE === turn));
  await Promise.all(groups.map(read));
  return uncommitted;
}

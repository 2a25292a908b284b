// The host knows only git's own merge. Where the Guard has settled a conflict, it can add its merge of the target to the
// branch, so that the host sees none.
import { type BranchRule, hasRule } from "./branch-rules.js";
import type { Facts } from "./facts.js";

const MOST_COMMITS = 50;

export interface BranchUpdate {
  /** Someone has asked for one, and has had no answer yet. */
  isAsked: boolean;
  /** The last head that the branch's own authors pushed before the Guard added to it. */
  ownHead: string | null;
  /** The merges that the Guard has pushed on top of that, or has begun to push. */
  commits: string[];
}

export const NO_UPDATE: BranchUpdate = { isAsked: false, ownHead: null, commits: [] };

/** Why the Guard may not add a commit to a branch. */
export type UpdateBar = "fork" | "signatures";

export function updateBarOf({ fork }: Pick<Facts, "fork">, rules: BranchRule[]): UpdateBar | undefined {
  if (fork) return "fork";
  return hasRule(rules, "signatures") ? "signatures" : undefined;
}

export function isUpdated({ head, update }: { head: string; update: BranchUpdate }): boolean {
  return update.commits.includes(head);
}

export function withCommit(update: BranchUpdate, onto: string, commit: string): BranchUpdate {
  const isFollowing = update.ownHead === onto || update.commits.includes(onto);
  const earlier = isFollowing ? update : { ownHead: onto, commits: [] };
  return { ...update, ownHead: earlier.ownHead, commits: [...earlier.commits, commit].slice(-MOST_COMMITS) };
}

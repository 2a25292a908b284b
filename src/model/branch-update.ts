// The host knows only git's own merge. Where the Guard has settled a conflict, it can add its merge of the target to the
// branch, so that the host sees none.
import { z } from "zod";
import { type BranchRule, hasRule } from "./branch-rules.js";
import type { Facts } from "./facts.js";

const MOST_COMMITS = 50;

export const branchUpdateSchema = z.object({
  /** Someone has asked for one, and has had no answer yet. */
  isAsked: z.boolean(),
  /** The last head that the branch's own authors pushed before the Guard added to it. */
  ownHead: z.string().nullable(),
  /** The merges that the Guard has pushed to the branch, or has begun to push. */
  commits: z.array(z.string()),
});

export type BranchUpdate = z.infer<typeof branchUpdateSchema>;

export const NO_UPDATE: BranchUpdate = { isAsked: false, ownHead: null, commits: [] };

/** Why the Guard may not add a commit to a branch. */
export const updateBarSchema = z.enum(["fork", "signatures", "shared"]);

export type UpdateBar = z.infer<typeof updateBarSchema>;

/** `rules` are the target's. A branch is shared if it outlives its pull request, or has rules of its own. */
export function updateBarOf(
  { fork }: Pick<Facts, "fork">,
  rules: BranchRule[],
  isShared = false,
): UpdateBar | undefined {
  if (fork) return "fork";
  if (isShared) return "shared";
  return hasRule(rules, "signatures") ? "signatures" : undefined;
}

export function isUpdated({ head, update }: { head: string; update: BranchUpdate }): boolean {
  return update.commits.includes(head);
}

export function withCommit(update: BranchUpdate, onto: string, commit: string): BranchUpdate {
  const isFollowing = update.ownHead === onto || update.commits.includes(onto);
  const commits = [...update.commits, commit].slice(-MOST_COMMITS);
  return { ...update, ownHead: isFollowing ? update.ownHead : onto, commits };
}

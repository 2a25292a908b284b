import { listCheckouts } from "../git/checkouts.js";
import { symbolicTarget } from "../git/owner-refs.js";
import { openUserRepository } from "../git/user-repository.js";
import { readStatus } from "../git/worktree/status.js";
import * as say from "../messages/client.js";
import { UserError } from "../model/user-error.js";
import type { Desk, Directions } from "./desk.js";
import { withDesk } from "./open-desk.js";

/** The branch that an agent works on. */
export interface OwnBranch {
  name: string;
  /** The worktree that holds it, if one does. */
  worktree?: string;
}

/** By default the branch that is checked out. A target is refused: an agent there has missed its own worktree. */
export async function withOwnBranch<T>(
  directions: Directions,
  work: (desk: Desk, branch: OwnBranch) => Promise<T>,
): Promise<T> {
  const checkouts = await listCheckouts(await openUserRepository(directions.repo));
  const typed = directions.branch?.trim() || (await symbolicTarget({ path: directions.repo }, "HEAD"));
  if (typed === undefined) throw new UserError(say.noBranchCheckedOut(checkouts));
  const name = typed.replace(/^refs\/heads\//, "");
  const worktree = checkouts.find((checkout) => checkout.branch === name && !checkout.isMissing)?.path;

  return withDesk({ ...directions, repo: worktree ?? directions.repo, branch: name }, async (desk) => {
    if ((await desk.targets()).targets.includes(name)) throw new UserError(say.onTheTarget(name, checkouts));
    return work(desk, { name, worktree });
  });
}

export async function uncommittedIn({ worktree }: OwnBranch): Promise<string[]> {
  if (worktree === undefined) return [];
  const { changed, untracked } = await readStatus({ path: worktree });
  return [...changed, ...untracked];
}

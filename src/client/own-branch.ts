import { userLines } from "../git/as-user.js";
import { listCheckouts } from "../git/checkouts.js";
import { symbolicTarget } from "../git/user-refs.js";
import { openUserRepository } from "../git/user-repository.js";
import { readStatus } from "../git/worktree/status.js";
import * as say from "../messages/client.js";
import { branchNameOf } from "../model/ref-names.js";
import { UserError } from "../model/user-error.js";
import type { ClientOptions, GuardClient } from "./guard-client.js";
import { withClient } from "./open-client.js";

/** The branch that an agent works on. */
export interface OwnBranch {
  name: string;
  /** The worktree that holds it, if one does. */
  worktree?: string;
}

/** By default the branch that is checked out. A target is refused, since the agent is then in the wrong worktree. */
export async function withOwnBranch<T>(
  options: ClientOptions,
  work: (client: GuardClient, branch: OwnBranch) => Promise<T>,
): Promise<T> {
  const checkouts = await listCheckouts(await openUserRepository(options.repo));
  const typed = options.branch?.trim() || (await symbolicTarget({ path: options.repo }, "HEAD"));
  if (typed === undefined) throw new UserError(say.noBranchCheckedOut(checkouts));
  const name = branchNameOf(typed);
  const worktree = checkouts.find((checkout) => checkout.branch === name && !checkout.isMissing)?.path;

  return withClient({ ...options, repo: worktree ?? options.repo, branch: name }, async (client) => {
    if ((await client.targets()).targets.includes(name)) throw new UserError(say.onTheTarget(name, checkouts));
    return work(client, { name, worktree });
  });
}

export async function uncommittedIn({ worktree }: OwnBranch): Promise<string[]> {
  if (worktree === undefined) return [];
  const { changed, untracked } = await readStatus({ path: worktree });
  return [...changed, ...untracked];
}

/** The work that a verdict on `head` leaves out: what is not committed in the checkout that `head` names. */
export async function uncommittedUnder(repo: string, head: string): Promise<string[]> {
  const checkouts = await listCheckouts(await openUserRepository(repo));
  const [path] = ["HEAD", "@"].includes(head)
    ? await userLines({ path: repo }, ["rev-parse", "--show-toplevel"], { allowExit: [128] })
    : checkouts.filter(({ branch }) => branch === branchNameOf(head)).map((checkout) => checkout.path);
  // A checkout that cannot be read must not cost the verdict.
  const status = path === undefined ? undefined : await readStatus({ path }).catch(() => undefined);
  return status ? [...status.changed, ...status.untracked] : [];
}

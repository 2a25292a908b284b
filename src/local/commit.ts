import { type Checkout, listCheckouts } from "../git/checkouts.js";
import { createCommit, type Identity, type NewCommit } from "../git/commits.js";
import { createSignedCommit, signsCommits } from "../git/user-commit.js";
import { identityOf } from "../git/user-refs.js";
import { registeredGitDir } from "../git/worktree/registration.js";
import { notSigned, UNKNOWN_IDENTITY } from "../messages/land.js";
import { errorText } from "../model/redact.js";
import { UserError } from "../model/user-error.js";
import type { Workspace } from "../worktrees/workspace.js";
import type { LocalRepository } from "./local-repository.js";

type CommitMaker = (branch: string, commit: NewCommit) => Promise<string>;

/**
 * Signs a commit if one on its branch would be signed, wherever the lease's holder stands. It reads each worktree's
 * configuration once, so make a new one for each chain.
 */
export function commitMaker({ workspace, clone }: LocalRepository, checkouts?: Checkout[]): CommitMaker {
  const { repository, home } = workspace;
  const signs = new Map<string | undefined, boolean>();
  return async (branch, commit) => {
    const checkout = (checkouts ?? (await listCheckouts(repository))).find((other) => other.branch === branch);
    // Only the configuration is the worktree's. A signing program with a relative path is the primary checkout's.
    const dir = { ...home, gitDir: checkout && (await registeredGitDir(repository.commonDir, checkout.path)) };
    if (!signs.has(dir.gitDir)) signs.set(dir.gitDir, await signsCommits(dir));
    if (!signs.get(dir.gitDir)) return createCommit(clone.dir, commit);
    return createSignedCommit(dir, commit).catch((error: unknown) => {
      throw new Error(notSigned(errorText(error)));
    });
  };
}

/** Who would author a commit made where the command was started. */
export async function requireIdentity({ repository, home }: Workspace): Promise<Identity> {
  const identity = await identityOf({ ...home, path: repository.path });
  if (!identity) throw new UserError(UNKNOWN_IDENTITY);
  return identity;
}

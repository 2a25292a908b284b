import { listCheckouts } from "../git/checkouts.js";
import { createCommit, type NewCommit } from "../git/merge.js";
import { createSignedCommit, signsCommits } from "../git/owner-commit.js";
import { registeredGitDir } from "../git/worktree/registration.js";
import { notSigned } from "../messages/land.js";
import { errorText } from "../model/redact.js";
import type { LocalRepository } from "./local-repository.js";

/** Signed if a commit on the branch would be. The lease's holder may stand elsewhere, so its own folder has no say. */
export async function commitFor(
  { workspace, clone }: LocalRepository,
  branch: string,
  commit: NewCommit,
): Promise<string> {
  const { repository, home } = workspace;
  const checkout = (await listCheckouts(repository)).find((candidate) => candidate.branch === branch);
  // Only the configuration is the worktree's. A signing program with a relative path is the primary checkout's.
  const dir = { ...home, gitDir: checkout && (await registeredGitDir(repository.commonDir, checkout.path)) };
  if (!(await signsCommits(dir))) return createCommit(clone.dir, commit);
  return createSignedCommit(dir, commit).catch((error: unknown) => {
    throw new Error(notSigned(errorText(error)));
  });
}

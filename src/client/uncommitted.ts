import { listCheckouts } from "../git/checkouts.js";
import { ownerLines } from "../git/owner.js";
import { openUserRepository } from "../git/user-repository.js";
import { readStatus } from "../git/worktree/status.js";

/** The work that a verdict on `head` leaves out: what is not committed in the checkout that `head` names. */
export async function uncommittedUnder(repo: string, head: string): Promise<string[]> {
  const checkouts = await listCheckouts(await openUserRepository(repo));
  const [path] = ["HEAD", "@"].includes(head)
    ? await ownerLines({ path: repo }, ["rev-parse", "--show-toplevel"], { allowExit: [128] })
    : checkouts.filter(({ branch }) => branch === head.replace(/^refs\/heads\//, "")).map((checkout) => checkout.path);
  // A checkout that cannot be read must not cost the verdict.
  const status = path === undefined ? undefined : await readStatus({ path }).catch(() => undefined);
  return status ? [...status.changed, ...status.untracked] : [];
}

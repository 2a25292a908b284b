// Branches that have no pull request yet.
import { branchSubject } from "../model/card.js";
import type { BranchPush, Facts } from "../model/facts.js";
import { hasStatus, undefinedIfMissing } from "./http.js";
import { type Api, hostTimeOf } from "./shapes.js";

export async function readBranch({ octokit, repo }: Api, branch: string, target: string): Promise<Facts | undefined> {
  const [ref, pulls] = await Promise.all([
    octokit.git.getRef({ ...repo, ref: `heads/${branch}` }).catch(undefinedIfMissing),
    // This fails for a repository that we can no longer see, whose branches would all seem deleted.
    octokit.pulls.list({ ...repo, head: `${repo.owner}:${branch}`, state: "closed", per_page: 10 }),
  ]);
  if (!ref) return undefined;
  const head = ref.data.object.sha;
  const readAt = hostTimeOf(ref);
  // A branch often outlives the pull request that ended its work.
  const isOver = pulls.data.some((pull) => pull.head.sha === head);
  return {
    ...{ subject: branchSubject(branch), pull: null, branch, target, head, readAt, updatedAt: readAt },
    ...{ title: branch, description: "", author: null, isPushedBranch: true },
    ...{ labelled: false, fork: false, draft: false, held: false, hasComments: false, mergedAs: null },
    closedAt: isOver ? readAt : null,
  };
}

/** By its ref, since the route for branches also answers to a name from before a rename. */
export async function hasBranch({ octokit, repo }: Pick<Api, "octokit" | "repo">, name: string): Promise<boolean> {
  const ref = await octokit.git.getRef({ ...repo, ref: `heads/${name}` }).catch((error: unknown) =>
    // An empty repository answers 409.
    hasStatus(error, 409) ? undefined : undefinedIfMissing(error),
  );
  return ref !== undefined;
}

/** One request, however many branches there are. Older Enterprise Servers have no such list. */
export async function listLatestPushes({ octokit, repo }: Api): Promise<BranchPush[]> {
  const response = await octokit.repos.listActivities({ ...repo, per_page: 100 }).catch(undefinedIfMissing);
  const latest = new Map<string, BranchPush>();
  for (const { ref, after: head, timestamp } of response?.data ?? []) {
    const branch = /^refs\/heads\/(.+)$/.exec(ref)?.[1];
    if (branch !== undefined && !latest.has(branch)) latest.set(branch, { branch, head, at: Date.parse(timestamp) });
  }
  return [...latest.values()];
}

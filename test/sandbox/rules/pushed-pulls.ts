import { branchOf, isAncestor } from "../git/history.js";
import { mergedTree } from "../git/merges.js";
import type { Commit, Pull, Repository } from "../state/model.js";

export interface PushedPull {
  pull: Pull;
  /** The result has the content of GitHub's own merge. */
  exact: boolean;
  /** The head already held the commit that it was merged into. */
  upToDate: boolean;
}

/** The open pull requests that a push merges, or none if it brings anything else too. */
export async function pushedPulls(
  repository: Repository,
  { ref, before, after }: { ref: string; before: string; after: string },
  commits: Commit[],
): Promise<PushedPull[]> {
  const open = repository.pulls.filter(
    ({ state, draft, base }) => state === "open" && !draft && base.ref === branchOf(ref),
  );
  const found: PushedPull[] = [];
  for (let sha = after; sha !== before; ) {
    const fastForward = open.find(({ head }) => head.sha === sha);
    if (fastForward && (await isAncestor(repository, before, sha))) {
      return [...found, { pull: fastForward, exact: true, upToDate: true }];
    }
    const commit = commits.find((candidate) => candidate.sha === sha);
    const [base = "", merged] = commit?.parents ?? [];
    const pull = open.find(({ head }) => head.sha === merged);
    if (!pull || commit?.parents.length !== 2) return [];
    const exact = commit.tree === (await mergedTree(repository, base, pull.head.sha));
    found.push({ pull, exact, upToDate: await isAncestor(repository, base, pull.head.sha) });
    sha = base;
  }
  return found;
}

import type { GitDir } from "../../git/git-dir.js";
import type { LoggedCommit } from "../../git/history.js";
import { commitsBehind, fetchedPullHeads } from "../../git/past.js";
import type { UserRepository } from "../../git/user-repository.js";
import type { Landed } from "../../model/replay.js";
import { causeOf } from "../causes.js";

const MERGED_BRANCH = /^Merge (?:remote[- ]tracking |remote )?branch '([^']+)'/;
const OWN_REMOTE = /^(?:refs\/)?(?:heads\/|(?:remotes\/)?(?:origin|upstream)\/)?/;
const USUAL_NAMES = ["main", "master"];

export interface PastMerge extends Landed {
  /** The target's tip just before. */
  target: string;
  /** Several for an octopus merge, and none for a squashed pull request whose head was not fetched. */
  heads: string[];
  /** What is left of the pull request's title and body. */
  description: string;
}

/** Newest first: the merge commits and squashed pull requests on the line of the branch `name`, which is at `tip`. */
export async function* pastMerges(
  repository: UserRepository,
  git: GitDir,
  { name, tip }: { name: string; tip: string },
): AsyncGenerator<PastMerge> {
  const pullHeads = await fetchedPullHeads(repository);
  const line = new Set([tip]);
  for await (const past of commitsBehind(git, tip)) {
    const [first] = past.parents;
    if (!line.delete(past.commit) || first === undefined) continue;
    const merge = mergeIn(past, name, pullHeads);
    // Behind a back-merge, work has landed on both parents.
    line.add(first).add(merge?.target ?? first);
    if (merge) yield merge;
  }
}

function mergeIn(past: LoggedCommit, targetName: string, pullHeads: Map<number, string>): PastMerge | undefined {
  const { commit, pull, title = "" } = causeOf(past);
  const [first = "", second, ...others] = past.parents;
  const landed = { commit, pull, title, description: `${title}\n${past.body}`, target: first };
  if (second === undefined) {
    const head = pull === undefined ? undefined : pullHeads.get(pull);
    return pull === undefined ? undefined : { ...landed, kind: "squash", heads: head === undefined ? [] : [head] };
  }
  if (others.length > 0) return { ...landed, kind: "octopus", heads: [second, ...others] };
  return mergesTargetIn(past.subject, targetName)
    ? { ...landed, kind: "back-merge", target: second, heads: [first] }
    : { ...landed, kind: "merge", heads: [second] };
}

/** After `git pull`, or `git merge main` and a fast-forward, the target is the second parent. Only the subject says so. */
export function mergesTargetIn(subject: string, targetName: string): boolean {
  const merged = MERGED_BRANCH.exec(subject)?.[1]?.replace(OWN_REMOTE, "");
  const target = targetName.replace(OWN_REMOTE, "");
  // Many a `main` was once `master`.
  return merged !== undefined && (USUAL_NAMES.includes(target) ? USUAL_NAMES : [target]).includes(merged);
}

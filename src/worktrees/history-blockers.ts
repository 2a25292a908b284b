import { wasSquashedInto } from "../analysis/squashed.js";
import { remembered } from "../analysis/symbols/maps.js";
import { fetchForMerge } from "../git/partial-clone.js";
import { commitAt, countCommits, holdsCommit } from "../git/user-refs.js";
import { countUnpushed, remoteDefaultBranch } from "../git/user-remotes.js";
import { isPartialClone, withBorrowedObjects } from "../git/user-repository.js";
import { fetchBranch, fetchTip, track } from "../git/user-transfer.js";
import * as say from "../messages/worktree/blockers.js";
import { errorText } from "../model/redact.js";
import { type Blocker, blocker } from "../model/worktree/blocker.js";
import type { Manifest } from "../model/worktree/manifest.js";
import { knownBase } from "./base.js";
import type { Workspace } from "./workspace.js";

/** Returns a remote branch's tip. One that is gone may have been renamed, so the default branch stands in. */
export type TipFetcher = (remote: string, branch: string) => Promise<string>;

/** Fetches each base once, however many worktrees ask. */
export function tipFetcher({ home }: Workspace): TipFetcher {
  const fetch = async (remote: string, branch: string): Promise<string> => {
    const tip = await fetchTip(home, remote, branch);
    if (tip === null) return fetchBranch(home, remote, (await remoteDefaultBranch(home, remote)) ?? branch);
    await track(home, remote, branch, tip);
    return tip;
  };
  const tips = new Map<string, Promise<string>>();
  return (remote, branch) => remembered(tips, `${remote} ${branch}`, () => fetch(remote, branch));
}

/** `unmerged` and `unpushed`. The remote is asked only when the work does not already show as merged. */
export async function historyBlockers(
  workspace: Workspace,
  manifest: Manifest,
  fetch?: TipFetcher,
): Promise<Blocker[]> {
  const { branch, base, remote, landed } = manifest;
  const { home } = workspace;
  const head = await commitAt(home, `refs/heads/${branch}`);
  if (head === undefined || head === base.commit || head === landed?.head) return [];
  const isMergedInto = async (tip: string): Promise<boolean> => {
    if (await holdsCommit(home, tip, head)) return true;
    if (isPartialClone(workspace.repository)) await fetchForMerge(home, tip, [head]);
    return withBorrowedObjects(workspace.repository, (git) => wasSquashedInto(git, tip, head));
  };

  const known = (await knownBase(home, remote, base.branch).catch(() => base)).commit;
  if (await isMergedInto(known)) return [];
  const blockers: Blocker[] = [];
  let tip = known;
  try {
    if (remote && fetch) {
      tip = await fetch(remote.name, base.branch);
      // Someone may have added commits to the remote's copy. We need those to see that ours are pushed.
      await fetchTip(home, remote.name, branch);
    }
  } catch (error) {
    blockers.push(blocker("inspection-failed", say.inspectionFailed(manifest.path, errorText(error))));
  }
  if (tip !== known && (await isMergedInto(tip))) return [];

  const unpushed = remote ? await countUnpushed(home, [head, `^${tip}`]) : 0;
  if (unpushed > 0) blockers.push(blocker("unpushed", say.unpushed(branch, unpushed)));
  return [...blockers, blocker("unmerged", say.unmerged(branch, base.branch, await countCommits(home, head, [tip])))];
}

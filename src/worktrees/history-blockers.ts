import { wasSquashedInto } from "../analysis/squashed.js";
import { commitAt, countCommits, holdsCommit } from "../git/owner-refs.js";
import { fetchBranch } from "../git/owner-transfer.js";
import { withBorrowedObjects } from "../git/user-repository.js";
import * as say from "../messages/worktree/blockers.js";
import { errorText } from "../model/redact.js";
import { type Blocker, blocker } from "../model/worktree/blocker.js";
import type { Manifest } from "../model/worktree/manifest.js";
import { knownBase } from "./base.js";
import type { Workspace } from "./workspace.js";

/** Answers a remote branch's present tip. */
export type TipFetcher = (remote: string, branch: string) => Promise<string>;

/** Fetches each base once, however many worktrees ask. */
export function tipFetcher(workspace: Workspace): TipFetcher {
  const tips = new Map<string, Promise<string>>();
  return (remote, branch) => {
    const tip = tips.get(`${remote} ${branch}`) ?? fetchBranch(workspace.home, remote, branch);
    tips.set(`${remote} ${branch}`, tip);
    return tip;
  };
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
  const isMergedInto = async (tip: string): Promise<boolean> =>
    (await holdsCommit(home, tip, head)) ||
    withBorrowedObjects(workspace.repository, (git) => wasSquashedInto(git, tip, head));

  const known = (await knownBase(home, remote, base.branch)).commit;
  if (await isMergedInto(known)) return [];
  const blockers: Blocker[] = [];
  let tip = known;
  try {
    if (remote && fetch) tip = await fetch(remote.name, base.branch);
  } catch (error) {
    blockers.push(blocker("inspection-failed", say.inspectionFailed(manifest.path, errorText(error))));
  }
  if (tip !== known && (await isMergedInto(tip))) return [];

  const unpushed = remote ? await countCommits(home, head, [tip, "--remotes"]) : 0;
  if (unpushed > 0) blockers.push(blocker("unpushed", say.unpushed(branch, unpushed)));
  return [...blockers, blocker("unmerged", say.unmerged(branch, base.branch, await countCommits(home, head, [tip])))];
}

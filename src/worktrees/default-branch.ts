// git notes a remote's default branch when it clones, and never looks again.
import type { UserDir } from "../git/as-user.js";
import { commitAt, holdsCommit, mergeBaseOf } from "../git/user-refs.js";
import { remoteDefaultBranch } from "../git/user-remotes.js";
import { fetchBranch, trackingRef } from "../git/user-transfer.js";
import { defaultBranchChanged } from "../messages/worktree/errors.js";
import { Rejection } from "../model/rejection.js";
import type { Manifest } from "../model/worktree/manifest.js";
import { changeManifest } from "../store/worktrees.js";
import { knownDefault, noteDefault } from "./base.js";
import { latestRecord } from "./records.js";
import type { Workspace } from "./workspace.js";

/** Where the manifest does not say, a base that is the default was probably chosen for that reason. */
export async function followsDefault(home: UserDir, manifest: Manifest): Promise<boolean> {
  const { remote, base } = manifest;
  return remote !== null && (manifest.followsDefault ?? base.branch === (await knownDefault(home, remote.name)));
}

/**
 * The target of a branch for which none was named. That is `assumed`, unless the remote's default branch has changed.
 * The branch moves to the new default only if it would bring none of the old one's commits along.
 */
export async function presentTarget(
  workspace: Workspace,
  branch: string,
  remote: string,
  assumed: string,
): Promise<string> {
  const { home, store } = workspace;
  const manifest = (await latestRecord(workspace, branch))?.manifest;
  if (manifest && !(await followsDefault(home, manifest))) return assumed;
  const former = manifest?.base.branch ?? assumed;
  const present = (await remoteDefaultBranch(home, remote)) ?? assumed;
  if (present === former) return present;

  const tip = await fetchBranch(home, remote, present);
  const formerTip = (await commitAt(home, trackingRef(remote, former))) ?? manifest?.base.commit;
  const head = await commitAt(home, `refs/heads/${branch}`);
  const start = formerTip && head && (await mergeBaseOf(home, formerTip, head));
  if (start && !(await holdsCommit(home, tip, start))) {
    throw new Rejection("conflict", defaultBranchChanged(branch, remote, former, present));
  }
  await noteDefault(home, remote, present);
  if (manifest) {
    await changeManifest(store, manifest.id, { base: { ...manifest.base, branch: present }, followsDefault: true });
  }
  return present;
}

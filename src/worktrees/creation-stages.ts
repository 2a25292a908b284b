import { randomUUID } from "node:crypto";
import { rename, rm, rmdir } from "node:fs/promises";
import { listCheckouts } from "../git/checkouts.js";
import { commitAt } from "../git/user-refs.js";
import { setUpstream } from "../git/user-remotes.js";
import { addWorktree, isHalfAdded, linkedGitDir, registeredGitDir } from "../git/worktree/registration.js";
import { holdsOnlyFilesOf } from "../git/worktree/save-work.js";
import { clearFalseChanges, readStatus } from "../git/worktree/status.js";
import { ambiguousCreation, pathNotEmpty } from "../messages/worktree/refusals.js";
import type { Manifest, Refusal } from "../model/worktree/manifest.js";
import { changeManifest } from "../store/worktrees.js";
import { isVacant } from "./collisions.js";
import { exists } from "./placement.js";
import { storingErrors } from "./records.js";
import type { Workspace } from "./workspace.js";

/** Takes a stored manifest to `ready`, skipping whatever an interrupted attempt has already done. */
export function advanceCreation(workspace: Workspace, manifest: Manifest): Promise<Manifest | Refusal> {
  const { store, repository } = workspace;
  const { id, path, branch } = manifest;
  return storingErrors(workspace, id, async () => {
    const refusal = await checkOut(workspace, manifest);
    if (refusal) return refusal;
    await changeManifest(store, id, { stage: "recording" });

    const [gitDir, checkouts] = await Promise.all([linkedGitDir(path), listCheckouts(repository)]);
    const isOurs = checkouts.some((checkout) => checkout.path === path && checkout.branch === branch);
    if (gitDir === undefined || !isOurs) return ambiguousCreation(manifest);
    if (manifest.remote && manifest.continues) await setUpstream(workspace.home, manifest.remote.name, branch);
    const dir = { ...workspace.home, path, gitDir };
    await clearFalseChanges(dir, await readStatus(dir));
    return changeManifest(store, id, { stage: "ready", gitDir, error: null });
  });
}

/** True if there is neither a branch nor a worktree. The empty folder, if any, is then removed. */
export async function undoEmptyCreation(workspace: Workspace, { branch, path }: Manifest): Promise<boolean> {
  if (await commitAt(workspace.home, `refs/heads/${branch}`)) return false;
  if (await registeredGitDir(workspace.repository.commonDir, path)) return false;
  await rmdir(path).catch(() => {});
  return true;
}

async function checkOut(workspace: Workspace, manifest: Manifest): Promise<Refusal | undefined> {
  const { commonDir } = workspace.repository;
  const { path, branch } = manifest;
  const gitDir = await registeredGitDir(commonDir, path);
  if (gitDir && !isVacant(path) && !(await isHalfAdded(gitDir))) return undefined;

  const head = await commitAt(workspace.home, `refs/heads/${branch}`);
  if (head !== undefined && head !== startOf(manifest)) return ambiguousCreation(manifest);
  if (gitDir) await clearHalfCheckout(workspace, manifest, gitDir);
  if (!isVacant(path)) return pathNotEmpty(path);
  await addWorktree(commonDir, path, branch, head === undefined ? startOf(manifest) : undefined);
  return undefined;
}

function startOf({ continues, base }: Manifest): string {
  return continues ?? base.commit;
}

/** Someone may have written into the half-made folder. Then it is moved aside, not deleted. */
async function clearHalfCheckout(workspace: Workspace, manifest: Manifest, gitDir: string): Promise<void> {
  const { id, path, keptFolders } = manifest;
  if (exists(path) && !(await holdsOnlyFilesOf({ path, gitDir: workspace.repository.commonDir }, startOf(manifest)))) {
    const kept = `${path}.kept-${randomUUID().slice(0, 8)}`;
    await changeManifest(workspace.store, id, { keptFolders: [...keptFolders, kept] });
    await rename(path, kept);
  }
  await rm(path, { recursive: true, force: true });
  await rm(gitDir, { recursive: true, force: true });
}

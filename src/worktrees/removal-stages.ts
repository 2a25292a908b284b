import { randomUUID } from "node:crypto";
import { mkdir, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { type Contents, moduleDirs } from "../git/worktree/contents.js";
import { linkedGitDir, registeredGitDir } from "../git/worktree/registration.js";
import { detachedCommits, saveCommits, snapshotFiles, snapshotIndex } from "../git/worktree/save-work.js";
import type { Kept } from "../model/worktree/cleanup.js";
import type { Manifest, Override } from "../model/worktree/manifest.js";
import { folderNameOf, isWithin } from "../model/worktree/names.js";
import { changeManifest } from "../store/worktrees.js";
import type { Inspection } from "./inspect.js";
import { bytesIn, moveAside, newKeptFolder } from "./kept-folders.js";
import { exists } from "./placement.js";
import { storingErrors } from "./records.js";
import type { Workspace } from "./workspace.js";

/**
 * Saves what only this worktree holds, and removes it. The folder leaves its path by one rename before anything is
 * deleted, so a crash leaves it either whole or gone, and a retry never deletes what someone has put there since.
 */
export function removeWorktree(
  workspace: Workspace,
  manifest: Manifest,
  contents: Inspection["contents"],
  override?: Override,
): Promise<Manifest> {
  const { id, path, branch } = manifest;
  return storingErrors(workspace, id, async () => {
    const { commits, keeps } = await workToSave(workspace, manifest, contents);
    const saved = await saveCommits(workspace.home, folderNameOf(branch), commits);
    const movedTo = `${path}.${keeps ? "kept" : "removed"}-${randomUUID().slice(0, 8)}`;
    const paths = keeps ? [] : (contents?.irreplaceable ?? []);
    const aside = paths.length > 0 ? { to: newKeptFolder(workspace, branch), paths } : undefined;
    const removing = await changeManifest(workspace.store, id, {
      stage: "removing",
      removal: { movedTo, keeps, aside },
      savedRefs: [...manifest.savedRefs, ...saved],
      overrides: [...manifest.overrides, ...(override ? [override] : [])],
    });
    if (exists(path)) {
      // We may be standing in the folder ourselves, and have git still to run.
      if (isWithin(path, process.cwd())) process.chdir(workspace.repository.commonDir);
      await rename(path, movedTo);
    }
    return finishRemoval(workspace, removing);
  });
}

/** Whether the folder has left its path. Before that, a retry inspects it afresh. */
export function isIrreversible({ stage, removal }: Manifest): boolean {
  return stage === "deleting" || (stage === "removing" && removal !== undefined && exists(removal.movedTo));
}

/** Finishes an interrupted removal, or cancels one that had changed nothing yet. */
export async function recoverRemoval(workspace: Workspace, manifest: Manifest): Promise<Manifest> {
  if (isIrreversible(manifest)) return finishRemoval(workspace, manifest);
  if (manifest.stage !== "removing") return manifest;
  return changeManifest(workspace.store, manifest.id, { stage: "ready", removal: undefined });
}

function finishRemoval(workspace: Workspace, { id, path, removal, keptFolders }: Manifest): Promise<Manifest> {
  const { store, repository, folder } = workspace;
  return storingErrors(workspace, id, async () => {
    await changeManifest(store, id, { stage: "deleting" });
    const formerGitDir = join(folder, "removed", id);
    const gitDir = await registeredGitDir(repository.commonDir, path);
    const isSomeoneElses = exists(join(path, ".git")) && (await linkedGitDir(path)) === gitDir;
    if (gitDir && !isSomeoneElses) {
      // Also one rename: a half-deleted registration would break every git command that lists the worktrees.
      await mkdir(dirname(formerGitDir), { recursive: true });
      await rename(gitDir, formerGitDir);
    }
    const remains = [...(removal ? [removal.movedTo] : []), formerGitDir].filter(exists);
    const kept = removal?.keeps ? remains : [];
    if (removal?.aside) {
      await moveAside(removal.movedTo, removal.aside);
      kept.push(removal.aside.to);
    }
    if (!removal?.keeps) for (const remain of remains) await rm(remain, { recursive: true, force: true });
    return changeManifest(store, id, { stage: "removed", error: null, keptFolders: [...keptFolders, ...kept] });
  });
}

/** What a finished removal has kept. */
export async function keptBy({ removal, keptFolders }: Manifest): Promise<Kept> {
  return { paths: removal?.aside?.paths ?? [], bytes: await bytesIn(keptFolders) };
}

/** The commits that need a ref to survive. `keeps` says that some work fits in no ref, so the folder has to be kept. */
async function workToSave(
  { repository }: Workspace,
  { path, branch }: Manifest,
  contents: Contents | undefined,
): Promise<{ commits: string[]; keeps: boolean }> {
  const gitDir = await registeredGitDir(repository.commonDir, path);
  if (gitDir === undefined) return { commits: [], keeps: exists(path) };
  const detached = await detachedCommits(gitDir, branch);
  if (!contents) {
    const staged = await snapshotIndex(gitDir).catch(() => []);
    return { commits: [...staged, ...detached], keeps: exists(path) || moduleDirs(gitDir).length > 0 };
  }
  const { changed, untracked, nestedWork, unpushedModules } = contents;
  const files = changed.length + untracked.length > 0 ? [await snapshotFiles({ path, gitDir }, nestedWork)] : [];
  return { commits: [...files, ...detached], keeps: nestedWork.length + unpushedModules.length > 0 };
}

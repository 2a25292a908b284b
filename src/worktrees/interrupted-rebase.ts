import { rm } from "node:fs/promises";
import { join } from "node:path";
import { listCheckouts } from "../git/checkouts.js";
import { commitAt, holdsCommit } from "../git/user-refs.js";
import { readContents } from "../git/worktree/contents.js";
import { operationInProgress } from "../git/worktree/operation.js";
import { pathsAddedByRebase } from "../git/worktree/overwrites.js";
import { abandonRebase, dropStaleLocks } from "../git/worktree/rebase.js";
import { saveCommits, snapshotFiles } from "../git/worktree/save-work.js";
import { readStatus } from "../git/worktree/status.js";
import type { Refusal, WorktreeRecord } from "../model/worktree/manifest.js";
import { folderNameOf } from "../model/worktree/names.js";
import { changeManifest } from "../store/worktrees.js";
import { awaitLeftoverGit } from "./leftover-git.js";
import { type LocatedWorktree, locate } from "./placement.js";
import { storingErrors } from "./records.js";
import type { Workspace } from "./workspace.js";

/** Undoes a rebase that was cut short, or records one that git finished. */
export async function recoverRebase(workspace: Workspace, record: WorktreeRecord): Promise<Refusal | undefined> {
  if (record.manifest?.stage !== "rebasing" || !record.manifest.rebase) return undefined;
  const { id, branch, base, rebase } = record.manifest;
  const busy = await awaitLeftoverGit(record.path);
  if (busy) return busy;
  const worktree = await locate(record, await listCheckouts(workspace.repository));
  if ("code" in worktree) return { refused: "mismatch", message: worktree.message };

  const { dir } = worktree;
  return storingErrors(workspace, id, async () => {
    await dropStaleLocks(dir.gitDir);
    if ((await operationInProgress(dir.gitDir)) === "rebase") await undo(workspace, worktree, rebase.onto.commit);
    const head = await commitAt(dir, `refs/heads/${branch}`);
    const isDone = head !== undefined && head !== rebase.from && (await holdsCommit(dir, head, rebase.onto.commit));
    await changeManifest(workspace.store, id, { stage: "ready", base: isDone ? rebase.onto : base });
    return undefined;
  });
}

async function undo({ store }: Workspace, { manifest, dir }: LocatedWorktree, onto: string): Promise<void> {
  const { id, branch, savedRefs } = manifest;
  // Someone may have begun to resolve a conflict there since.
  const { nestedWork } = await readContents(dir);
  const saved = await saveCommits(dir, folderNameOf(branch), [await snapshotFiles(dir, nestedWork)]);
  await changeManifest(store, id, { savedRefs: [...savedRefs, ...saved] });
  await abandonRebase(dir, branch);

  // Files that git wrote and never got to record. Their paths were free when the rebase began.
  const added = new Set(await pathsAddedByRebase(dir, onto, onto));
  const { untracked } = await readStatus(dir);
  for (const file of untracked.filter((path) => added.has(path))) await rm(join(dir.path, file));
}

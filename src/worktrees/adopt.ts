import { randomUUID } from "node:crypto";
import { statSync } from "node:fs";
import { commitAt, mergeBaseOf } from "../git/user-refs.js";
import { remoteUrl } from "../git/user-remotes.js";
import { linkedGitDir, registeredGitDir } from "../git/worktree/registration.js";
import { operationInProgress, readStatus } from "../git/worktree/status.js";
import { noSuchFolder } from "../messages/worktree/errors.js";
import { alreadyManaged, claimed, notAdoptable, unfinished } from "../messages/worktree/refusals.js";
import { UserError } from "../model/user-error.js";
import { isBeingCreated, type Manifest, type Refusal, type WorktreeRecord } from "../model/worktree/manifest.js";
import { chooseRemote, knownBase } from "./base.js";
import { liveClaims, withRepositoryLock } from "./claims.js";
import { canonicalPath, type Occupied } from "./collisions.js";
import { readOccupied } from "./create.js";
import { locate } from "./placement.js";
import { newManifest, replaceRecords } from "./records.js";
import type { Workspace } from "./workspace.js";

export interface AdoptRequest {
  path: string;
  base?: string;
  remote?: string;
}

/** Takes over another tool's worktree. It also replaces a record that no longer describes its worktree. */
export async function adoptWorktree(workspace: Workspace, request: AdoptRequest): Promise<Manifest | Refusal> {
  const path = canonicalPath(request.path);
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw new UserError(noSuchFolder(path));
  const { home } = workspace;

  return withRepositoryLock(workspace, "adopt", async () => {
    const occupied = await readOccupied(workspace);
    const found = await verify(path, occupied);
    if (typeof found === "string") return notAdoptable(path, found);
    const { branch, gitDir, head } = found;

    const remote = await chooseRemote(home, request.remote);
    if (remote && remote.url !== (await remoteUrl({ path, gitDir }, remote.name))) return notAdoptable(path, "remote");
    const tip = await knownBase(home, remote, request.base);
    if (tip.branch === branch) return notAdoptable(path, "base");
    const commit = await mergeBaseOf(home, tip.commit, head);
    if (commit === undefined) return notAdoptable(path, "unrelated");

    const earlier = occupied.records.filter((record) => record.branch === branch || record.path === path);
    for (const record of earlier) {
      const refusal = await whyRecordStands(workspace, record, occupied);
      if (refusal) return refusal;
    }
    const base = { branch: tip.branch, commit, source: "adopted" } as const;
    const facts = { id: randomUUID(), branch, path, gitDir, remote, base, overrides: [] };
    const followsDefault = remote !== null && request.base === undefined;
    const manifest = await newManifest(workspace, { ...facts, followsDefault, stage: "ready" });
    const replaced = earlier.map(({ id }) => id);
    return replaceRecords(workspace, replaced, manifest);
  });
}

async function verify(
  path: string,
  { repository, checkouts }: Occupied,
): Promise<{ branch: string; gitDir: string; head: string } | Parameters<typeof notAdoptable>[1]> {
  const checkout = checkouts.find((candidate) => candidate.path === path);
  if (checkout?.isPrimary) return "primary";
  const gitDir = await registeredGitDir(repository.commonDir, path);
  if (!checkout || gitDir === undefined || gitDir !== (await linkedGitDir(path))) return "foreign";
  if (await operationInProgress(gitDir)) return "busy";
  const { branch, head } = checkout;
  if (branch === null || head === null) return "detached";
  if (checkouts.some((other) => other !== checkout && other.branch === branch)) return "shared";
  // A worktree whose status cannot be read could be neither landed nor cleaned up.
  await readStatus({ path, gitDir });
  return { branch, gitDir, head };
}

async function whyRecordStands(
  workspace: Workspace,
  record: WorktreeRecord,
  { checkouts }: Occupied,
): Promise<Refusal | undefined> {
  const [holder] = await liveClaims(workspace, record.id);
  if (holder) return claimed(record.path, holder);
  const { manifest } = record;
  if (!manifest || isBeingCreated(manifest)) return undefined;
  if (manifest.stage === "removing" || manifest.stage === "deleting") return unfinished(manifest);
  if ("code" in (await locate(record, checkouts))) return undefined;
  const wasRenamed = (await commitAt(workspace.home, `refs/heads/${record.branch}`)) === undefined;
  return wasRenamed ? undefined : alreadyManaged(record.branch, record.path);
}

import { randomUUID } from "node:crypto";
import { listCheckouts } from "../git/checkouts.js";
import { commitAt, isSafeBranchName, localBranches, mergeBaseOf } from "../git/user-refs.js";
import { fetchTip, track, trackingRef } from "../git/user-transfer.js";
import { badBranchName } from "../messages/worktree/errors.js";
import { beingCreated, branchTaken, takenAndNotSetUp, unfinished } from "../messages/worktree/refusals.js";
import { UserError } from "../model/user-error.js";
import { type Base, isBeingCreated, isRefusal, type Manifest, type Refusal } from "../model/worktree/manifest.js";
import { branchClash } from "../model/worktree/names.js";
import { addManifest, retireRecord } from "../store/worktrees.js";
import { type BaseRequest, chooseRemote, freshBase } from "./base.js";
import { awaitLeftoverGit, underClaim, withClaim, withRepositoryLock } from "./claims.js";
import { branchCollision, canonicalPath, defaultPath, type Occupied, pathCollision } from "./collisions.js";
import { advanceCreation, undoEmptyCreation } from "./creation-stages.js";
import { activeRecords, checkReason, newManifest } from "./records.js";
import { type SetUpRequest, setUpWorktree } from "./set-up-worktree.js";
import type { Workspace } from "./workspace.js";

export interface CreateRequest extends BaseRequest, SetUpRequest {
  remote?: string;
  path?: string;
}

/** Gives a new branch a worktree on the base's present commit and sets it up, or finishes an interrupted creation. */
export async function createWorktree(workspace: Workspace, request: CreateRequest): Promise<Manifest | Refusal> {
  const { branch } = request;
  checkReason(request.staleReason);
  if (!(await isSafeBranchName(workspace.home, branch))) throw new UserError(badBranchName(branch));

  // A set-up may take minutes, so it runs outside the repository's lock, and only the name stays claimed.
  const create = async (): Promise<Manifest | Refusal> => {
    const manifest = await withRepositoryLock(workspace, "create", () => startOrResume(workspace, request));
    return isRefusal(manifest) ? manifest : setUpWorktree(workspace, request);
  };
  return withClaim(workspace, `branch ${branch}`, { purpose: "create" }, create, () => beingCreated(branch));
}

async function startOrResume(workspace: Workspace, request: CreateRequest): Promise<Manifest | Refusal> {
  const earlier = (await activeRecords(workspace)).find((record) => record.branch === request.branch)?.manifest;
  if (earlier && isBeingCreated(earlier)) {
    const resumed = await underClaim(workspace, earlier, { purpose: "create" }, () => resume(workspace, earlier));
    return resumed ?? start(workspace, request);
  }
  if (earlier && earlier.stage !== "ready") return unfinished(earlier);
  if (earlier?.setUp === "failed") return takenAndNotSetUp(earlier);
  return earlier?.setUp === "unfinished" ? earlier : start(workspace, request);
}

export async function readOccupied(workspace: Workspace): Promise<Occupied> {
  const [records, checkouts, branches] = await Promise.all([
    activeRecords(workspace),
    listCheckouts(workspace.repository),
    localBranches(workspace.home),
  ]);
  return { repository: workspace.repository, records, checkouts, branches };
}

async function start(workspace: Workspace, request: CreateRequest): Promise<Manifest | Refusal> {
  const { branch } = request;
  const remote = await chooseRemote(workspace.home, request.remote);
  if (remote && branch.startsWith(`${remote.name}/`)) throw new UserError(badBranchName(branch));

  const id = randomUUID();
  const occupied = await readOccupied(workspace);
  const path = request.path === undefined ? defaultPath(branch, id, occupied) : canonicalPath(request.path);
  const collision = branchCollision(branch, occupied) ?? pathCollision(path, occupied);
  if (collision) return collision;

  const { base, overrides } = await freshBase(workspace, remote, request);
  const clash = branchClash(branch, base.branch);
  if (clash) return branchTaken(branch, clash, { branch: base.branch, isAdoptable: false });

  const followsDefault = remote !== null && request.base === undefined;
  const facts = { id, branch, path, gitDir: null, remote, base, followsDefault, overrides };
  const continuation = remote && (await continuationOf(workspace, remote.name, branch, base));
  const manifest = await newManifest(workspace, { ...facts, ...continuation, stage: "creating", setUp: "unfinished" });
  return underClaim(workspace, manifest, { purpose: "create" }, async () => {
    await addManifest(workspace.store.db, manifest);
    return advanceCreation(workspace, manifest);
  });
}

/** Like `git switch`, it continues the remote's branch of that name, unless the base already holds all of it. */
async function continuationOf(
  { home }: Workspace,
  remote: string,
  branch: string,
  base: Base,
): Promise<Pick<Manifest, "base" | "continues"> | undefined> {
  const isOffline = base.source === "stale";
  const head = await (isOffline ? commitAt(home, trackingRef(remote, branch)) : fetchTip(home, remote, branch));
  if (!head) return undefined;
  const start = await mergeBaseOf(home, base.commit, head);
  if (start === head) return undefined;
  await track(home, remote, branch, head);
  return { continues: head, base: { ...base, commit: start ?? base.commit } };
}

/** Undefined when the earlier try left nothing. A new one then takes a fresh base, and the options as typed now. */
async function resume(workspace: Workspace, manifest: Manifest): Promise<Manifest | Refusal | undefined> {
  const busy = await awaitLeftoverGit(manifest.path);
  if (busy) return busy;
  if (!(await undoEmptyCreation(workspace, manifest))) return advanceCreation(workspace, manifest);
  await retireRecord(workspace.store.db, manifest.id);
  return undefined;
}

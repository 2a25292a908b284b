import { mkdir, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { git } from "../git/run-git.js";
import { pullView } from "../views/pulls.js";
import { emit } from "./events.js";
import type { Actor, Hub, IssueEvent, Pull, Repository } from "./model.js";
import { dismissStaleApprovals } from "./reviews.js";
import { nextRecordId, timestamp } from "./stamps.js";

/** The pull requests whose branch is in `repository`, be they its own or its parent's. */
export function pullsFrom(repository: Repository): Pull[] {
  return [...repository.pulls, ...(repository.parent?.pulls ?? [])].filter(
    ({ head }) => head.repository === repository,
  );
}

export function addEvent(pull: Pull, event: string, actor: Actor, details?: Pick<IssueEvent, "label" | "commit">) {
  pull.events.push({ id: nextRecordId(), event, actor, createdAt: timestamp(), ...details });
}

/** Whatever sends a `pull_request` webhook also moves `updated_at`. */
export function announcePull(hub: Hub, pull: Pull, action: string, actor: Actor, details: object = {}): void {
  pull.updatedAt = timestamp();
  const payload = { action, number: pull.number, ...details, pull_request: pullView(hub, pull) };
  emit(hub, pull.repository, "pull_request", actor.account, payload);
}

export function closePull(hub: Hub, pull: Pull, actor: Actor): void {
  pull.state = "closed";
  pull.closedAt = timestamp();
  addEvent(pull, "closed", actor);
  announcePull(hub, pull, "closed", actor);
}

export function markMerged(hub: Hub, pull: Pull, sha: string, actor: Actor): void {
  pull.merge = { sha, by: actor.account };
  addEvent(pull, "merged", actor, { commit: sha });
  closePull(hub, pull, actor);
}

export function setDraft(hub: Hub, pull: Pull, draft: boolean, actor: Actor): void {
  if (pull.draft === draft) return;
  pull.draft = draft;
  // GitHub spells the issue event and the webhook's action differently.
  addEvent(pull, draft ? "convert_to_draft" : "ready_for_review", actor);
  announcePull(hub, pull, draft ? "converted_to_draft" : "ready_for_review", actor);
}

export async function moveHead(hub: Hub, pull: Pull, update: { after: string; forced: boolean }, actor: Actor) {
  const { after, forced } = update;
  const before = pull.head.sha;
  await copyFromFork(pull.repository, pull.head.repository, after);
  await writePullRef(pull, after);
  pull.head.sha = after;
  pull.lastPusher = actor.account;
  if (forced) addEvent(pull, "head_ref_force_pushed", actor, { commit: after });
  announcePull(hub, pull, "synchronize", actor, { before, after });
  await dismissStaleApprovals(hub, pull, actor);
}

export async function copyFromFork(repository: Repository, source: Repository | null, sha: string): Promise<void> {
  if (!source || source === repository) return;
  await git(repository.gitDir, ["fetch", "--quiet", "--no-tags", "--no-write-fetch-head", source.gitDir, sha]);
}

export async function writePullRef(pull: Pull, sha: string): Promise<void> {
  const ref = join(pull.repository.gitDir, "refs", "pull", String(pull.number), "head");
  await mkdir(dirname(ref), { recursive: true });
  // As git itself would, and without a process for each pull request.
  await writeFile(`${ref}.lock`, `${sha}\n`);
  await rename(`${ref}.lock`, ref);
}

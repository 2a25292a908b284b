import { branchTip, findCommit, fullRef } from "../git/history.js";
import { git } from "../git/run-git.js";
import { bindingsOn } from "../rules/in-force.js";
import { apiWording } from "../rules/refusals.js";
import { checkState, unmetChecks } from "../rules/required-checks.js";
import type { MergeMethod } from "../rules/schemas.js";
import { simpleCommitView } from "../views/commits.js";
import { emit } from "./events.js";
import { obstaclesTo } from "./merge-button.js";
import { buildMerge } from "./merge-commits.js";
import type { Actor, Hub, Pull, QueueEntry, Repository } from "./model.js";
import { addEvent, announcePull } from "./pulls.js";
import { recordPush } from "./pushes.js";

/** Returns why the pull request may not join its base's queue, if it may not. */
export function enqueue(hub: Hub, pull: Pull, actor: Actor): Promise<string | undefined> {
  const { repository } = pull;
  return repository.refQueue.add(async () => {
    if (!queueMethod(pull)) return `No merge queue found for branch '${pull.base.ref}'`;
    if (pull.state !== "open" || pull.draft) return "Pull request is not open and ready for review";
    if (repository.mergeQueue.some((entry) => entry.pull === pull)) return "Pull request is already in the queue";
    const obstacles = await obstaclesTo(hub, pull);
    if (!obstacles) return "Pull request has merge conflicts";
    // The queue spares a pull request from being up to date.
    const blocking = obstacles.filter(
      ({ rule }) =>
        rule.type !== "required_status_checks" ||
        unmetChecks(hub, repository, pull.head.sha, rule.parameters).length > 0,
    );
    if (blocking.length > 0) return apiWording(blocking);
    repository.mergeQueue.push({ pull, head: pull.head.sha, actor });
    addEvent(pull, "added_to_merge_queue", actor);
    announcePull(hub, pull, "enqueued", actor);
    return undefined;
  });
}

export function dequeue(hub: Hub, pull: Pull): Promise<boolean> {
  return pull.repository.refQueue.add(async () => {
    const entry = pull.repository.mergeQueue.find((candidate) => candidate.pull === pull);
    if (entry) await leave(hub, entry, "MANUAL");
    return entry !== undefined;
  });
}

/** Gives each entry a group on top of the one before, merges the first once it is green, and drops those that fail. */
export async function advanceQueue(hub: Hub, repository: Repository): Promise<void> {
  if (repository.mergeQueue.length === 0) return;
  await repository.refQueue.add(async () => {
    const lastGroups = new Map<string, string>();
    for (const entry of [...repository.mergeQueue]) {
      const branch = entry.pull.base.ref;
      const waiting = await advance(hub, entry, lastGroups.get(branch));
      if (waiting) lastGroups.set(branch, waiting);
    }
  });
}

/** Returns the commit of the entry's group, if it is still waiting. */
async function advance(hub: Hub, entry: QueueEntry, ahead: string | undefined): Promise<string | undefined> {
  const { pull } = entry;
  const { repository } = pull;
  const method = queueMethod(pull);
  const base = ahead ?? branchTip(repository, pull.base.ref);
  if (!method || !base || pull.state !== "open" || pull.head.sha !== entry.head) return leave(hub, entry, "MANUAL");
  if (entry.group?.base !== base) {
    await destroyGroup(hub, entry, "invalidated");
    const sha = await buildMerge(hub, pull, base, { merge_method: method }, entry.actor.account);
    if (!sha) return leave(hub, entry, "MERGE_CONFLICT");
    entry.group = { sha, base, ref: `refs/heads/gh-readonly-queue/${pull.base.ref}/pr-${pull.number}-${base}` };
    await moveRef(hub, repository, [entry.group.ref, sha]);
    await announceGroup(hub, entry, { action: "checks_requested" });
  }
  const { sha } = entry.group;
  const states = bindingsOn(repository, fullRef(pull.base.ref))
    .flatMap(({ rule }) => (rule.type === "required_status_checks" ? rule.parameters.required_status_checks : []))
    .map((required) => checkState(hub, repository, sha, required));
  if (states.some((state) => ["failing", "errored", "cancelled"].includes(state)))
    return leave(hub, entry, "CI_FAILURE");
  if (ahead || states.some((state) => state !== "passed")) return sha;
  await moveRef(hub, repository, [fullRef(pull.base.ref), sha], pull);
  return leave(hub, entry, "MERGE");
}

async function leave(hub: Hub, entry: QueueEntry, reason: string): Promise<undefined> {
  const { pull } = entry;
  pull.repository.mergeQueue = pull.repository.mergeQueue.filter((other) => other !== entry);
  await destroyGroup(hub, entry, reason === "MERGE" ? "merged" : "dequeued");
  addEvent(pull, "removed_from_merge_queue", { account: hub.queueBot });
  announcePull(hub, pull, "dequeued", { account: hub.queueBot }, { reason });
  return undefined;
}

async function destroyGroup(hub: Hub, entry: QueueEntry, reason: string): Promise<void> {
  if (!entry.group) return;
  await moveRef(hub, entry.pull.repository, ["-d", entry.group.ref]);
  await announceGroup(hub, entry, { action: "destroyed", reason });
}

async function announceGroup(hub: Hub, { pull, group }: QueueEntry, details: object): Promise<void> {
  const commit = group && (await findCommit(pull.repository, group.sha));
  if (!commit) return;
  const merge_group = {
    head_sha: group.sha,
    head_ref: group.ref,
    base_sha: group.base,
    base_ref: fullRef(pull.base.ref),
    head_commit: simpleCommitView(commit),
  };
  emit(hub, pull.repository, "merge_group", hub.queueBot, { ...details, merge_group });
}

async function moveRef(hub: Hub, repository: Repository, args: string[], merged?: Pull): Promise<void> {
  await git(repository.gitDir, ["update-ref", ...args]);
  await recordPush(hub, repository, { account: hub.queueBot }, merged);
}

function queueMethod({ repository, base }: Pull): MergeMethod | undefined {
  const methods = bindingsOn(repository, fullRef(base.ref)).flatMap(({ rule }) =>
    rule.type === "merge_queue" ? [rule.parameters.merge_method.toLowerCase() as MergeMethod] : [],
  );
  return methods[0];
}

import { branchTip, fullRef, isAncestor } from "../git/history.js";
import { askGitOnce } from "../git/run-git.js";
import { type ApiError, validationFailed } from "../http/api-error.js";
import type { Actor, Hub, Pull, Repository } from "./model.js";
import { addEvent, announcePull, closePull, copyFromFork, moveHead, writePullRef } from "./pulls.js";
import { dismissStaleApprovals } from "./reviews.js";
import { nextRecordId, timestamp } from "./stamps.js";

export interface NewPull {
  title: string;
  head: string;
  base: string;
  body?: string | null | undefined;
  draft?: boolean | undefined;
}

export interface PullEdit {
  title?: string | undefined;
  body?: string | null | undefined;
  base?: string | undefined;
  state?: "open" | "closed" | undefined;
}

export function openPull(hub: Hub, repository: Repository, input: NewPull, actor: Actor): Promise<Pull> {
  return repository.refQueue.add(async () => {
    const base = findBase(repository, input.base);
    const head = findHead(hub, repository, input.head);
    await copyFromFork(repository, head.repository, head.sha);
    await requireProposal(repository, head, base);
    const pull: Pull = {
      id: nextRecordId(),
      number: repository.pulls.length + 1,
      repository,
      author: actor.account,
      title: input.title,
      body: input.body || null,
      draft: input.draft ?? false,
      state: "open",
      head,
      base,
      labels: [],
      events: [],
      reviews: [],
      threads: [],
      lastPusher: head.repository?.activity.findLast(({ ref }) => ref === fullRef(head.ref))?.actor ?? actor.account,
      createdAt: timestamp(),
      updatedAt: timestamp(),
      closedAt: null,
    };
    await writePullRef(pull, head.sha);
    repository.pulls.push(pull);
    announcePull(hub, pull, "opened", actor);
    return pull;
  });
}

export function editPull(hub: Hub, pull: Pull, edit: PullEdit, actor: Actor): Promise<void> {
  return pull.repository.refQueue.add(async () => {
    const base = edit.base === undefined || edit.base === pull.base.ref ? undefined : await newBase(pull, edit.base);
    if (edit.state === "open" && pull.state === "closed") await reopen(hub, pull, actor);

    const changes: Record<string, object> = {};
    if (edit.title !== undefined && edit.title !== pull.title) {
      changes.title = { from: pull.title };
      pull.title = edit.title;
    }
    if (edit.body !== undefined && (edit.body || null) !== pull.body) {
      changes.body = { from: pull.body ?? "" };
      pull.body = edit.body || null;
    }
    if (base) {
      changes.base = { ref: { from: pull.base.ref }, sha: { from: pull.base.sha } };
      pull.base = base;
      addEvent(pull, "base_ref_changed", actor);
    }
    if (Object.keys(changes).length > 0) announcePull(hub, pull, "edited", actor, { changes });
    if (base) await dismissStaleApprovals(hub, pull, actor);
    if (edit.state === "closed" && pull.state === "open") closePull(hub, pull, actor);
  });
}

async function newBase(pull: Pull, ref: string): Promise<Pull["base"]> {
  if (pull.state === "closed") throw refusal("Cannot change the base branch of a closed pull request.", "base");
  if (pull.stack) throw refusal("Cannot change the base branch of a pull request that is part of a stack.", "base");
  const base = findBase(pull.repository, ref);
  await requireProposal(pull.repository, pull.head, base);
  return base;
}

async function reopen(hub: Hub, pull: Pull, actor: Actor): Promise<void> {
  const { head, repository } = pull;
  if (pull.merge) throw refusal("state cannot be changed. The pull request has been merged.", "state");
  const sha = head.repository && branchTip(head.repository, head.ref);
  const baseSha = branchTip(repository, pull.base.ref);
  if (!sha || !baseSha) {
    throw refusal(`state cannot be changed. The ${sha ? pull.base.ref : head.ref} branch has been deleted.`, "state");
  }
  await copyFromFork(repository, head.repository, sha);
  if (!(await isAncestor(repository, head.sha, sha))) {
    throw refusal(`state cannot be changed. The ${head.ref} branch was force-pushed or recreated.`, "state");
  }
  await requireProposal(repository, { ...head, sha }, { ref: pull.base.ref, sha: baseSha });
  pull.state = "open";
  pull.closedAt = null;
  addEvent(pull, "reopened", actor);
  announcePull(hub, pull, "reopened", actor);
  if (sha !== head.sha) await moveHead(hub, pull, { after: sha, forced: false }, actor);
}

function findBase(repository: Repository, ref: string): Pull["base"] {
  const sha = branchTip(repository, ref);
  if (!sha) throw validationFailed({ resource: "PullRequest", field: "base", code: "invalid" });
  return { ref, sha };
}

/** `name` is `branch` or `owner:branch`. */
function findHead(hub: Hub, repository: Repository, name: string): Pull["head"] {
  const colon = name.indexOf(":");
  const login = (colon < 0 ? repository.owner.login : name.slice(0, colon)).toLowerCase();
  const ref = name.slice(colon + 1);
  const forks = [...hub.repositories.values()].filter(({ parent }) => parent === repository);
  const source = [repository, ...forks].find(({ owner }) => owner.login.toLowerCase() === login);
  const sha = source && branchTip(source, ref);
  if (!source || !sha) throw validationFailed({ resource: "PullRequest", field: "head", code: "invalid" });
  return { repository: source, owner: source.owner, ref, sha };
}

/** A pull request must be the only open one between its branches, and have something to merge. */
async function requireProposal(repository: Repository, head: Pull["head"], base: Pull["base"]): Promise<void> {
  const rivals = repository.pulls.filter((pull) => pull.state === "open" && pull.base.ref === base.ref);
  if (rivals.some((pull) => pull.head.repository === head.repository && pull.head.ref === head.ref)) {
    throw refusal(`A pull request already exists for ${head.owner.login}:${head.ref}.`);
  }
  const mergeBase = await askGitOnce(repository.gitDir, ["merge-base", base.sha, head.sha]);
  if (!mergeBase) throw refusal(`The ${head.ref} branch has no history in common with ${base.ref}`);
  if (mergeBase === head.sha) throw refusal(`No commits between ${base.ref} and ${head.ref}`);
}

function refusal(message: string, field?: string): ApiError {
  return validationFailed({ resource: "PullRequest", code: "custom", ...(field && { field }), message });
}

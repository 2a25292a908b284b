import { branchOf, branchTip, findCommit, fullRef, isAncestor, NO_COMMIT, readLog, readRefs } from "../git/history.js";
import { git } from "../git/run-git.js";
import { bindingsOn } from "../rules/in-force.js";
import { pushView } from "../views/commits.js";
import { ensureSuite } from "./checks.js";
import { emit, installationOf } from "./events.js";
import type { Activity, Actor, Commit, Hub, Pull, RefUpdate, Repository } from "./model.js";
import { addEvent, announcePull, closePull, markMerged, moveHead, pullsFrom } from "./pulls.js";
import { dismissStaleApprovals } from "./reviews.js";
import { nextRecordId, timestamp } from "./stamps.js";

/**
 * Does what GitHub does once refs have moved. Call it inside the repository's `refQueue`.
 * `pressed` is the pull request whose merge button moved them, if one did.
 */
export async function recordPush(hub: Hub, repository: Repository, actor: Actor, pressed?: Pull): Promise<void> {
  const refs = readRefs(repository);
  const open = repository.pulls.filter(({ state }) => state === "open");
  const updates: RefUpdate[] = [];
  for (const ref of new Set([...repository.refs.keys(), ...refs.keys()])) {
    const [before = NO_COMMIT, after = NO_COMMIT] = [repository.refs.get(ref), refs.get(ref)];
    if (before !== after) updates.push(await describe(repository, ref, before, after));
  }
  repository.refs = refs;

  for (const update of updates) announce(hub, repository, update, actor, pressed !== undefined);
  // A squash leaves the head unreachable, so the button marks its own pull request.
  if (pressed && updates[0]) markMerged(hub, pressed, updates[0].after, actor);
  // Heads first: one push may move both a branch and the base that now holds it.
  const moved: Pull[] = [];
  for (const update of updates) moved.push(...(await followHead(hub, repository, update, actor)));
  for (const update of updates) await followBase(hub, repository, update, actor);
  for (const pull of moved) await mergeIfContained(hub, pull, actor);
  if (!repository.settings.delete_branch_on_merge) return;
  for (const pull of open.filter(({ merge }) => merge)) await deleteMergedBranch(hub, pull, actor);
}

/** Unlike a deletion through git or the API, this one retargets the pull requests that are based on the branch. */
async function deleteMergedBranch(hub: Hub, { repository, head, base }: Pull, actor: Actor): Promise<void> {
  if (head.repository !== repository || branchTip(repository, head.ref) !== head.sha) return;
  const guarded = bindingsOn(repository, fullRef(head.ref)).some(({ rule }) => rule.type === "deletion");
  const inUse = pullsFrom(repository).some((other) => other.state === "open" && other.head.ref === head.ref);
  if (guarded || inUse || head.ref === repository.defaultBranch) return;
  for (const child of repository.pulls.filter((other) => other.state === "open" && other.base.ref === head.ref)) {
    const changes = { base: { ref: { from: head.ref }, sha: { from: child.base.sha } } };
    child.base = { ref: base.ref, sha: branchTip(repository, base.ref) ?? base.sha };
    addEvent(child, "automatic_base_change_succeeded", actor);
    announcePull(hub, child, "edited", actor, { changes });
    await dismissStaleApprovals(hub, child, actor);
  }
  await git(repository.gitDir, ["update-ref", "-d", fullRef(head.ref)]);
  await recordPush(hub, repository, actor);
}

async function describe(repository: Repository, ref: string, before: string, after: string): Promise<RefUpdate> {
  const update = { ref, before, after, forced: false, commits: [], headCommit: undefined };
  if (after === NO_COMMIT || !branchOf(ref)) return update;
  const created = before === NO_COMMIT;
  const range = created ? ["--max-count=2048", after, "--not", ...repository.refs.values()] : [`${before}..${after}`];
  const commits = await readLog(repository, range);
  // After a fast-forward, some new commit has the old tip as a parent.
  const forced = !created && !commits.some(({ parents }) => parents.includes(before));
  return { ...update, forced, commits, headCommit: await findCommit(repository, after) };
}

function announce(hub: Hub, repository: Repository, update: RefUpdate, { account }: Actor, byButton: boolean): void {
  const { ref, before, after } = update;
  repository.pushedAt = timestamp();
  if (branchOf(ref)) {
    const type = byButton ? "pr_merge" : activityType(update);
    repository.activity.push({ id: nextRecordId(), ref, before, after, type, actor: account, timestamp: timestamp() });
  }
  // GitHub opens a suite for each App that may write checks. It stays queued if the App never adds a run.
  if (update.headCommit && installationOf(hub, repository)?.permissions.checks === "write") {
    ensureSuite(repository, hub.app, after);
  }
  emit(hub, repository, "push", account, pushView(hub, repository, update, account));
}

function activityType({ before, after, forced }: RefUpdate): Activity["type"] {
  if (before === NO_COMMIT) return "branch_creation";
  if (after === NO_COMMIT) return "branch_deletion";
  return forced ? "force_push" : "push";
}

/** Returns the pull requests whose head moved. A closed one keeps the head it was closed with. */
async function followHead(hub: Hub, repository: Repository, update: RefUpdate, actor: Actor): Promise<Pull[]> {
  const pulls = pullsFrom(repository).filter(({ head }) => head.ref === branchOf(update.ref));
  const open = pulls.filter(({ state }) => state === "open");
  if (update.after === NO_COMMIT) {
    for (const pull of open) closePull(hub, pull, actor);
    for (const pull of pulls) addEvent(pull, "head_ref_deleted", actor);
    return [];
  }
  for (const pull of open) await moveHead(hub, pull, update, actor);
  return open;
}

async function followBase(hub: Hub, repository: Repository, update: RefUpdate, actor: Actor): Promise<void> {
  const marks = hub.unverified.pushesMergeOnAnyBase || update.ref === fullRef(repository.defaultBranch);
  const pulls = repository.pulls.filter(({ state, base }) => state === "open" && base.ref === branchOf(update.ref));
  for (const pull of pulls) {
    if (update.after === NO_COMMIT) closePull(hub, pull, actor);
    else if (marks && update.commits.some(({ sha }) => sha === pull.head.sha)) {
      markMerged(hub, pull, landingCommit(update, pull.head.sha), actor);
    } else await dismissStaleApprovals(hub, pull, actor);
  }
}

/** The oldest commit on the base's first-parent line that holds `head`. */
function landingCommit({ commits, after }: RefUpdate, head: string): string {
  const holders = new Map<string, Commit>();
  for (const commit of [...commits].reverse()) {
    if (commit.sha === head || commit.parents.some((parent) => holders.has(parent))) holders.set(commit.sha, commit);
  }
  let landing = after;
  for (let commit = holders.get(after); commit; commit = holders.get(commit.parents[0] ?? "")) landing = commit.sha;
  return landing;
}

async function mergeIfContained(hub: Hub, pull: Pull, actor: Actor): Promise<void> {
  const base = branchTip(pull.repository, pull.base.ref);
  if (pull.state === "open" && base && (await isAncestor(pull.repository, pull.head.sha, base))) {
    markMerged(hub, pull, pull.head.sha, actor);
  }
}

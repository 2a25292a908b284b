import { LRUCache } from "lru-cache";
import { branchTip, fullRef, isAncestor } from "../git/history.js";
import { mergedTree } from "../git/merges.js";
import { git } from "../git/run-git.js";
import { ApiError } from "../http/api-error.js";
import { isProtected } from "../rules/in-force.js";
import { requireRulesMet } from "../rules/refusals.js";
import type { MergeMethod } from "../rules/schemas.js";
import { METHOD_NAMES, type Violation, violationsOf } from "../rules/violations.js";
import { buildMerge, type MergeRequest } from "./merge-commits.js";
import type { Actor, Hub, Pull, Repository } from "./model.js";
import { recordPush } from "./pushes.js";

const trials = new LRUCache<string, string>({ max: 10_000 });

/** Merges as GitHub's own button does, and returns the base's new tip. */
export function pressMerge(hub: Hub, pull: Pull, request: MergeRequest, actor: Actor): Promise<string> {
  const { repository, head } = pull;
  const method = request.merge_method;
  return repository.refQueue.add(async () => {
    const before = branchTip(repository, pull.base.ref);
    if (!allowedMethods(repository).includes(method)) {
      throw new ApiError(405, `${METHOD_NAMES[method]} are not allowed on this repository.`);
    }
    if (pull.state !== "open" || !before) throw new ApiError(405, "Pull Request is not mergeable");
    if (pull.stack) throw new ApiError(422, "A stacked pull request must be merged through the asynchronous endpoint.");
    if (pull.draft) throw new ApiError(405, "Pull Request is still a draft");
    if (request.sha && request.sha !== head.sha) {
      throw new ApiError(409, "Head branch was modified. Review and try the merge again.");
    }
    const after = await buildMerge(hub, pull, before, request, actor.account);
    if (!after)
      throw new ApiError(405, method === "rebase" ? "This branch can't be rebased" : "Pull Request is not mergeable");
    const ref = fullRef(pull.base.ref);
    await requireRulesMet(hub, { repository, ref, before, after, actor, merge: { pull, method } }, 405);
    await git(repository.gitDir, ["update-ref", ref, after, before]);
    await recordPush(hub, repository, actor, pull);
    return after;
  });
}

/** What stands in the way of the least hindered merge method, bypass aside. Undefined when there is a conflict. */
export async function obstaclesTo(hub: Hub, pull: Pull): Promise<Violation[] | undefined> {
  const { repository } = pull;
  const before = branchTip(repository, pull.base.ref) ?? pull.base.sha;
  // Nobody's bypass counts, and nobody is on an allow-list by accident.
  const actor = { account: hub.queueBot };
  let fewest: Violation[] | undefined;
  for (const method of allowedMethods(repository)) {
    const after = await trialMerge(hub, pull, before, method);
    if (!after) continue;
    const change = { repository, ref: fullRef(pull.base.ref), before, after, actor, merge: { pull, method } };
    const found = (await violationsOf(hub, change)).filter(
      ({ rule }) => !["merge_queue", "push_allow_list"].includes(rule.type),
    );
    if (!fewest || found.length < fewest.length) fewest = found;
    if (found.length === 0) break;
  }
  return fewest;
}

/** Each read of a protected pull request asks for these, and nothing ever points at them. */
async function trialMerge(hub: Hub, pull: Pull, tip: string, method: MergeMethod): Promise<string | undefined> {
  const { repository, head, title, body } = pull;
  const key = JSON.stringify([repository.gitDir, repository.settings, pull.number, head.sha, title, body, tip, method]);
  const commit = trials.get(key) ?? (await buildMerge(hub, pull, tip, { merge_method: method }, hub.queueBot));
  trials.set(key, commit);
  return commit;
}

export async function mergeState(hub: Hub, pull: Pull): Promise<"dirty" | "behind" | "blocked" | "clean"> {
  const tip = branchTip(pull.repository, pull.base.ref) ?? pull.base.sha;
  // With no rule to meet, it takes no trial commit to tell.
  if (!isProtected(pull.repository, pull.base.ref))
    return (await mergedTree(pull.repository, tip, pull.head.sha)) ? "clean" : "dirty";
  const obstacles = await obstaclesTo(hub, pull);
  if (!obstacles) return "dirty";
  const strict = obstacles.some(
    ({ rule }) => rule.type === "required_status_checks" && rule.parameters.strict_required_status_checks_policy,
  );
  if (strict && !(await isAncestor(pull.repository, tip, pull.head.sha))) return "behind";
  return obstacles.length > 0 ? "blocked" : "clean";
}

function allowedMethods({ settings }: Repository): MergeMethod[] {
  const allowed = {
    merge: settings.allow_merge_commit,
    squash: settings.allow_squash_merge,
    rebase: settings.allow_rebase_merge,
  };
  return (["merge", "squash", "rebase"] as const).filter((method) => allowed[method]);
}

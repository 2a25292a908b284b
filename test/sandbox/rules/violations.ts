import { branchOf, fullRef, isAncestor, NO_COMMIT, readLog } from "../git/history.js";
import { verification } from "../git/signatures.js";
import { roleOf } from "../http/access.js";
import type { Actor, Commit, Hub, Pull, Repository } from "../state/model.js";
import { bypassMode, isListed, waivesClassic } from "./bypass.js";
import { type Binding, bindingsOn } from "./in-force.js";
import { type PushedPull, pushedPulls } from "./pushed-pulls.js";
import { unmetChecks } from "./required-checks.js";
import { unmetReviews } from "./required-reviews.js";
import type { CheckRule, MergeMethod, ReviewRule } from "./schemas.js";

export interface Change {
  repository: Repository;
  ref: string;
  before: string;
  after: string;
  actor: Actor;
  /** Set when GitHub itself made the commits. */
  merge?: { pull: Pull; method: MergeMethod };
}

export interface Violation extends Binding {
  reason: string;
  bypassed: boolean;
}

interface Facts extends Change {
  kind: "creation" | "deletion" | "update";
  forced: boolean;
  commits: Commit[];
  pulls: PushedPull[];
}

export const METHOD_NAMES = { merge: "Merge commits", squash: "Squash merges", rebase: "Rebase merges" };

const NOT_AUTHORIZED =
  "You're not authorized to push to this branch. Visit https://docs.github.com/repositories/configuring-branches-and-merges-in-your-repository/managing-protected-branches/about-protected-branches for more information.";

/** Every rule that the change breaks, bypassed or not. For an exempt actor a ruleset is not even evaluated. */
export async function violationsOf(hub: Hub, change: Change): Promise<Violation[]> {
  const { repository, ref, actor } = change;
  const bindings = bindingsOn(repository, ref);
  if (bindings.length === 0) return [];
  const facts = await factsOf(change);
  const protection = repository.protections.get(branchOf(ref) ?? "");
  const violations: Violation[] = [];
  for (const binding of bindings) {
    const mode = binding.ruleset && bypassMode(hub, repository, binding.ruleset, actor);
    if (mode === "exempt") continue;
    const bypassed = binding.ruleset
      ? mode === "always" || (mode === "pull_request" && change.merge !== undefined)
      : protection !== undefined && waivesClassic(hub, repository, protection, binding, actor);
    for (const reason of await reasons(hub, binding, facts)) violations.push({ ...binding, reason, bypassed });
  }
  return violations;
}

async function factsOf(change: Change): Promise<Facts> {
  const { repository, before, after, merge } = change;
  if (after === NO_COMMIT) return { ...change, kind: "deletion", forced: false, commits: [], pulls: [] };
  if (before === NO_COMMIT) {
    const commits = await readLog(repository, [after, "--not", ...repository.refs.values()]);
    return { ...change, kind: "creation", forced: false, commits, pulls: [] };
  }
  const commits = await readLog(repository, [`${before}..${after}`]);
  const forced = !commits.some(({ parents }) => parents.includes(before));
  const pulls = merge
    ? [{ pull: merge.pull, exact: true, upToDate: await isAncestor(repository, before, merge.pull.head.sha) }]
    : await pushedPulls(repository, change, commits);
  return { ...change, kind: "update", forced, commits, pulls };
}

async function reasons(hub: Hub, { rule }: Binding, facts: Facts): Promise<string[]> {
  const { repository, ref, kind, actor } = facts;
  const noun = ref === fullRef(branchOf(ref) ?? "") ? "branch" : "tag";
  switch (rule.type) {
    case "creation":
      return kind === "creation" ? ["Cannot create ref due to creations being restricted."] : [];
    case "update":
      return kind === "update" ? ["Cannot update this protected ref."] : [];
    case "deletion":
      return kind === "deletion" ? [`Cannot delete this ${noun}`] : [];
    case "non_fast_forward":
      return facts.forced ? [`Cannot force-push to this ${noun}`] : [];
    case "lock":
      return ["Cannot change this locked branch"];
    case "push_allow_list": {
      const listed = isListed(hub, repository, repository.protections.get(branchOf(ref) ?? "")?.restrictions, actor);
      return listed || roleOf(hub, actor.account, repository) === "admin" ? [] : [NOT_AUTHORIZED];
    }
    case "required_linear_history":
      return facts.commits.some(({ parents }) => parents.length > 1)
        ? ["This branch must not contain merge commits."]
        : [];
    case "required_signatures":
      return (await allSigned(hub, facts)) ? [] : ["Commits must have verified signatures."];
    case "merge_queue":
      return kind === "update" ? ["Changes must be made through the merge queue"] : [];
    case "pull_request":
      return kind === "update" ? pullRequestReasons(hub, rule.parameters, facts) : [];
    case "required_status_checks":
      return checkReasons(hub, rule.parameters, facts);
    default:
      return [];
  }
}

async function allSigned(hub: Hub, { repository, commits, merge, before }: Facts): Promise<boolean> {
  const strict = merge && hub.unverified.squashNeedsSignedHead;
  const squashed = strict ? await readLog(repository, [`${before}..${merge.pull.head.sha}`]) : [];
  for (const { sha } of [...commits, ...squashed])
    if (!(await verification(hub, repository, sha)).verified) return false;
  return true;
}

async function pullRequestReasons(hub: Hub, rule: ReviewRule, { pulls, merge }: Facts): Promise<string[]> {
  const { batchesMeetPullRule, editedMergesMeetPullRule } = hub.unverified;
  const mayDiffer = editedMergesMeetPullRule && !rule.dismiss_stale_reviews_on_push && !rule.require_last_push_approval;
  const belongs =
    (pulls.length === 1 || (pulls.length > 1 && batchesMeetPullRule)) && pulls.every(({ exact }) => exact || mayDiffer);
  const method = merge?.method ?? "merge";
  const allowed = rule.allowed_merge_methods.includes(method);
  if (!belongs || (!merge && !allowed)) return ["Changes must be made through a pull request."];
  const unmet = allowed ? [] : [`${METHOD_NAMES[method]} are not allowed on this repository.`];
  if (rule.required_review_thread_resolution && pulls.some(({ pull }) => pull.threads.some((t) => !t.isResolved)))
    unmet.push("A conversation must be resolved before this pull request can be merged.");
  for (const { pull } of pulls) unmet.push(...(await unmetReviews(hub, pull, rule)));
  return unmet;
}

/** A commit passes on its own checks, or as the plain merge of one green pull request. */
function checkReasons(hub: Hub, rule: CheckRule, { repository, kind, after, pulls, merge }: Facts): string[] {
  if (kind === "deletion" || (kind === "creation" && rule.do_not_enforce_on_create)) return [];
  const own = unmetChecks(hub, repository, after, rule);
  const [only] = pulls;
  if (own.length === 0 || !only?.exact || pulls.length > 1) return own;
  const mayLag = !rule.strict_required_status_checks_policy && (merge || hub.unverified.behindMergesMeetLooseChecks);
  return only.upToDate || mayLag ? unmetChecks(hub, repository, only.pull.head.sha, rule) : own;
}

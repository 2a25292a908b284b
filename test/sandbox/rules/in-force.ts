import picomatch from "picomatch";
import { branchOf, fullRef } from "../git/history.js";
import type { Repository } from "../state/model.js";
import type { CheckRule, Protection, ReviewRule, Rule, Ruleset } from "./schemas.js";

/** A rule that binds a ref. Without `ruleset`, it comes from classic protection. */
export interface Binding {
  rule: Rule | { type: "push_allow_list" | "lock" };
  ruleset?: Ruleset;
}

/** GitHub matches with fnmatch, which has no braces, groups or negation. */
const FNMATCH = { dot: true, nobrace: true, noextglob: true, nonegate: true };

export function rulesetsOn(repository: Repository, ref: string): Ruleset[] {
  const target = ref.startsWith("refs/tags/") ? "tag" : branchOf(ref) && "branch";
  function matches(pattern: string): boolean {
    if (pattern === "~DEFAULT_BRANCH") return ref === fullRef(repository.defaultBranch);
    // In fnmatch, only `**/` crosses a slash.
    return pattern === "~ALL" || picomatch.isMatch(ref, pattern.replace(/\*\*+(?!\/)/g, "*"), FNMATCH);
  }
  return repository.rulesets
    .filter((ruleset) => ruleset.enforcement === "active" && ruleset.target === target)
    .filter(({ conditions: { ref_name } }) => ref_name.include.some(matches) && !ref_name.exclude.some(matches));
}

export function bindingsOn(repository: Repository, ref: string): Binding[] {
  const protection = repository.protections.get(branchOf(ref) ?? "");
  return [
    ...rulesetsOn(repository, ref).flatMap((ruleset) => ruleset.rules.map((rule) => ({ rule, ruleset }))),
    ...(protection ? classicRules(protection).map((rule) => ({ rule })) : []),
  ];
}

export function isProtected(repository: Repository, branch: string): boolean {
  return repository.protections.has(branch) || bindingsOn(repository, fullRef(branch)).length > 0;
}

export function reviewRules(bindings: Binding[]): ReviewRule[] {
  return bindings.flatMap(({ rule }) => (rule.type === "pull_request" ? [rule.parameters] : []));
}

/** `checks` replaces the older `contexts`. An `app_id` of -1 means any App. */
export function classicChecks({ required_status_checks: required }: Protection): CheckRule["required_status_checks"] {
  const checks = required?.checks.length
    ? required.checks
    : required?.contexts.map((context) => ({ context, app_id: -1 }));
  return (checks ?? []).map(({ context, app_id }) => ({
    context,
    integration_id: app_id && app_id > 0 ? app_id : undefined,
  }));
}

function classicRules(protection: Protection): Binding["rule"][] {
  const { required_status_checks: checks, required_pull_request_reviews: reviews } = protection;
  const rules: Binding["rule"][] = [];
  if (protection.lock_branch) rules.push({ type: "lock" });
  if (protection.restrictions) rules.push({ type: "push_allow_list" });
  if (!protection.allow_deletions) rules.push({ type: "deletion" });
  if (!protection.allow_force_pushes) rules.push({ type: "non_fast_forward" });
  if (protection.required_linear_history) rules.push({ type: "required_linear_history" });
  if (protection.required_signatures) rules.push({ type: "required_signatures" });
  if (reviews) {
    const parameters: ReviewRule = {
      required_approving_review_count: reviews.required_approving_review_count,
      dismiss_stale_reviews_on_push: reviews.dismiss_stale_reviews,
      require_code_owner_review: reviews.require_code_owner_reviews,
      require_last_push_approval: reviews.require_last_push_approval,
      required_review_thread_resolution: protection.required_conversation_resolution,
      allowed_merge_methods: ["merge", "squash", "rebase"],
    };
    rules.push({ type: "pull_request", parameters });
  }
  if (checks) {
    const parameters = {
      required_status_checks: classicChecks(protection),
      strict_required_status_checks_policy: checks.strict,
      do_not_enforce_on_create: true,
    };
    rules.push({ type: "required_status_checks", parameters });
  }
  return rules;
}

// Rulesets and classic protection, in our terms.
import type { RestEndpointMethodTypes } from "@octokit/rest";
import type { BranchRule, Demand } from "../model/branch-rules.js";

type Repos = RestEndpointMethodTypes["repos"];
export type RulesetRule = Repos["getBranchRules"]["response"]["data"][number];
type Protection = Repos["getBranchProtection"]["response"]["data"];
type Repository = Pick<Repos["get"]["response"]["data"], "allow_merge_commit" | "allow_squash_merge">;

export const CLASSIC = "Branch protection";
const STRATEGIES = ["merge", "squash"] as const;

const PLAIN: Record<string, Demand | null> = {
  required_linear_history: { kind: "linear-history" },
  required_signatures: { kind: "signatures" },
  merge_queue: { kind: "merge-queue" },
  update: { kind: "restricted" },
  creation: { kind: "no-creation" },
  deletion: { kind: "no-deletion" },
  // No landing can break these.
  non_fast_forward: null,
  branch_name_pattern: null,
  tag_name_pattern: null,
  copilot_code_review: null,
};

export function demandsOf(rule: RulesetRule): Demand[] {
  if (rule.type === "required_status_checks") {
    const { required_status_checks: all = [], strict_required_status_checks_policy: strict = false } =
      rule.parameters ?? {};
    const required = all.map(({ context, integration_id }) => ({ context, app_id: integration_id }));
    return checksDemand(required, strict);
  }
  if (rule.type === "pull_request") return pullRequestDemands(rule.parameters ?? {});
  const plain = PLAIN[rule.type];
  return plain === null ? [] : [plain ?? { kind: "other", name: rule.type }];
}

type PullRequestParameters = Partial<NonNullable<Extract<RulesetRule, { type: "pull_request" }>["parameters"]>> & {
  required_reviewers?: { minimum_approvals: number }[];
};

function pullRequestDemands(parameters: PullRequestParameters): Demand[] {
  const { allowed_merge_methods: methods = [...STRATEGIES], required_reviewers: reviewers = [] } = parameters;
  const demands: Demand[] = [
    {
      kind: "pull-request",
      approvals: parameters.required_approving_review_count ?? 0,
      codeOwners: parameters.require_code_owner_review ?? false,
      lastPush: parameters.require_last_push_approval ?? false,
      dismissStale: parameters.dismiss_stale_reviews_on_push ?? false,
    },
    { kind: "strategies", allowed: STRATEGIES.filter((strategy) => methods.includes(strategy)) },
  ];
  if (parameters.required_review_thread_resolution) demands.push({ kind: "resolved-threads" });
  if (reviewers.some((team) => team.minimum_approvals > 0)) demands.push({ kind: "other", name: "required_reviewers" });
  return demands;
}

/** Its bypass list waives the pull request and nothing else. */
export function classicRules(protection: Protection, slug: string): BranchRule[] {
  const { required_status_checks: checks, required_pull_request_reviews: reviews, restrictions } = protection;
  const isIn = (apps: ({ slug?: string } | null)[] = []): boolean => apps.some((app) => app?.slug === slug);
  const switches: [boolean | undefined, Demand][] = [
    [protection.lock_branch?.enabled, { kind: "locked" }],
    [restrictions && !isIn(restrictions.apps), { kind: "restricted" }],
    [protection.required_linear_history?.enabled, { kind: "linear-history" }],
    [protection.required_signatures?.enabled, { kind: "signatures" }],
    [protection.required_conversation_resolution?.enabled, { kind: "resolved-threads" }],
    [!protection.allow_deletions?.enabled, { kind: "no-deletion" }],
  ];
  const required = checks?.checks?.length ? checks.checks : (checks?.contexts ?? []).map((context) => ({ context }));
  const demands = [
    ...switches.flatMap(([isOn, demand]) => (isOn ? demand : [])),
    ...checksDemand(required, checks?.strict),
  ];
  const rules = demands.map((demand): BranchRule => ({ ...demand, source: CLASSIC, bypass: "never" }));
  if (!reviews) return rules;
  const pullRequest: BranchRule = {
    kind: "pull-request",
    approvals: reviews.required_approving_review_count ?? 1,
    codeOwners: reviews.require_code_owner_reviews,
    lastPush: reviews.require_last_push_approval ?? false,
    dismissStale: reviews.dismiss_stale_reviews,
    source: CLASSIC,
    bypass: isIn(reviews.bypass_pull_request_allowances?.apps) ? "always" : "never",
  };
  return [...rules, pullRequest];
}

/** GitHub holds only its own merges to these. A team that has switched one off wants no such commit from us either. */
export function repositoryRule({ allow_merge_commit: merge, allow_squash_merge: squash }: Repository): BranchRule {
  const allowed = STRATEGIES.filter((strategy) => ({ merge, squash })[strategy] !== false);
  return { kind: "strategies", allowed, source: "The repository", bypass: "never" };
}

/** An id of -1 means any App. */
function checksDemand(required: { context: string; app_id?: number | null }[], strict = false): Demand[] {
  const checks = required.map(({ context: name, app_id: app }) => (app && app > 0 ? { name, app } : { name }));
  return checks.length > 0 ? [{ kind: "checks", checks, strict }] : [];
}

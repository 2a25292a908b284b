import { classicChecks } from "../rules/in-force.js";
import type { AllowList, Protection, Ruleset } from "../rules/schemas.js";
import { findAccount } from "../state/accounts.js";
import type { Hub, Repository } from "../state/model.js";
import { nodeId } from "../state/stamps.js";
import { accountView, appView, pageUrl, restUrl } from "./owners.js";
import { teamView } from "./reviews.js";

/** A ruleset in a list, which lacks its conditions, rules and bypass list. */
export function rulesetSummary(hub: Hub, repository: Repository, ruleset: Ruleset) {
  const { id, name, target, enforcement } = ruleset;
  return {
    id,
    node_id: nodeId("RRS", id),
    name,
    target,
    enforcement,
    source_type: "Repository",
    source: repository.fullName,
    _links: {
      self: { href: `${restUrl(hub, repository)}/rulesets/${id}` },
      html: { href: `${pageUrl(hub, repository)}/rules/${id}` },
    },
    created_at: ruleset.createdAt,
    updated_at: ruleset.updatedAt,
  };
}

export function rulesetView(hub: Hub, repository: Repository, ruleset: Ruleset) {
  const { conditions, rules, bypass_actors } = ruleset;
  return { ...rulesetSummary(hub, repository, ruleset), conditions, rules, bypass_actors };
}

export function protectionUrl(hub: Hub, repository: Repository, branch: string): string {
  return `${restUrl(hub, repository)}/branches/${encodeURIComponent(branch)}/protection`;
}

/** All that a reader without Administration learns of classic protection. */
export function protectionSummary(protection: Protection | undefined) {
  const level = protection?.enforce_admins ? "everyone" : "non_admins";
  return {
    enabled: protection !== undefined,
    required_status_checks: {
      enforcement_level: protection?.required_status_checks ? level : "off",
      ...checksView(protection),
    },
  };
}

export function protectionView(hub: Hub, repository: Repository, branch: string, protection: Protection) {
  const url = protectionUrl(hub, repository, branch);
  const { required_status_checks: checks, required_pull_request_reviews: reviews, restrictions } = protection;
  const bypass = reviews?.bypass_pull_request_allowances;
  const switches = [
    "required_linear_history",
    "allow_force_pushes",
    "allow_deletions",
    "block_creations",
    "required_conversation_resolution",
    "lock_branch",
    "allow_fork_syncing",
  ] as const;
  return {
    url,
    ...(checks && {
      required_status_checks: {
        url: `${url}/required_status_checks`,
        contexts_url: `${url}/required_status_checks/contexts`,
        strict: checks.strict,
        ...checksView(protection),
      },
    }),
    ...(reviews && {
      required_pull_request_reviews: {
        url: `${url}/required_pull_request_reviews`,
        ...reviews,
        bypass_pull_request_allowances: bypass && allowListView(hub, repository, bypass),
      },
    }),
    ...(restrictions && {
      restrictions: {
        url: `${url}/restrictions`,
        users_url: `${url}/restrictions/users`,
        teams_url: `${url}/restrictions/teams`,
        apps_url: `${url}/restrictions/apps`,
        ...allowListView(hub, repository, restrictions),
      },
    }),
    enforce_admins: { url: `${url}/enforce_admins`, enabled: protection.enforce_admins },
    required_signatures: { url: `${url}/required_signatures`, enabled: protection.required_signatures },
    ...Object.fromEntries(switches.map((name) => [name, { enabled: protection[name] }])),
  };
}

/** The `rule` of a `branch_protection_rule` webhook. */
export function protectionRuleView(repository: Repository, branch: string, protection: Protection) {
  const { required_status_checks: checks, required_pull_request_reviews: reviews } = protection;
  const level = (on: unknown) => (on ? (protection.enforce_admins ? "everyone" : "non_admins") : "off");
  return {
    id: protection.id,
    repository_id: repository.id,
    name: branch,
    admin_enforced: protection.enforce_admins,
    pull_request_reviews_enforcement_level: level(reviews),
    required_approving_review_count: reviews?.required_approving_review_count ?? 0,
    dismiss_stale_reviews_on_push: reviews?.dismiss_stale_reviews ?? false,
    require_code_owner_review: reviews?.require_code_owner_reviews ?? false,
    required_status_checks: checksView(protection).contexts,
    required_status_checks_enforcement_level: level(checks),
    strict_required_status_checks_policy: checks?.strict ?? false,
    signature_requirement_enforcement_level: level(protection.required_signatures),
    linear_history_requirement_enforcement_level: level(protection.required_linear_history),
    authorized_actors_only: protection.restrictions !== null,
  };
}

function checksView(protection: Protection | undefined) {
  const checks = protection ? classicChecks(protection) : [];
  return {
    contexts: checks.map(({ context }) => context),
    checks: checks.map(({ context, integration_id }) => ({ context, app_id: integration_id ?? null })),
  };
}

function allowListView(hub: Hub, { owner }: Repository, { users, teams, apps }: AllowList) {
  return {
    users: users.flatMap((login) => findAccount(hub, login) ?? []).map((account) => accountView(hub, account)),
    teams: hub.teams
      .filter((team) => team.organization === owner && teams.includes(team.slug))
      .map((team) => teamView(hub, team)),
    apps: [hub.app, hub.ci].filter(({ slug }) => apps.includes(slug)).map((app) => appView(hub, app)),
  };
}

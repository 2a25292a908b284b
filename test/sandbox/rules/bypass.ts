import { includesRole, roleOf } from "../http/access.js";
import type { Actor, Hub, Repository, Role } from "../state/model.js";
import type { Binding } from "./in-force.js";
import type { AllowList, BypassActor, Protection, Ruleset } from "./schemas.js";

const ROLE_IDS: Record<number, Role> = { 2: "maintain", 4: "push", 5: "admin" };

/** The widest mode in which the ruleset lists this actor. */
export function bypassMode(hub: Hub, repository: Repository, ruleset: Ruleset, actor: Actor) {
  const entries = ruleset.bypass_actors.filter((entry) => names(hub, repository, entry, actor));
  return (["exempt", "always", "pull_request"] as const).find((mode) => entries.some((e) => e.bypass_mode === mode));
}

export function isListed(hub: Hub, repository: Repository, list: AllowList | null | undefined, actor: Actor): boolean {
  if (!list) return false;
  const teams = hub.teams.filter((team) => team.organization === repository.owner && team.members.has(actor.account));
  return (
    list.users.some((login) => login.toLowerCase() === actor.account.login.toLowerCase()) ||
    list.apps.some((slug) => `${slug}[bot]` === actor.account.login) ||
    teams.some(({ slug }) => list.teams.includes(slug))
  );
}

/** Force pushes and deletions bind administrators too. A bypass list waives only the pull request. */
export function waivesClassic(
  hub: Hub,
  repository: Repository,
  protection: Protection,
  { rule }: Binding,
  actor: Actor,
) {
  if (rule.type === "non_fast_forward" || rule.type === "deletion") return false;
  if (!protection.enforce_admins && roleOf(hub, actor.account, repository) === "admin") return true;
  const waivable =
    rule.type === "pull_request" ||
    (rule.type === "required_status_checks" && hub.unverified.classicBypassWaivesChecks);
  const list = protection.required_pull_request_reviews?.bypass_pull_request_allowances;
  return waivable && isListed(hub, repository, list, actor);
}

function names(hub: Hub, repository: Repository, { actor_type, actor_id }: BypassActor, { account, app }: Actor) {
  switch (actor_type) {
    case "Integration":
      return actor_id === (app?.id ?? (account.type === "Bot" ? account.id : undefined));
    case "User":
      return actor_id === account.id;
    case "Team":
      return hub.teams.some(({ id, members }) => id === actor_id && members.has(account));
    case "OrganizationAdmin":
      return account === hub.admin;
    case "RepositoryRole": {
      const role = ROLE_IDS[actor_id ?? 0];
      return role !== undefined && includesRole(roleOf(hub, account, repository), role);
    }
    case "DeployKey":
      return false;
  }
}

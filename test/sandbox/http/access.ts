import type { Account, Hub, InstallationToken, Level, Permissions, Repository, Role } from "../state/model.js";
import { ROLES } from "../state/model.js";
import { ApiError } from "./api-error.js";
import type { Caller } from "./authentication.js";

/** What an action asks of an App (any one of `permissions`, at `level`) and of a person (`role`). */
export interface Need {
  permissions: string[];
  level: Level;
  role: Role;
}

export const NEEDS = {
  metadata: need(["metadata"], "read", "pull"),
  administer: need(["administration"], "write", "admin"),
  readAdministration: need(["administration"], "read", "admin"),
  fork: need(["administration"], "write", "pull"),
  readContents: need(["contents"], "read", "pull"),
  writeContents: need(["contents"], "write", "push"),
  readPulls: need(["pull_requests"], "read", "pull"),
  proposePulls: need(["pull_requests"], "write", "pull"),
  closePulls: need(["pull_requests"], "write", "triage"),
  editPulls: need(["pull_requests"], "write", "push"),
  readIssues: need(["issues", "pull_requests"], "read", "pull"),
  comment: need(["issues", "pull_requests"], "write", "pull"),
  applyLabels: need(["issues", "pull_requests"], "write", "triage"),
  editIssues: need(["issues", "pull_requests"], "write", "push"),
  readActions: need(["actions"], "read", "pull"),
  writeActions: need(["actions"], "write", "push"),
  readChecks: need(["checks"], "read", "pull"),
  writeChecks: need(["checks"], "write", "push"),
  readStatuses: need(["statuses"], "read", "pull"),
  writeStatuses: need(["statuses"], "write", "push"),
};

/** The role that the permission lookup reports. Bots have none, whatever they may do. */
export function roleOf(hub: Hub, account: Account, repository: Repository): Role | undefined {
  if (account.type === "Bot") return undefined;
  if (account === hub.admin) return "admin";
  const teams = hub.teams.filter(({ members }) => members.has(account));
  const held = [repository.collaborators.get(account), ...teams.map(({ roles }) => roles.get(repository))];
  return ROLES.findLast((role) => held.includes(role));
}

export function includesRole(held: Role | undefined, wanted: Role): boolean {
  return held !== undefined && ROLES.indexOf(held) >= ROLES.indexOf(wanted);
}

export function grants(permissions: Permissions, name: string, level: Level): boolean {
  return permissions[name] === "write" || permissions[name] === level;
}

export function repositoriesOf({ installation, only }: InstallationToken): Repository[] {
  return [...installation.repositories].filter((repository) => only?.includes(repository) ?? true);
}

export function allows(hub: Hub, caller: Caller, repository: Repository, { permissions, level, role }: Need): boolean {
  if (caller.kind === "app") return false;
  if (caller.kind === "installation") {
    const { token } = caller;
    return (
      repositoriesOf(token).includes(repository) && permissions.some((name) => grants(token.permissions, name, level))
    );
  }
  // A Bot account stands for another App, installed everywhere.
  return includesRole(caller.account.type === "Bot" ? "push" : roleOf(hub, caller.account, repository), role);
}

/** A private repository is a 404 to whoever cannot see it, so that its name gives nothing away. */
export function authorize(hub: Hub, caller: Caller, repository: Repository, wanted: Need): void {
  if (caller.kind === "app") throw new ApiError(401, "Bad credentials");
  if (!allows(hub, caller, repository, NEEDS.metadata)) throw new ApiError(404, "Not Found");
  if (allows(hub, caller, repository, wanted)) return;
  if (caller.account.type === "Bot") throw notForIntegrations();
  throw new ApiError(403, `Must have ${wanted.role} access to repository.`);
}

export function notForIntegrations(): ApiError {
  return new ApiError(403, "Resource not accessible by integration");
}

function need(permissions: string[], level: Level, role: Role): Need {
  return { permissions, level, role };
}

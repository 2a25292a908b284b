import { accountView, installationView, repositorySummary } from "../views/owners.js";
import { installationOf } from "./events.js";
import type { Hub, Installation, Level, Repository } from "./model.js";
import { nextOwnerId, timestamp } from "./stamps.js";

/** An owner has one installation: its first repository creates it, and later ones are added to it. */
export function install(hub: Hub, repository: Repository): void {
  if (installationOf(hub, repository)) return;
  const existing = hub.installations.find(({ account }) => account === repository.owner);
  if (existing) {
    existing.repositories.add(repository);
    announceSelection(hub, existing, "added", repository);
    return;
  }
  const repositories = new Set([repository]);
  const installation = {
    id: nextOwnerId(),
    account: repository.owner,
    repositories,
    permissions: { ...hub.app.permissions },
    suspendedAt: null,
    createdAt: timestamp(),
  };
  hub.installations.push(installation);
  announce(hub, installation, "installation", { action: "created", repositories: [repositorySummary(repository)] });
}

/** Removing the last repository deletes the installation, which voids its tokens. */
export function uninstall(hub: Hub, repository: Repository): void {
  const installation = installationOf(hub, repository);
  if (!installation) return;
  if (installation.repositories.size > 1) {
    deselect(hub, repository);
    return;
  }
  hub.installations = hub.installations.filter((other) => other !== installation);
  announce(hub, installation, "installation", { action: "deleted", repositories: [repositorySummary(repository)] });
}

/** Takes a repository out of its installation, and leaves the installation in place. */
export function deselect(hub: Hub, repository: Repository): void {
  const installation = installationOf(hub, repository);
  if (!installation) return;
  installation.repositories.delete(repository);
  announceSelection(hub, installation, "removed", repository);
}

export function setSuspended(hub: Hub, installation: Installation, suspended: boolean): void {
  if (suspended === (installation.suspendedAt !== null)) return;
  installation.suspendedAt = suspended ? timestamp() : null;
  announce(hub, installation, "installation", { action: suspended ? "suspend" : "unsuspend" });
}

/** Tokens already issued lose what is withdrawn, but only new ones gain anything. */
export function setPermissions(hub: Hub, installation: Installation, changes: Record<string, Level | null>): void {
  const tokens = [...hub.installationTokens.values()].filter((token) => token.installation === installation);
  for (const [name, level] of Object.entries(changes)) {
    for (const { permissions } of [installation, ...tokens]) {
      if (level === null) delete permissions[name];
      else if (permissions === installation.permissions || permissions[name] === "write") permissions[name] = level;
    }
  }
  announce(hub, installation, "installation", { action: "new_permissions_accepted" });
}

function announceSelection(hub: Hub, installation: Installation, action: "added" | "removed", repository: Repository) {
  announce(hub, installation, "installation_repositories", {
    action,
    repository_selection: "selected",
    repositories_added: action === "added" ? [repositorySummary(repository)] : [],
    repositories_removed: action === "removed" ? [repositorySummary(repository)] : [],
  });
}

function announce(hub: Hub, installation: Installation, event: string, payload: object): void {
  hub.webhooks.publish(event, {
    ...payload,
    installation: installationView(hub, installation),
    requester: null,
    sender: accountView(hub, hub.admin),
  });
}

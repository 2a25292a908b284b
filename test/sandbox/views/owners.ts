import type { Account, App, Hub, Installation, Repository } from "../state/model.js";
import { nodeId } from "../state/stamps.js";

export function accountView(hub: Hub, { login, id, type }: Account) {
  return {
    login,
    id,
    node_id: nodeId("U", id),
    type,
    site_admin: id === hub.admin.id,
    url: `${hub.url}/users/${encodeURIComponent(login)}`,
    html_url: `${hub.url}/${encodeURIComponent(login)}`,
  };
}

export function appView(hub: Hub, { id, slug, name, permissions, events }: App) {
  const owner = accountView(hub, hub.admin);
  return { id, slug, node_id: nodeId("A", id), name, owner, html_url: `${hub.url}/apps/${slug}`, permissions, events };
}

export function installationView(hub: Hub, { id, account, permissions, suspendedAt, createdAt }: Installation) {
  return {
    id,
    account: accountView(hub, account),
    app_id: hub.app.id,
    app_slug: hub.app.slug,
    target_id: account.id,
    target_type: account.type,
    repository_selection: "selected",
    access_tokens_url: `${hub.url}/app/installations/${id}/access_tokens`,
    repositories_url: `${hub.url}/installation/repositories`,
    permissions,
    events: hub.app.events,
    created_at: createdAt,
    updated_at: createdAt,
    suspended_at: suspendedAt,
    suspended_by: suspendedAt && accountView(hub, hub.admin),
  };
}

export function restUrl(hub: Hub, repository: Repository): string {
  return `${hub.url}/repos/${repository.fullName}`;
}

export function pageUrl(hub: Hub, repository: Repository): string {
  return `${hub.url}/${repository.fullName}`;
}

/** All that installation webhooks say of a repository: no owner, clone URL or default branch. */
export function repositorySummary({ id, name, fullName }: Repository) {
  return { id, node_id: nodeId("R", id), name, full_name: fullName, private: true };
}

export function repositoryView(hub: Hub, repository: Repository) {
  return {
    ...repositorySummary(repository),
    owner: accountView(hub, repository.owner),
    description: repository.settings.description,
    fork: repository.parent !== undefined,
    url: restUrl(hub, repository),
    html_url: pageUrl(hub, repository),
    clone_url: `${pageUrl(hub, repository)}.git`,
    default_branch: repository.defaultBranch,
    visibility: "private",
    archived: repository.settings.archived,
    disabled: false,
    created_at: repository.createdAt,
    updated_at: repository.createdAt,
    pushed_at: repository.pushedAt,
  };
}

export function fullRepositoryView(hub: Hub, repository: Repository) {
  const { parent, settings } = repository;
  return { ...repositoryView(hub, repository), ...(parent && { parent: repositoryView(hub, parent) }), ...settings };
}

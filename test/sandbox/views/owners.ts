import type { Account, App, Hub, Installation, Repository } from "../state/model.js";
import { nodeId } from "../state/stamps.js";
import { ACCOUNT_PATHS, links, ORGANIZATION_PATHS, REPOSITORY_PATHS } from "./links.js";

/** When the accounts, Apps and teams count as made. */
export const TIMES = { created_at: "2020-01-01T00:00:00Z", updated_at: "2020-01-01T00:00:00Z" };
const PROFILE = { followers: 0, following: 0, public_gists: 0, public_repos: 0, ...TIMES };

/** What GitHub always says of a repository, and the sandbox does not model. */
const UNMODELLED = {
  homepage: null,
  language: null,
  license: null,
  mirror_url: null,
  size: 0,
  forks: 0,
  forks_count: 0,
  stargazers_count: 0,
  watchers: 0,
  watchers_count: 0,
  has_issues: false,
  has_discussions: false,
  has_downloads: false,
  has_pages: false,
  has_projects: false,
  has_wiki: false,
};

export function accountView(hub: Hub, { login, id, type }: Account) {
  const url = `${hub.url}/users/${encodeURIComponent(login)}`;
  const app = hub.unverified.avatarsNameTheirApp && hub.apps.find(({ bot }) => bot.id === id);
  return {
    login,
    id,
    node_id: nodeId("U", id),
    type,
    site_admin: id === hub.admin.id,
    gravatar_id: "",
    url,
    html_url: `${hub.url}/${encodeURIComponent(login)}`,
    ...links(url, ACCOUNT_PATHS),
    avatar_url: `${hub.url}/avatars/${app ? `in/${app.id}` : `u/${id}`}?v=4`,
  };
}

export function profileView(hub: Hub, account: Account) {
  const blanks = { name: null, bio: null, blog: "", company: null, hireable: null, location: null };
  return { ...accountView(hub, account), ...blanks, ...PROFILE, email: account.email ?? null };
}

export function organizationView(hub: Hub, account: Account) {
  const url = `${hub.url}/orgs/${account.login}`;
  const blanks = {
    description: null,
    archived_at: null,
    has_organization_projects: false,
    has_repository_projects: false,
  };
  return { ...accountView(hub, account), url, ...links(url, ORGANIZATION_PATHS), ...blanks, ...PROFILE };
}

export function appView(hub: Hub, { id, slug, name, permissions, events }: App) {
  const html_url = `${hub.url}/apps/${slug}`;
  const about = { owner: accountView(hub, hub.admin), description: "", html_url, external_url: html_url, ...TIMES };
  return { id, slug, node_id: nodeId("A", id), name, ...about, permissions, events };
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
    html_url: `${hub.url}/settings/installations/${id}`,
    single_file_name: null,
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
  const open = repository.pulls.filter(({ state }) => state === "open").length;
  const { host } = new URL(hub.url);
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
    open_issues: open,
    open_issues_count: open,
    git_url: `git://${host}/${repository.fullName}.git`,
    ssh_url: `git@${host}:${repository.fullName}.git`,
    svn_url: pageUrl(hub, repository),
    ...links(restUrl(hub, repository), REPOSITORY_PATHS),
    ...UNMODELLED,
  };
}

export function fullRepositoryView(hub: Hub, repository: Repository) {
  const { parent, settings } = repository;
  return {
    ...repositoryView(hub, repository),
    ...(parent && { parent: repositoryView(hub, parent) }),
    ...settings,
    network_count: 0,
    subscribers_count: 0,
  };
}

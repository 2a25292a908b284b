import { roleOf } from "../http/access.js";
import type { Account, Hub, Pull, Repository, Review, Team } from "../state/model.js";
import { nodeId } from "../state/stamps.js";
import { accountView, pageUrl, restUrl } from "./owners.js";

export function reviewView(hub: Hub, { repository, number }: Pull, review: Review) {
  const html_url = `${pageUrl(hub, repository)}/pull/${number}#pullrequestreview-${review.id}`;
  const pull_request_url = `${restUrl(hub, repository)}/pulls/${number}`;
  return {
    id: review.id,
    node_id: nodeId("PRR", review.id),
    user: accountView(hub, review.author),
    body: review.body,
    state: review.state,
    commit_id: review.sha,
    submitted_at: review.submittedAt,
    author_association: association(hub, repository, review.author),
    html_url,
    pull_request_url,
    _links: { html: { href: html_url }, pull_request: { href: pull_request_url } },
  };
}

/** As on GitHub, this says nothing about write access. */
export function association(hub: Hub, repository: Repository, account: Account): string {
  if (account === repository.owner) return "OWNER";
  return roleOf(hub, account, repository) ? "COLLABORATOR" : "NONE";
}

export function teamView(hub: Hub, { id, name, slug, organization }: Team) {
  const url = `${hub.url}/orgs/${organization.login}/teams/${slug}`;
  return {
    id,
    node_id: nodeId("T", id),
    name,
    slug,
    type: "organization",
    description: null,
    privacy: "closed",
    permission: "pull",
    parent: null,
    url,
    html_url: url,
    members_url: `${url}/members{/member}`,
    repositories_url: `${url}/repos`,
  };
}

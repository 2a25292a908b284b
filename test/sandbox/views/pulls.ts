import { pullSize } from "../git/pull-size.js";
import type { Comment, Hub, IssueEvent, Label, Pull, Repository } from "../state/model.js";
import { nodeId } from "../state/stamps.js";
import { links } from "./links.js";
import { accountView, appView, pageUrl, repositoryView, restUrl } from "./owners.js";
import { association } from "./reviews.js";

export function labelView(hub: Hub, repository: Repository, { id, name, color, description }: Label) {
  const url = `${restUrl(hub, repository)}/labels/${encodeURIComponent(name)}`;
  return {
    id,
    node_id: nodeId("LA", id),
    url,
    name,
    color,
    description: description ?? "",
    default: false,
    archived_at: null,
    archived_by: null,
  };
}

/** A pull request in a list. As on GitHub, it lacks `merged`, `mergeable` and the counts. */
export function pullSummary(hub: Hub, pull: Pull) {
  const { repository, head, base, number } = pull;
  const root = restUrl(hub, repository);
  const page = `${pageUrl(hub, repository)}/pull/${number}`;
  const paths = {
    issue: `issues/${number}`,
    comments: `issues/${number}/comments`,
    commits: `pulls/${number}/commits`,
    review_comments: `pulls/${number}/comments`,
    review_comment: "pulls/comments{/number}",
    statuses: `statuses/${head.sha}`,
  };
  const hrefs = Object.entries({ self: `pulls/${number}`, ...paths }).map(([name, path]) => [
    name,
    { href: `${root}/${path}` },
  ]);
  return {
    ...conversationView(hub, pull),
    id: pull.id,
    url: `${root}/pulls/${number}`,
    diff_url: `${page}.diff`,
    patch_url: `${page}.patch`,
    ...links(root, paths),
    _links: { html: { href: page }, ...Object.fromEntries(hrefs) },
    merged_at: pull.merge ? pull.closedAt : null,
    merge_commit_sha: pull.merge?.sha ?? null,
    requested_reviewers: [],
    requested_teams: [],
    auto_merge: null,
    ...(pull.stack && { stack: stackView(pull.stack, pull) }),
    head: {
      label: `${head.owner.login}:${head.ref}`,
      ref: head.ref,
      sha: head.sha,
      user: accountView(hub, head.owner),
      repo: head.repository && repositoryView(hub, head.repository),
    },
    base: {
      label: `${repository.owner.login}:${base.ref}`,
      ...base,
      user: accountView(hub, repository.owner),
      repo: repositoryView(hub, repository),
    },
  };
}

function stackView({ id, number, pulls }: NonNullable<Pull["stack"]>, pull: Pull) {
  return { id, number, size: pulls.length, position: pulls.indexOf(pull) + 1, base: pulls[0]?.base };
}

export function pullView(hub: Hub, pull: Pull) {
  return {
    ...pullSummary(hub, pull),
    merged: pull.merge !== undefined,
    merged_by: pull.merge ? accountView(hub, pull.merge.by) : null,
    mergeable: null,
    mergeable_state: "unknown",
    comments: commentsOn(pull).length,
    review_comments: 0,
    maintainer_can_modify: false,
  };
}

/** A pull request as REST serves it. Webhooks leave out its size. */
export async function sizedPullView(hub: Hub, pull: Pull) {
  return { ...pullView(hub, pull), ...(await pullSize(pull)) };
}

export function issueView(hub: Hub, pull: Pull) {
  const { url, html_url, diff_url, patch_url, merged_at } = pullSummary(hub, pull);
  return {
    ...conversationView(hub, pull),
    // On GitHub a pull request's issue has an id of its own.
    id: pull.id * 2,
    url: issueUrl(hub, pull),
    comments: commentsOn(pull).length,
    pull_request: { url, html_url, diff_url, patch_url, merged_at },
    repository_url: restUrl(hub, pull.repository),
    ...links(issueUrl(hub, pull), { comments: "comments", events: "events", labels: "labels{/name}" }),
  };
}

export function commentView(hub: Hub, { id, pull, author, body, createdAt, updatedAt }: Comment) {
  return {
    id,
    node_id: nodeId("IC", id),
    url: `${restUrl(hub, pull.repository)}/issues/comments/${id}`,
    html_url: `${pageUrl(hub, pull.repository)}/pull/${pull.number}#issuecomment-${id}`,
    issue_url: issueUrl(hub, pull),
    body,
    user: accountView(hub, author.account),
    author_association: association(hub, pull.repository, author.account),
    created_at: createdAt,
    updated_at: updatedAt,
    performed_via_github_app: author.app ? appView(hub, author.app) : null,
  };
}

export function issueEventView(
  hub: Hub,
  repository: Repository,
  { id, event, actor, createdAt, label, commit }: IssueEvent,
) {
  return {
    id,
    node_id: nodeId("E", id),
    event,
    actor: accountView(hub, actor.account),
    url: `${restUrl(hub, repository)}/issues/events/${id}`,
    commit_id: commit ?? null,
    commit_url: commit ? `${restUrl(hub, repository)}/commits/${commit}` : null,
    created_at: createdAt,
    ...(label && { label: { name: label.name, color: label.color } }),
    performed_via_github_app: actor.app ? appView(hub, actor.app) : null,
  };
}

export function commentsOn(pull: Pull): Comment[] {
  return pull.repository.comments.filter((comment) => comment.pull === pull);
}

function issueUrl(hub: Hub, pull: Pull): string {
  return `${restUrl(hub, pull.repository)}/issues/${pull.number}`;
}

/** What a pull request and its issue share. */
function conversationView(hub: Hub, pull: Pull) {
  return {
    node_id: nodeId("PR", pull.id),
    number: pull.number,
    html_url: `${pageUrl(hub, pull.repository)}/pull/${pull.number}`,
    state: pull.state,
    draft: pull.draft,
    locked: false,
    title: pull.title,
    body: pull.body,
    user: accountView(hub, pull.author),
    labels: pull.labels.map((label) => labelView(hub, pull.repository, label)),
    author_association: association(hub, pull.repository, pull.author),
    assignee: null,
    assignees: [],
    milestone: null,
    created_at: pull.createdAt,
    updated_at: pull.updatedAt,
    closed_at: pull.closedAt,
  };
}

import type { Comment, Hub, IssueEvent, Label, Pull } from "../state/model.js";
import { nodeId } from "../state/stamps.js";
import { accountView, appView, pageUrl, repositoryView, restUrl } from "./owners.js";

export function labelView({ id, name, color, description }: Label) {
  return { id, node_id: nodeId("LA", id), name, color, description, default: false };
}

/** A pull request in a list. As on GitHub, it lacks `merged`, `mergeable` and the counts. */
export function pullSummary(hub: Hub, pull: Pull) {
  const { repository, head, base } = pull;
  return {
    ...conversationView(hub, pull),
    id: pull.id,
    url: `${restUrl(hub, repository)}/pulls/${pull.number}`,
    issue_url: issueUrl(hub, pull),
    merged_at: pull.merge ? pull.closedAt : null,
    merge_commit_sha: pull.merge?.sha ?? null,
    requested_reviewers: [],
    auto_merge: null,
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

export function issueView(hub: Hub, pull: Pull) {
  const { url, html_url, merged_at } = pullSummary(hub, pull);
  return {
    ...conversationView(hub, pull),
    // On GitHub a pull request's issue has an id of its own.
    id: pull.id * 2,
    url: issueUrl(hub, pull),
    comments: commentsOn(pull).length,
    pull_request: { url, html_url, merged_at },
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
    created_at: createdAt,
    updated_at: updatedAt,
    performed_via_github_app: author.app ? appView(hub, author.app) : null,
  };
}

export function issueEventView(hub: Hub, { id, event, actor, createdAt, label, commit }: IssueEvent) {
  return {
    id,
    node_id: nodeId("E", id),
    event,
    actor: accountView(hub, actor.account),
    commit_id: commit ?? null,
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
    labels: pull.labels.map(labelView),
    assignees: [],
    milestone: null,
    created_at: pull.createdAt,
    updated_at: pull.updatedAt,
    closed_at: pull.closedAt,
  };
}

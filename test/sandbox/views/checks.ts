import { branchOf } from "../git/history.js";
import { latestRuns } from "../state/latest-runs.js";
import type { Annotation, CheckRun, CheckSuite, Hub, Repository, Status } from "../state/model.js";
import { nodeId } from "../state/stamps.js";
import { simpleCommitView } from "./commits.js";
import { accountView, appView, pageUrl, repositoryView, restUrl } from "./owners.js";

export function checkRunView(hub: Hub, run: CheckRun) {
  const { id, suite } = run;
  const url = `${restUrl(hub, suite.repository)}/check-runs/${id}`;
  return {
    id,
    node_id: nodeId("CR", id),
    name: run.name,
    head_sha: suite.sha,
    external_id: run.externalId,
    url,
    html_url: `${pageUrl(hub, suite.repository)}/runs/${id}`,
    details_url: run.detailsUrl,
    status: run.status,
    conclusion: run.conclusion,
    started_at: run.startedAt,
    completed_at: run.completedAt,
    output: { ...run.output, annotations_count: run.annotations.length, annotations_url: `${url}/annotations` },
    check_suite: { id: suite.id },
    app: appView(hub, suite.app),
    pull_requests: pullsChecked(hub, suite),
  };
}

export function checkSuiteView(hub: Hub, suite: CheckSuite) {
  const { id, repository, sha } = suite;
  const url = `${restUrl(hub, repository)}/check-suites/${id}`;
  const commit = repository.commits.get(sha);
  // A fork's commit is on no branch here, so its `head_branch` is null.
  const push = repository.activity.find(({ after }) => after === sha);
  return {
    id,
    node_id: nodeId("CS", id),
    url,
    check_runs_url: `${url}/check-runs`,
    head_commit: commit && simpleCommitView(commit),
    repository: repositoryView(hub, repository),
    head_branch: push ? branchOf(push.ref) : null,
    head_sha: sha,
    status: suite.status,
    conclusion: suite.conclusion,
    before: push?.before ?? null,
    after: push?.after ?? null,
    pull_requests: pullsChecked(hub, suite),
    app: appView(hub, suite.app),
    latest_check_runs_count: latestRuns(suite).length,
    created_at: suite.createdAt,
    updated_at: suite.updatedAt,
  };
}

export function annotationView(hub: Hub, { repository, sha }: CheckSuite, annotation: Annotation) {
  const blob_href = `${pageUrl(hub, repository)}/blob/${sha}/${annotation.path}`;
  return { start_column: null, end_column: null, title: null, raw_details: null, blob_href, ...annotation };
}

export function statusView(
  hub: Hub,
  repository: Repository,
  { id, sha, state, context, description, targetUrl, creator, createdAt }: Status,
) {
  return {
    id,
    node_id: nodeId("SC", id),
    url: `${restUrl(hub, repository)}/statuses/${sha}`,
    avatar_url: null,
    state,
    context,
    description,
    target_url: targetUrl,
    creator: accountView(hub, creator),
    created_at: createdAt,
    updated_at: createdAt,
  };
}

/** GitHub leaves out pull requests from forks. */
function pullsChecked(hub: Hub, { repository, sha }: CheckSuite) {
  const repo = { id: repository.id, name: repository.name, url: restUrl(hub, repository) };
  return repository.pulls
    .filter(({ state, head }) => state === "open" && head.repository === repository && head.sha === sha)
    .map(({ id, number, head, base }) => ({
      id,
      number,
      url: `${repo.url}/pulls/${number}`,
      head: { ref: head.ref, sha, repo },
      base: { ...base, repo },
    }));
}

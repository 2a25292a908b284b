import { afterEach, expect, vi } from "vitest";
import { ACME, clientWith, collaborator, payloads, test } from "./fixture.js";

const PULL = { ...ACME, pull_number: 1 };
const ISSUE = { ...ACME, issue_number: 1 };

afterEach(() => vi.useRealTimers());

test("refuses an empty, duplicate or unknown branch", async ({ github, clone }) => {
  await clone.propose("topic");
  await clone.git("push", "origin", "main:empty");
  function open(head: string) {
    return github.pulls.create({ ...ACME, title: "Title", head, base: "main" });
  }

  await expect(open("empty")).rejects.toThrow("No commits between main and empty");
  await expect(open("topic")).rejects.toThrow("A pull request already exists for acme:topic.");
  await expect(open("unknown")).rejects.toMatchObject({ status: 422 });
});

test("one push merges each pull request at its own merge commit", async ({ sandbox, github, clone }) => {
  for (const branch of ["one", "two", "three"]) await clone.propose(branch);
  await clone.git("switch", "main");
  const start = await clone.git("rev-parse", "main");
  await clone.git("merge", "--no-ff", "one");
  await clone.git("merge", "--no-ff", "two");

  await clone.git("push", "origin", "main");

  expect(payloads(sandbox, "pull_request.closed").map((payload) => payload.pull_request)).toMatchObject([
    { number: 1, merged: true, merge_commit_sha: await clone.git("rev-parse", "main^") },
    { number: 2, merged: true, merge_commit_sha: await clone.git("rev-parse", "main") },
  ]);
  expect((await github.pulls.list(ACME)).data).toMatchObject([{ number: 3, base: { sha: start } }]);
});

test("a pushed squash leaves the pull request open", async ({ github, clone }) => {
  await clone.propose("topic");
  await clone.git("switch", "main");
  await clone.git("merge", "--squash", "topic");
  await clone.git("commit", "-m", "Squash");

  await clone.git("push", "origin", "main");

  expect((await github.pulls.get(PULL)).data).toMatchObject({ state: "open", merged: false });
});

test("the merge button merges, squashes, and refuses a conflict or a moved head", async ({ github, clone }) => {
  const first = await clone.propose("one", "same.txt");
  await clone.propose("two", "same.txt");
  await clone.propose("three");

  await expect(github.pulls.merge({ ...PULL, sha: "0".repeat(40) })).rejects.toMatchObject({ status: 409 });
  const merge = (await github.pulls.merge(PULL)).data.sha;
  await expect(github.pulls.merge({ ...ACME, pull_number: 2 })).rejects.toMatchObject({ status: 405 });
  const squash = (await github.pulls.merge({ ...ACME, pull_number: 3, merge_method: "squash" })).data.sha;

  expect((await github.repos.getCommit({ ...ACME, ref: merge })).data.parents[1]?.sha).toBe(first.sha);
  expect((await github.repos.getCommit({ ...ACME, ref: "main" })).data).toMatchObject({
    parents: [{ sha: merge }],
    commit: { message: "Write three.txt (#3)\n\nCo-authored-by: writer <writer@example.com>" },
  });
  expect((await github.pulls.get({ ...ACME, pull_number: 3 })).data.merge_commit_sha).toBe(squash);
});

test("deleting a branch closes the pull requests from it and into it", async ({ sandbox, github, clone }) => {
  await clone.propose("stack/parent");
  await clone.propose("child");
  await github.pulls.update({ ...ACME, pull_number: 2, base: "stack/parent" });

  await github.git.deleteRef({ ...ACME, ref: "heads/stack/parent" });

  expect(payloads(sandbox, "pull_request.edited")).toMatchObject([{ changes: { base: { ref: { from: "main" } } } }]);
  expect((await github.pulls.list(ACME)).data).toEqual([]);
  expect((await github.issues.listEvents(ISSUE)).data.map(({ event }) => event)).toEqual([
    "closed",
    "head_ref_deleted",
  ]);
  await expect(github.pulls.update({ ...PULL, state: "open" })).rejects.toThrow("branch has been deleted");
});

test("a closed pull request takes up its branch again when reopened", async ({ github, clone }) => {
  const { sha: before } = await clone.propose("topic");
  await github.pulls.update({ ...PULL, state: "closed" });
  const after = await clone.commit("topic", "b.txt");
  await clone.git("push", "origin", "topic");

  expect((await github.pulls.get(PULL)).data.head.sha).toBe(before);
  expect((await github.pulls.update({ ...PULL, state: "open" })).data.head.sha).toBe(after);
});

test("a fork's commits are served from the parent, even once the fork is gone", async ({ sandbox, app, clone }) => {
  const outsider = await collaborator(sandbox, "outsider", "pull");
  const client = clientWith(sandbox, outsider.token);
  await client.repos.createFork(ACME);
  await clone.commit("topic", "a.txt");
  await clone.git("push", sandbox.cloneUrl("outsider/app", outsider), "topic");
  await client.pulls.create({ ...ACME, title: "Title", head: "outsider:topic", base: "main" });
  const after = await clone.commit("topic", "b.txt");
  await clone.git("push", sandbox.cloneUrl("outsider/app", outsider), "topic");
  await expect(app.rest.repos.get({ ...ACME, owner: "outsider" })).rejects.toMatchObject({ status: 404 });

  await sandbox.deleteRepository("outsider/app");

  expect(payloads(sandbox, "pull_request.synchronize")).toMatchObject([{ after, sender: { login: "outsider" } }]);
  expect((await app.rest.pulls.get(PULL)).data).toMatchObject({ state: "closed", head: { repo: null, sha: after } });
  expect((await app.rest.repos.getCommit({ ...ACME, ref: after })).data.sha).toBe(after);
  expect(await clone.git("ls-remote", "origin", "refs/pull/1/head")).toContain(after);
});

test("triage may label, in any case, and a reader may not", async ({ sandbox, github, clone }) => {
  await clone.propose("topic");
  const triager = clientWith(sandbox, (await collaborator(sandbox, "triager", "triage")).token);
  const reader = clientWith(sandbox, (await collaborator(sandbox, "reader", "pull")).token);
  await github.issues.createLabel({ ...ACME, name: "guard:ready" });

  await expect(github.issues.createLabel({ ...ACME, name: "Guard:Ready" })).rejects.toThrow("already_exists");
  await expect(reader.issues.addLabels({ ...ISSUE, labels: ["guard:ready"] })).rejects.toMatchObject({ status: 403 });
  await triager.issues.addLabels({ ...ISSUE, labels: ["GUARD:READY", "guard:ready"] });
  await github.issues.removeLabel({ ...ISSUE, name: "guard:ready" });
  await expect(github.issues.removeLabel({ ...ISSUE, name: "guard:ready" })).rejects.toMatchObject({ status: 404 });

  expect((await github.issues.listEvents(ISSUE)).data).toMatchObject([
    { event: "labeled", label: { name: "guard:ready" }, actor: { login: "triager" } },
    { event: "unlabeled", actor: { login: "admin" } },
  ]);
});

test("comments move updated_at and checks do not", async ({ github, app, clone }) => {
  vi.useFakeTimers({ toFake: ["Date"], now: new Date("2030-01-01T00:00:00.900Z") });
  const { sha } = await clone.propose("topic");
  await github.issues.createComment({ ...ISSUE, body: "Early" });
  vi.setSystemTime("2030-01-01T00:01:00.900Z");
  await app.rest.issues.createComment({ ...ISSUE, body: "Late" });
  vi.setSystemTime("2030-01-01T00:02:00.900Z");
  await github.checks.create({ ...ACME, name: "test", head_sha: sha });

  expect((await github.pulls.get(PULL)).data).toMatchObject({ updated_at: "2030-01-01T00:01:00Z", comments: 2 });
  expect((await github.issues.listComments({ ...ISSUE, since: "2030-01-01T00:01:00Z" })).data).toMatchObject([
    { body: "Late", user: { type: "Bot" }, performed_via_github_app: { slug: "integration-guard" } },
  ]);
});

test("a comment holds 65,536 characters", async ({ github, clone }) => {
  await clone.propose("topic");

  const { data } = await github.issues.createComment({ ...ISSUE, body: "é".repeat(65_536) });

  const tooLong = { ...ACME, comment_id: data.id, body: "a".repeat(65_537) };
  await expect(github.issues.updateComment(tooLong)).rejects.toMatchObject({ status: 422 });
});

test("drafts toggle through GraphQL", async ({ sandbox, github, clone }) => {
  await clone.propose("topic");
  const id = (await github.pulls.get(PULL)).data.node_id;

  await github.graphql(
    `mutation { convertPullRequestToDraft(input: { pullRequestId: "${id}" }) { clientMutationId } }`,
  );
  await expect(github.pulls.merge(PULL)).rejects.toThrow("still a draft");
  await github.graphql(
    "mutation($id: ID!) { markPullRequestReadyForReview(input: { pullRequestId: $id }) { clientMutationId } }",
    { id },
  );

  const actions = payloads(sandbox, "pull_request").map(({ action }) => action);
  expect(actions).toEqual(["opened", "converted_to_draft", "ready_for_review"]);
});

test("lists come in pages of 30, or of 100 at most", async ({ github }) => {
  await Promise.all(Array.from({ length: 101 }, (_, n) => github.issues.createLabel({ ...ACME, name: `label-${n}` })));

  const first = await github.issues.listLabelsForRepo(ACME);

  expect(first.data).toHaveLength(30);
  expect(first.headers.link).toMatch(/page=2>; rel="next", .*page=4>; rel="last"$/);
  expect((await github.issues.listLabelsForRepo({ ...ACME, per_page: 500 })).data).toHaveLength(100);
  expect(await github.paginate(github.issues.listLabelsForRepo, ACME)).toHaveLength(101);
});

import { expect } from "vitest";
import { addRuleset, allowMergeMethods, protect, removeRuleset, rules, unprotect } from "../support/branch-rules.js";
import { enqueue, groupCommit } from "../support/merge-queue.js";
import { addTeam, approve, commentInReview, dismissReview, requestChanges } from "../support/reviews.js";
import { ScriptedCi } from "../support/scripted-ci.js";
import { signCommits } from "../support/signed-commits.js";
import { scene as test } from "../support/story.js";
import { asApp } from "./as-app.js";
import { payloads } from "./fixture.js";

const BY_RULESET = "(push declined due to repository rule violations)";

test("each rule refuses a push and the merge endpoint in GitHub's words", async ({ repo }) => {
  const app = await asApp(repo);
  const pull = await repo.openPull({ "a.txt": "a" });
  const tip = await repo.tip();
  const cases = [
    [rules.approvals(2), "At least 2 approving reviews are required by reviewers with write access."],
    [rules.checks(["test"]), 'Required status check "test" is expected.'],
    [rules.checks(["test", "lint"]), "2 of 2 required status checks are expected."],
    [rules.linearHistory, "This branch must not contain merge commits."],
    [rules.signedCommits, "Commits must have verified signatures."],
    [rules.mergeQueue(), "Changes must be made through the merge queue"],
    [rules.restrictUpdates, "Cannot update this protected ref."],
  ] as const;

  for (const [rule, reason] of cases) {
    const id = await addRuleset(repo, [rule]);
    const output = await app.pushMerge(pull);
    for (const part of ["GH013: Repository rule violations found for refs/heads/main.", `- ${reason}`, BY_RULESET]) {
      expect(output).toContain(part);
    }
    expect(await app.merge(pull)).toBe(`405 Repository rule violations found\n\n${reason}\n\n`);
    await removeRuleset(repo, id);
  }

  expect(await repo.tip()).toBe(tip);
  expect(await app.push("main")).toBe("accepted");
});

test("conditions pick the refs, and a refusal stops only its own ref unless the push is atomic", async ({ repo }) => {
  const app = await asApp(repo);
  const start = await repo.tip();
  await repo.pushToMain({ "a.txt": "a" });
  await repo.pushRef("main:release/1");
  const ref_name = { include: ["refs/heads/release/*"], exclude: ["refs/heads/release/old"] };
  const list = [rules.restrictCreations, rules.restrictDeletions, rules.noForcePushes];
  await addRuleset(repo, list, { conditions: { ref_name } });
  await addRuleset(repo, list, { branches: ["**/*"], enforcement: "evaluate" });

  expect(await app.push("--atomic", "main:release/2", "main:atomic")).toContain("atomic transaction failed");
  expect(await app.push("main:release/2", "main:release/old", "main:release/a/b")).toContain(
    "creations being restricted",
  );
  expect(await app.push(`+${start}:release/1`)).toContain("Cannot force-push to this branch");
  expect(await app.push(":release/1")).toContain(BY_RULESET);
  await expect(app.api.git.deleteRef({ ...repo.address, ref: "heads/release/1" })).rejects.toThrow(
    "Cannot delete this branch",
  );

  const { data } = await app.api.repos.listBranches(repo.address);
  expect(data.map((branch) => `${branch.name} ${branch.protected}`)).toEqual([
    "main false",
    "release/1 true",
    "release/a/b false",
    "release/old false",
  ]);
  const inForce = await app.api.repos.getBranchRules({ ...repo.address, branch: "release/9" });
  expect(inForce.data.map(({ type }) => type)).toEqual(["creation", "deletion", "non_fast_forward"]);
});

test("a bypass covers what its mode says", async ({ repo, sandbox }) => {
  const app = await asApp(repo);
  const [first, second] = [await repo.openPull({ "a.txt": "a" }), await repo.openPull({ "b.txt": "b" })];
  const ruleset = {
    ...repo.address,
    ruleset_id: await addRuleset(repo, [rules.approvals()], { guardBypass: "pull_request" }),
  };

  const { data } = await app.api.repos.getRepoRuleset(ruleset);
  expect([data.current_user_can_bypass, data.bypass_actors]).toEqual(["pull_requests_only", undefined]);
  expect(await app.pushMerge(first)).toContain(BY_RULESET);
  expect(await app.merge(first)).toBe("merged");

  const bypass_actors = [{ actor_type: "Integration" as const, actor_id: sandbox.appIds.guard }];
  await repo.as().repos.updateRepoRuleset({ ...ruleset, bypass_actors });
  await repo.catchUp();
  await repo.tree.git("merge", "--no-edit", second.head);
  await repo.tree.shell(`git push ${app.url} main 2>&1 | grep -q "Bypassed rule violations for refs/heads/main"`);
  expect(await second.isMerged()).toBe(true);
  expect(payloads(sandbox, "repository_ruleset").map(({ action }) => action)).toEqual(["created", "edited"]);
});

test("classic protection shows little without Administration, and its bypass list waives no check", async ({
  repo,
  sandbox,
}) => {
  sandbox.setPermissions(repo.name, { administration: null });
  const app = await asApp(repo);
  const pull = await repo.openPull({ "a.txt": "a" });
  const main = { ...repo.address, branch: "main" };
  const required_status_checks = { strict: true, contexts: ["test"] };
  const required_pull_request_reviews = { bypass_pull_request_allowances: { apps: ["integration-guard"] } };
  await protect(repo, { required_status_checks, required_pull_request_reviews });

  await expect(app.api.repos.getBranchProtection(main)).rejects.toMatchObject({ status: 403 });
  expect((await app.api.repos.getBranch(main)).data).toMatchObject({
    protected: true,
    protection: { enabled: true, required_status_checks: { enforcement_level: "non_admins", contexts: ["test"] } },
  });
  expect(await app.pushMerge(pull)).toMatch(
    /GH006: Protected branch update failed.*"test" is expected.*protected branch hook declined/s,
  );
  await pull.reportCheck("test", "success");
  await repo.pushToMain({ "admin.txt": "exempt" });
  expect(await app.merge(pull)).toBe('405 Required status check "test" is expected.');
  expect((await pull.read()).mergeable_state).toBe("behind");

  await protect(repo, { restrictions: { users: [], teams: [] } });
  expect(await app.pushMerge(pull)).toContain("You're not authorized to push to this branch.");
  await unprotect(repo);
  await expect(repo.as().repos.getBranchProtection(main)).rejects.toThrow("Branch not protected");
});

test("a pushed merge passes on its pull request only when it is plain, alone and up to date", async ({
  repo,
  sandbox,
}) => {
  const app = await asApp(repo);
  const [first, second] = [await repo.openPull({ "a.txt": "a" }), await repo.openPull({ "b.txt": "b" })];
  await addRuleset(repo, [rules.pullRequest(), rules.checks(["test"], { appId: sandbox.appIds.ci })]);
  await first.reportStatus("test", "success");
  expect(await app.pushMerge(first)).toContain("was not set by the expected GitHub app");
  for (const pull of [first, second]) await pull.reportCheck("test", "skipped");

  expect(await app.pushMerge(first, second)).toContain("Changes must be made through a pull request.");
  expect(await app.pushMerge(first)).toBe("accepted");
  expect(await app.pushMerge(second)).toContain('"test" is expected.');

  const ci = new ScriptedCi(repo);
  await app.push("main:trial");
  await ci.finish();
  expect(await app.push("main")).toBe("accepted");
});

test("reviews count by writer, code owner and push", async ({ repo, sandbox }) => {
  const app = await asApp(repo);
  const [reader, writer] = [await repo.addPerson("reader", "pull"), await repo.addPerson("writer", "push")];
  const owner = sandbox.createAccount("owner");
  await addTeam(repo, "docs", [owner]);
  await repo.pushToMain({ ".github/CODEOWNERS": "* @writer\r\n/docs/* @acme/docs # prose\r\n" });
  const pull = await repo.openPull({ "docs/a.md": "a", "docs/deep/b.md": "b" });
  const query = `{ repository(owner: "acme", name: "app") { pullRequest(number: 1) { reviewDecision
    latestOpinionatedReviews(first: 9, writersOnly: true) { nodes { state author { login } } } } } }`;
  async function standing() {
    const { reviewDecision, latestOpinionatedReviews } = (await app.api.graphql<never>(query)).repository.pullRequest;
    return [reviewDecision, ...latestOpinionatedReviews.nodes.map(({ author, state }) => `${author.login} ${state}`)];
  }
  expect(await standing()).toEqual([null]);
  await addRuleset(repo, [rules.pullRequest({ require_code_owner_review: true, dismiss_stale_reviews_on_push: true })]);

  await expect(approve(pull, sandbox.admin)).rejects.toThrow("Can not approve your own pull request");
  await approve(pull, reader);
  const objection = await requestChanges(pull, writer);
  await commentInReview(pull, writer);
  expect(await standing()).toEqual(["CHANGES_REQUESTED", "writer CHANGES_REQUESTED"]);
  await dismissReview(pull, objection);
  await approve(pull, owner);
  expect(await app.merge(pull)).toContain("Waiting on code owner review from writer.");
  await approve(pull, writer);
  expect(await standing()).toEqual(["APPROVED", "owner APPROVED", "writer APPROVED"]);

  await pull.push({ "docs/a.md": "changed" }, writer);
  expect(await standing()).toEqual(["REVIEW_REQUIRED"]);
  expect(payloads(sandbox, "pull_request_review.dismissed")).toHaveLength(4);
  await addRuleset(repo, [rules.pullRequest({ require_last_push_approval: true })]);
  await approve(pull, writer);
  expect(await app.merge(pull)).toMatch(/from acme\/docs\..*other than the last pusher/s);
  await approve(pull, owner);
  expect(await app.merge(pull)).toBe("merged");
  expect(await app.api.graphql("{ viewer { login databaseId } }")).toEqual({
    viewer: { login: "integration-guard[bot]", databaseId: (await pull.read()).merged_by?.id },
  });
});

test("GitHub signs its squashes and merges but not its rebases", async ({ repo }) => {
  const app = await asApp(repo);
  const writer = await repo.addPerson("writer", "push");
  const unsigned = await repo.openPull({ "a.txt": "a" }, { by: writer });
  await signCommits(repo);
  const [signed, rebased] = [await repo.openPull({ "b.txt": "b" }), await repo.openPull({ "c.txt": "c" })];
  const id = await addRuleset(repo, [rules.signedCommits]);
  expect(await app.merge(unsigned, "squash")).toContain("verified signatures");

  repo.sandbox.unverified.squashNeedsSignedHead = false;
  expect(await app.merge(unsigned, "squash")).toBe("merged");
  expect((await app.api.repos.getCommit({ ...repo.address, ref: "main" })).data).toMatchObject({
    author: { login: "writer" },
    commit: {
      message: "Do task-1 (#1)\n\nCo-authored-by: Agent <agent@example.com>",
      committer: { name: "GitHub" },
      verification: { verified: true },
    },
  });
  expect(await app.merge(signed)).toBe("merged");
  expect(await app.merge(rebased, "rebase")).toContain("verified signatures");

  await removeRuleset(repo, id);
  await allowMergeMethods(repo, "rebase");
  expect(await app.merge(rebased)).toBe("405 Merge commits are not allowed on this repository.");
  expect(await app.merge(rebased, "rebase")).toBe("merged");
  expect(await repo.files()).toEqual(["a.txt", "b.txt", "c.txt", "notes.txt"]);
});

test("automatic deletion retargets a stacked pull request", async ({ repo }) => {
  await repo.as().repos.update({ ...repo.address, delete_branch_on_merge: true });
  const parent = await repo.openPull({ "a.txt": "a" });
  const child = await repo.openPull({ "b.txt": "b" }, { from: parent.branch, target: parent.branch });

  await parent.pressMergeButton("squash");

  expect(await child.read()).toMatchObject({ state: "open", base: { ref: "main" } });
  await expect(repo.tip(parent.branch)).rejects.toThrow();
});

test("an App needs Workflows to change a workflow file", async ({ repo, sandbox }) => {
  await repo.pushToMain({ ".github/workflows/ci.yml": "on: push\n" });
  sandbox.setPermissions(repo.name, { workflows: null });
  const app = await asApp(repo);
  const workflow = await repo.openPull({ ".github/workflows/ci.yml": "on: pull_request\n" });
  const refusal =
    "refusing to allow a GitHub App to create or update workflow `.github/workflows/ci.yml` without `workflows` permission";

  expect(await app.pushMerge(workflow)).toContain(`(${refusal})`);
  expect(await app.merge(workflow)).toBe(`403 ${refusal}`);
  expect(await app.pushMerge(await repo.openPull({ "a.txt": "a" }, { from: "origin/main" }))).toBe("accepted");
});

test("the merge queue drops an entry that fails on top of the one ahead, and rebuilds the next", async ({
  repo,
  sandbox,
}) => {
  const ci = new ScriptedCi(repo, { test: async ({ file }) => !((await file("a")) && (await file("b"))) });
  const pulls = [await repo.openPull({ a: "a" }), await repo.openPull({ b: "b" }), await repo.openPull({ c: "c" })];
  const skipped = await repo.openPull({ d: "d" }, { title: "Tidy [skip ci]" });
  await addRuleset(repo, [rules.mergeQueue(), rules.checks(["test"], { strict: true })]);
  await ci.finish();

  await expect(enqueue(skipped)).rejects.toThrow('"test" is expected');
  for (const pull of pulls) await enqueue(pull);
  expect(payloads(sandbox, "merge_group.checks_requested")[1].merge_group).toMatchObject({
    base_ref: "refs/heads/main",
    base_sha: await groupCommit(pulls[0]),
    head_sha: await groupCommit(pulls[1]),
  });
  await ci.settle();

  expect(await repo.landed()).toEqual([1, 3]);
  expect((await repo.tips()).slice(1).map((sha) => ci.passed(sha))).toEqual([true, true]);
  expect(payloads(sandbox, "pull_request.dequeued").map(({ reason }) => reason)).toEqual([
    "MERGE",
    "CI_FAILURE",
    "MERGE",
  ]);
});

import { rm } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "vitest";
import { addRuleset, rules } from "../support/branch-rules.js";
import { passTime } from "../support/clock.js";
import { enqueue, groupCommit } from "../support/merge-queue.js";
import { writesBy } from "../support/requests.js";
import { ScriptedCi } from "../support/scripted-ci.js";
import { guards, SETTINGS, test } from "../support/story.js";

const isTestBranch = (branch: string) => branch.startsWith("integration-guard/");

test("of eight cards, two of which fail only together, seven land and main is always green", {
  timeout: 300_000,
}, async ({ repo, guard }) => {
  await repo.pushToMain({ [SETTINGS]: "test_merge: true\n" });
  await addRuleset(repo, [rules.checks(["test", "Integration Guard"], { strict: true })]);
  const before = (await repo.tips()).length;
  const ci = new ScriptedCi(
    repo,
    { test: async ({ file }) => !((await file("2")) && (await file("6"))) },
    (branch) => branch !== "main",
  );
  const pulls = [];
  for (let number = 1; number <= 8; number++) pulls.push(await repo.openPull({ [number]: "text\n" }));
  await pulls[0].update({ title: "Docs only [skip ci]" });
  await ci.finish();

  await guard.landTogether(...pulls);
  expect((await pulls[0].check()).title).toBe("Clear, waiting for CI on the merged commit");
  expect(await guard.parts.store.db.lease.findFirst()).toMatchObject({ holder: null });
  await ci.settle(guard);

  expect(await repo.landed()).toEqual([1, 2, 3, 4, 5, 7, 8]);
  expect((await repo.tips()).slice(before).filter((tip) => !ci.passed(tip))).toEqual([]);
  const runs = ci.runs.filter(({ branch }) => isTestBranch(branch));
  expect(await pulls[5].check()).toMatchObject({
    conclusion: "failure",
    title: "Blocked: CI failed on the merged commit",
  });
  const comment = await pulls[5].comment();
  expect(runs.filter(({ url }) => comment.includes(`- [\`test\`](<${url}>)`))).toMatchObject(
    Array(2).fill({ conclusion: "failure" }),
  );
  expect((await repo.branches()).filter(isTestBranch)).toEqual([]);
  expect(guard.errors()).toEqual([]);
});

test("CI that never answers times out with a reason, and holds up no other target", async ({ repo, guard }) => {
  await repo.pushToMain({
    [SETTINGS]: "test_merge: true\ntargets: [main, release]\nchecks.required: []\nchecks.timeout_minutes: 5\n",
  });
  await repo.pushRef("main:refs/heads/release");
  const pulls = [await repo.openPull({ a: "a\n" }), await repo.openPull({ b: "b\n" })];
  const backport = await repo.openPull({ c: "c\n" }, { target: "release" });
  await guard.landTogether(...pulls);
  const ci = new ScriptedCi(repo, undefined, isTestBranch);
  await guard.land(backport);
  await ci.settle(guard);
  expect(await repo.landed("release")).toEqual([3]);

  await guard.wait(300);

  expect(await repo.landed()).toEqual([]);
  for (const pull of pulls)
    expect(await pull.comment()).toMatch(/After 5 minutes there was no result from any check.*runs on pushes to/s);
});

test("a test is dropped when the target or a card changes, and survives a restart and a bad reply", async ({
  repo,
  guard,
  sandbox,
}) => {
  await repo.pushToMain({ [SETTINGS]: "test_merge: true\n" });
  const [kept, withdrawn] = [await repo.openPull({ a: "a\n" }), await repo.openPull({ b: "b\n" })];
  const ci = new ScriptedCi(repo, undefined, isTestBranch);
  await guard.landTogether(kept, withdrawn);
  await withdrawn.say("/guard cancel");
  await guard.settle();
  await repo.pushToMain({ c: "c\n" });
  await guard.settle();
  await guard.stop();
  await rm(join(guard.dataFolder, "clones"), { recursive: true });
  await ci.finish();

  const mend = sandbox.failRequests({ seed: 1, share: 1, match: guards.request("GET", /\/pulls\/1$/) });
  await guard.start();
  await guard.settle();
  mend();
  await guard.sweep();

  expect(await repo.landed()).toEqual([1]);
  expect(ci.runs.map(({ sha }) => sha)).toEqual([expect.anything(), expect.anything(), await repo.tip()]);
});

test("a card that cannot be read sets off no loop, and check-only leaves the test branch", async ({
  repo,
  guard,
  sandbox,
}) => {
  await repo.pushToMain({ [SETTINGS]: "test_merge: true\n" });
  const pulls = [await repo.openPull({ a: "a\n" }), await repo.openPull({ [SETTINGS]: "mode: check-only\n" })];
  const ci = new ScriptedCi(repo, undefined, isTestBranch);
  await guard.landTogether(...pulls);
  const mend = sandbox.failRequests({ seed: 1, share: 1, match: guards.request("GET", /\/pulls\/2$/) });
  await ci.finish();
  await guard.settle();
  expect(await repo.landed()).toEqual([]);

  mend();
  await guard.sweep();

  expect(await repo.landed()).toEqual([1, 2]);
  expect((await repo.branches()).filter(isTestBranch)).toHaveLength(1);
});

test("check-only gives GitHub's merge queue its verdicts, and never writes to git", async ({
  repo,
  guard,
  sandbox,
}) => {
  await repo.pushToMain({
    [SETTINGS]: "mode: check-only\nauto_land: all\ndelete_branch: true\n",
    "data.json": '{\n"a": 1,\n"m": 1,\n"n": 1,\n"z": 1\n}\n',
  });
  await addRuleset(repo, [rules.mergeQueue(), rules.checks(["Integration Guard"])]);
  const first = await repo.openPull({ "data.json": ['"a": 1,', '"port": 1,\n"a": 1,'] });
  const rival = await repo.openPull({ "data.json": ['"z": 1', '"z": 1,\n"port": 2'] });
  const third = await repo.openPull({ "other.txt": "text\n" });
  await guard.land(third);
  expect(await third.comment()).toContain("The Guard lands nothing here");
  expect(await rival.check()).toMatchObject({ conclusion: "success" });

  sandbox.webhooks.paused = true;
  for (const pull of [first, rival, third]) await enqueue(pull);
  const ref = await groupCommit(rival);
  sandbox.webhooks.paused = false;
  await guard.sweep();

  expect(await repo.landed()).toEqual([1, 3]);
  const { check_runs } = (await repo.as().checks.listForRef({ ...repo.address, ref })).data;
  expect(check_runs).toMatchObject([
    { conclusion: "failure", output: { summary: expect.stringContaining("duplicate-key") } },
  ]);
  expect(await rival.comment()).toContain("duplicate-key");
  expect(sandbox.requests.filter((request) => guards.request("POST", /receive-pack$/)(request as never))).toEqual([]);
  expect(writesBy(sandbox).filter(({ path }) => /merge$|\/git\//.test(path))).toEqual([]);
});

const testBranchTip = async (repo) => repo.tip((await repo.branches()).find(isTestBranch));

test.for([
  ["a workflow that watches the test branch", "on: [push, pull_request]\njobs: {test: {}}\n"],
  ["a workflow that does not watch it yet", "on: pull_request\njobs: {test: {}}\n"],
  ["the CI that built the head", "on: schedule\n"],
])("a green preview of a test merge does not stand in for %s", async ([, text], { repo, guard }) => {
  await repo.pushToMain({ [SETTINGS]: "test_merge: true\n", ".github/workflows/ci.yml": text });
  const pull = await repo.openPull({ a: "a\n" });
  await pull.reportCheck("test", "success");
  await repo.pushToMain({ b: "b\n" });
  await guard.land(pull);
  const sha = await testBranchTip(repo);

  await repo.as().repos.createCommitStatus({ ...repo.address, sha, context: "preview", state: "success" });
  await guard.settle();
  expect(await repo.landed()).toEqual([]);

  await repo.as().checks.create({ ...repo.address, head_sha: sha, name: "test", conclusion: "success" });
  await guard.settle();
  expect(await repo.tip()).toBe(sha);
});

test("a test merge that every workflow's path filter skips lands at once", async ({ repo, guard }) => {
  await repo.pushToMain({
    [SETTINGS]: "test_merge: true\n",
    ".github/workflows/ci.yml": "on: {push: {paths: ['src/**']}}\njobs: {test: {}}\n",
  });

  await guard.land(await repo.openPull({ "a.md": "a\n" }));

  expect(await repo.landed()).toEqual([1]);
});

test("a branch that is in the way of the test branches blocks at once, and is named", async ({ repo, guard }) => {
  await repo.pushToMain({ [SETTINGS]: "test_merge: true\n" });
  await repo.pushRef("main:refs/heads/integration-guard");
  const pulls = [await repo.openPull({ a: "a\n" }), await repo.openPull({ b: "b\n" })];

  await guard.landTogether(...pulls);
  await guard.sweep();

  for (const pull of pulls) expect(await pull.comment()).toContain("beside a branch named `integration-guard`");
  expect([await guard.parts.store.db.attempt.count(), guard.errors()]).toEqual([1, []]);
});

test("a scanner that runs on every push does not stand in for the tests of a test merge", async ({ repo, guard }) => {
  await repo.pushToMain({
    [SETTINGS]: "test_merge: true\n",
    ".github/workflows/ci.yml": "on: pull_request\njobs: {test: {}}\n",
    ".github/workflows/scan.yml": "on: push\njobs: {scan: {}}\n",
  });
  const ci = new ScriptedCi(repo, { scan: () => true });
  const pull = await repo.openPull({ a: "a\n" });
  await pull.reportCheck("test", "success");
  await repo.pushToMain({ b: "b\n" });
  await guard.land(pull);
  await ci.settle(guard);

  passTime(3600);
  await guard.sweep();

  expect(await pull.comment()).toMatch(/no result from `test`.*see that CI runs on pushes to/s);
});

import { expect } from "vitest";
import { Agent } from "../mcp/agent.js";
import { passTime } from "../support/clock.js";
import { SETTINGS, test } from "../support/story.js";

const WORKFLOW = ".github/workflows/ci.yml";
const workflow = (on = "pull_request", job = "") => ({ [WORKFLOW]: `on: ${on}\njobs:\n  test: {${job}}\n` });
const titleOf = async (pull) => (await pull.check()).title;

test("a green preview does not end the wait for a workflow, and a workflow that is skipped is not awaited", async ({
  repo,
  guard,
}) => {
  await repo.pushToMain({
    ...workflow("{pull_request: {paths-ignore: ['**.md']}}"),
    ".github/workflows/deploy.yml": "\uFEFFon:\r\n  push:\r\n    branches: [main]\r\njobs:\r\n  deploy: {}\r\n",
  });
  await repo
    .as()
    .repos.createCommitStatus({ ...repo.address, sha: await repo.tip(), context: "production", state: "success" });
  const [code, docs] = [await repo.openPull({ "a.txt": "a\n" }), await repo.openPull({ "a.md": "a\n" })];
  for (const pull of [code, docs]) await pull.reportStatus("preview", "success");

  await guard.land(code, docs);
  expect([await repo.landed(), await titleOf(code)]).toEqual([[2], "Clear, waiting for checks: test"]);

  await code.reportCheck("test", "success");
  await guard.settle();
  expect(await repo.landed()).toEqual([2, 1]);
});

test("waits for what earlier heads reported, until a person waives it for one head", async ({
  repo,
  guard,
  sandbox,
}) => {
  const bot = sandbox.createAccount("agent[bot]", { type: "Bot" });
  await repo.pushToMain({ [SETTINGS]: "agents.accounts: agent[bot]\n" });
  const earlier = await repo.openPull({ "a.txt": "a\n" });
  await earlier.reportStatus("ci/build", "success");
  await earlier.pressMergeButton("squash");
  const pull = await repo.openPull({ "b.txt": "b\n" });
  await pull.reportCheck("preview", "success");
  await guard.land(pull);
  expect(await titleOf(pull)).toBe("Clear, waiting for checks: ci/build");

  passTime(3600);
  await guard.sweep();
  const [waiver] = /\/guard accept \w+/.exec(await pull.comment());
  await pull.say(`${waiver} It is slow`, bot);
  await guard.settle();
  expect(await repo.landed()).toEqual([1]);

  await pull.say(`${waiver} That CI is retired`);
  await guard.settle();
  expect(await repo.landed()).toEqual([1, 2]);
});

test("a first pull request's new head waits for the CI that failed its last", async ({ repo, guard }) => {
  const pull = await repo.openPull({ "a.txt": "a\n" });
  await pull.reportStatus("ci/build", "failure");
  await guard.land(pull);

  await pull.push({ "a.txt": "mended\n" });
  await guard.settle();

  expect([await repo.landed(), await titleOf(pull)]).toEqual([[], "Clear, waiting for checks: ci/build"]);
});

test.for(["auto", "test"])(
  "with checks.required: %s, silence blocks, and a late pass lands",
  async (required, { repo, guard }) => {
    await repo.pushToMain({ ...workflow(), [SETTINGS]: `checks: {required: ${required}, timeout_minutes: 5}\n` });
    const pull = await repo.openPull({ "a.txt": "a\n" });
    await guard.land(pull);
    passTime(240);
    await guard.sweep();
    expect((await guard.card(pull)).state).toBe("queued");

    passTime(60);
    await guard.sweep();
    expect(await pull.check()).toMatchObject({ conclusion: "failure", title: "Blocked: no result from test" });
    expect(await pull.comment()).toMatch(/^There is no result from `test` after 5 minutes\..*git commit --allow-empty/);
    expect((await pull.comment()).includes("/guard accept")).toBe(required === "auto");

    await pull.reportCheck("test", "success");
    await guard.settle();
    expect(await repo.landed()).toEqual([1]);
  },
);

test("a child that gets a new base is told how to start its workflow", async ({ repo, guard }) => {
  await repo.pushToMain(workflow("{pull_request: {branches: [main]}}"));
  const parent = await repo.openPull({ "a.txt": "a\n" });
  const child = await repo.openPull({ "b.txt": "b\n" }, { from: parent.branch, target: parent.branch });
  await parent.reportCheck("test", "success");
  await guard.land(child);
  await guard.land(parent);
  expect([await repo.landed(), (await guard.card(child)).state]).toEqual([[1], "blocked"]);
  expect(await child.comment()).toContain("GitHub starts no workflow when a pull request gets a new base");

  await child.push({});
  await guard.settle();
  expect(await titleOf(child)).toBe("Clear, waiting for checks: test");
  await child.reportCheck("test", "success");
  await guard.settle();
  expect(await repo.landed()).toEqual([1, 2]);
});

test("a fork's conflict that only GitHub sees is named as the reason why no workflow runs", async ({ repo, guard }) => {
  await repo.pushToMain({ ...workflow(), ".gitattributes": "notes.txt merge=union\n" });
  const by = await repo.addPerson("writer", "push");
  const pull = await repo.openPull({ "notes.txt": ["line 5.", "ours"] }, { fork: true, by });
  await repo.pushToMain({ "notes.txt": ["line 5.", "theirs"] });

  await guard.land(pull);

  expect([(await pull.verdict()).outcome, await titleOf(pull)]).toEqual(["clear", "Blocked: no result from test"]);
  expect(await pull.comment()).toContain("GitHub sees a conflict, and starts no workflow");
});

test("a job that skipped the draft has not tested it", async ({ repo, guard }) => {
  await repo.pushToMain(workflow("pull_request", "if: github.event.pull_request.draft == false"));
  const pull = await repo.openPull({ "a.txt": "a\n" }, { draft: true });
  await pull.reportCheck("test", "skipped");
  await guard.land(pull);
  await pull.setDraft(false);

  passTime(120);
  await guard.sweep();

  expect(await repo.landed()).toEqual([]);
  expect(await pull.comment()).toContain("which was skipped while this was a draft");
});

test.for([
  ["success", [1]],
  ["failure", []],
])(
  "where a push's path filter skips the last push, an earlier %s stands",
  async ([conclusion, landed], { repo, guard, sandbox }) => {
    await repo.pushToMain(workflow("{push: {paths: ['src/**']}}"));
    sandbox.webhooks.paused = true;
    const pull = await repo.openPull({ "src/a.txt": "a\n" });
    await pull.reportCheck("test", conclusion);
    await pull.push({ "a.md": "a\n" });
    sandbox.webhooks.paused = false;

    await guard.land(pull);

    expect(await repo.landed()).toEqual(landed);
  },
);

test("a workflow that is switched off is not awaited", async ({ repo, guard }) => {
  await repo.pushToMain(workflow());
  await repo.as().actions.disableWorkflow({ ...repo.address, workflow_id: "ci.yml" });

  await guard.land(await repo.openPull({ "a.txt": "a\n" }));

  expect(await repo.landed()).toEqual([1]);
});

test("a workflow that awaits approval is linked, and blocks once its time is up", async ({ repo, guard, sandbox }) => {
  const actions = sandbox.createApp("github-actions");
  await repo.pushToMain(workflow());
  const pull = await repo.openPull({ "a.txt": "a\n" });
  sandbox.startWorkflowRun(repo.name, {
    app: actions,
    sha: pull.head,
    workflow: WORKFLOW,
    conclusion: "action_required",
  });
  await guard.land(pull);
  expect(await pull.comment()).toMatch(/approves them on the pull request.*\/checks\?check_suite_id=\d+>\)$/s);

  passTime(3600);
  await guard.sweep();
  expect(await titleOf(pull)).toBe("Blocked: no result from GitHub Actions and test");

  await pull.reportCheck("test", "success", actions.bot);
  await guard.settle();
  expect(await repo.landed()).toEqual([1]);
});

test("neither a suite that never runs nor a cancelled matrix that was run again holds a card", async ({
  repo,
  guard,
  sandbox,
}) => {
  const actions = sandbox.createApp("github-actions");
  await repo.pushToMain(workflow("pull_request", "strategy: {matrix: {node: [20, 22]}}"));
  const pull = await repo.openPull({ "a.txt": "a\n" });
  const startRun = () => sandbox.startWorkflowRun(repo.name, { app: actions, sha: pull.head, workflow: WORKFLOW });
  startRun();
  await pull.reportCheck("test", "cancelled", actions.bot);
  startRun();
  for (const name of ["test (20)", "test (22)"]) await pull.reportCheck(name, "success", actions.bot);
  startRun();
  await guard.land(pull);
  expect((await pull.check()).summary).toMatch(/\[`GitHub Actions`\]\(<.*check_suite_id=\d+>\)/);

  passTime(120);
  await guard.sweep();

  expect(await repo.landed()).toEqual([1]);
});

test("an agent is told that red CI blocks it, and where to look", async ({ repo, guard, sandbox }) => {
  const pull = await repo.openPull({ "a.txt": "a\n" });
  await pull.reportCheck("test", "failure");
  const agent = await Agent.start(repo.tree, { GUARD_URL: guard.url, GITHUB_TOKEN: sandbox.admin.token });

  expect(await agent.call("complete_workspace_card")).toMatchObject({
    outcome: "blocked",
    state: "blocked",
    reason: expect.stringMatching(/These checks failed: `test`.*\/runs\/\d+/),
  });
});

test("another workflow's job of the same name does not stand in", async ({ repo, guard, sandbox }) => {
  const [app, docs] = [sandbox.createApp("github-actions"), ".github/workflows/docs.yml"];
  await repo.pushToMain({ ...workflow(), [docs]: "on: pull_request\njobs: {test: {}}\n" });
  const pull = await repo.openPull({ "a.txt": "a\n" });
  await guard.land(pull);

  for (const [path, landed] of [
    [docs, []],
    [WORKFLOW, [1]],
  ]) {
    sandbox.startWorkflowRun(repo.name, { app, sha: pull.head, workflow: path });
    await pull.reportCheck("test", "success", app.bot);
    await guard.settle();
    expect(await repo.landed()).toEqual(landed);
  }
});

test("a fork's code does not land untested where tests run on pushes alone", async ({ repo, guard }) => {
  await repo.pushToMain(workflow("push"));
  const pull = await repo.openPull({ "a.txt": "a\n" }, { fork: true, by: await repo.addPerson("stranger", "pull") });

  await guard.land(pull);

  expect(await repo.landed()).toEqual([]);
  expect(await pull.comment()).toMatch(/a fork's pushes start nothing here.*\/guard accept/);
});

test("a status that a skipped workflow may have posted is awaited for two minutes only", async ({ repo, guard }) => {
  await repo.pushToMain(workflow("{pull_request: {paths: ['src/**']}}"));
  const code = await repo.openPull({ "src/a.txt": "a\n" });
  await code.reportCheck("test", "success");
  await code.reportStatus("coverage", "success");
  await guard.land(code);
  await guard.land(await repo.openPull({ "a.md": "a\n" }));
  expect(await repo.landed()).toEqual([1]);

  passTime(120);
  await guard.sweep();

  expect(await repo.landed()).toEqual([1, 2]);
});

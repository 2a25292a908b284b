import { expect } from "vitest";
import { NO_UPDATE, withCommit } from "../../src/model/branch-update.js";
import { Agent } from "../mcp/agent.js";
import { addRuleset, rules } from "../support/branch-rules.js";
import { approve } from "../support/reviews.js";
import { guards, SETTINGS, test } from "../support/story.js";

const WORKFLOW = { ".github/workflows/ci.yml": "on: pull_request\njobs: {test: {}}\n" };
const exported = (name: string) => `export * from "./${name}.js";\n`;
const adding = (name: string) => ({
  "index.ts": exported("a") + exported(name),
  [`${name}.ts`]: `export const ${name} = 1;\n`,
});

/** A pull request whose one conflict with `main` is a line in a barrel. */
async function conflicted(repo, files = {}, options = {}) {
  await repo.pushToMain({ "index.ts": exported("a"), "a.ts": "export const a = 1;\n", ...files });
  const pull = await repo.openPull(adding("ours"), options);
  await repo.pushToMain(adding("theirs"));
  return pull;
}

/** Takes over the head that the remote has, and answers with how many merges the Guard has added. */
async function updatesOf(pull) {
  pull.head = (await pull.read()).head.sha;
  const authors = await pull.repo.remote("log", "--first-parent", "--format=%an", pull.head);
  return authors.split("\n").filter((name) => name.endsWith("[bot]")).length;
}

test("with no need for GitHub's own merge, a settled conflict lands and the branch is left alone", async ({
  repo,
  guard,
}) => {
  const pull = await conflicted(repo);

  await guard.land(pull);

  expect([await repo.landed(), await updatesOf(pull)]).toEqual([[1], 0]);
});

test("where the conflict keeps CI from starting, the branch is updated once, and the request stands", async ({
  repo,
  guard,
}) => {
  const pull = await conflicted(repo, WORKFLOW);
  const own = pull.head;
  await pull.label("guard:hold");
  await guard.land(pull);
  expect(await updatesOf(pull)).toBe(0);

  await pull.unlabel("guard:hold");
  await guard.settle();
  expect([await updatesOf(pull), await repo.remote("rev-parse", `${pull.head}^1`)]).toEqual([1, own]);
  expect(await pull.comment()).toMatch(/Run `git pull --no-rebase origin task-1`.*The request to land stands\.$/);

  await repo.pushToMain({
    "index.ts": exported("a") + exported("theirs") + exported("b"),
    "b.ts": "export const b = 1;\n",
  });
  await guard.sweep();
  await pull.reportCheck("test", "success");
  await guard.settle();
  expect([await repo.landed(), await updatesOf(pull)]).toEqual([[1], 1]);
});

test("through the API, cards that conflict with each other are updated one at a time", async ({ repo, guard }) => {
  await repo.pushToMain({
    "index.ts": exported("a"),
    "a.ts": "export const a = 1;\n",
    [SETTINGS]: "land_via: api\n",
    ...WORKFLOW,
  });
  const pulls = [];
  for (const name of ["one", "two", "three"]) pulls.push(await repo.openPull(adding(name)));
  for (const pull of pulls) await pull.reportCheck("test", "success");
  await guard.landTogether(...pulls);

  for (const [index, pull] of pulls.slice(1).entries()) {
    expect(await Promise.all(pulls.map(updatesOf))).toEqual([0, 1, index]);
    await pull.reportCheck("test", "success");
    await guard.settle();
  }

  expect([await repo.landed(), guard.errors()]).toEqual([[1, 2, 3], []]);
});

test("under a rule on pull requests it waits for the review first, and says when that is wanted anew", async ({
  repo,
  guard,
}) => {
  const pull = await conflicted(repo);
  const reviewer = await repo.addPerson("reviewer", "push");
  await addRuleset(repo, [
    rules.pullRequest({ required_approving_review_count: 1, dismiss_stale_reviews_on_push: true }),
  ]);
  await guard.land(pull);
  expect(await updatesOf(pull)).toBe(0);

  await approve(pull, reviewer);
  await guard.settle();
  expect(await updatesOf(pull)).toBe(1);
  expect(await pull.comment()).toContain("A branch rule wants a new approval for this commit.");

  await approve(pull, reviewer);
  await guard.settle();
  expect(await repo.landed()).toEqual([1]);
});

test("/guard update adds the merge on demand, lands nothing, and loses no push that came meanwhile", async ({
  repo,
  guard,
  sandbox,
}) => {
  const pull = await conflicted(repo);
  const raced = sandbox.intercept(guards.pushStart, async (proceed) => {
    await pull.push({ "more.txt": "more\n" });
    return proceed();
  });
  await Promise.all([pull.say("/guard update"), raced]);
  await guard.settle();

  expect(await repo.files(pull.branch)).toEqual(expect.arrayContaining(["more.txt", "theirs.ts"]));
  expect([await updatesOf(pull), await repo.landed()]).toEqual([1, []]);
  await pull.say("/guard update");
  await guard.settle();
  expect(await pull.comment()).toContain("it already holds the target's tip");
});

test.for([
  ["a fork", "land_via: api\n", true, "the Guard never pushes to a fork"],
  ["check-only", "mode: check-only\n", false, "mode: check-only"],
])(
  "nothing is pushed for %s, and the check says how to get the merge",
  async ([, settings, fork, why], { repo, guard }) => {
    const by = await repo.addPerson("writer", "push");
    const pull = await conflicted(repo, { [SETTINGS]: settings }, { fork, by });
    await guard.land(pull);
    expect((await pull.check()).summary).toMatch(/GitHub (still )?sees a conflict.*integration-guard worktree update/);

    await pull.say("/guard update");
    await guard.settle();

    expect(await updatesOf(pull)).toBe(0);
    expect(await pull.comment()).toMatch(new RegExp(`^The branch was not updated: .*${why}`));
  },
);

test.for([
  ["a lasting name", "develop"],
  ["a rule that the App bypasses", "reviewed"],
])("nothing is pushed to a branch with %s", async ([, branch], { repo, guard }) => {
  const pull = await conflicted(repo, { [SETTINGS]: "land_via: api\n" }, { branch });
  await addRuleset(repo, [rules.approvals()], { branches: ["reviewed"], guardBypass: "always" });
  await guard.land(pull);
  expect((await pull.check()).summary).toContain("a push by the Guard could bypass");

  await pull.say("/guard update");
  await guard.settle();

  expect(await updatesOf(pull)).toBe(0);
  expect(await pull.comment()).toMatch(/^The branch was not updated: it is a lasting branch/);
});

test("a card that holds another's commits is not updated before that one lands", async ({ repo, guard }) => {
  await repo.pushToMain({ "index.ts": exported("a"), "a.ts": "export const a = 1;\n", [SETTINGS]: "land_via: api\n" });
  const parent = await repo.openPull({ "parent.txt": "parent\n" });
  const child = await repo.openPull(adding("ours"), { from: parent.branch });
  await repo.pushToMain(adding("theirs"));

  await guard.land(child);
  expect(await updatesOf(child)).toBe(0);
  expect((await child.check()).title).toContain("#1");

  await guard.land(parent);
  await guard.sweep();
  expect([await repo.landed(), await updatesOf(child)]).toEqual([[1, 2], 1]);
});

test("every update of a branch is remembered, whatever its author pushed between them", () => {
  const update = withCommit(withCommit(NO_UPDATE, "own 1", "merge 1"), "own 2", "merge 2");

  expect(update).toMatchObject({ ownHead: "own 2", commits: ["merge 1", "merge 2"] });
});

test("an agent that waits through an update is told that its work is done", async ({ repo, guard, sandbox }) => {
  const pull = await conflicted(repo, { [SETTINGS]: "land_via: api\nchecks.required: test\n" });
  await pull.reportCheck("test", "success");
  await repo.tree.switchTo(pull.branch);
  const agent = await Agent.start(repo.tree, { GUARD_URL: guard.url, GITHUB_TOKEN: sandbox.admin.token });
  expect(await agent.call("complete_workspace_card", { wait_seconds: 1 })).toMatchObject({ outcome: "waiting" });
  await expect.poll(() => updatesOf(pull)).toBe(1);

  await pull.reportCheck("test", "success");

  const another = await Agent.start(repo.tree, { GUARD_URL: guard.url, GITHUB_TOKEN: sandbox.admin.token });
  for (const caller of [agent, another]) expect(await caller.complete()).toMatchObject({ outcome: "done" });
});

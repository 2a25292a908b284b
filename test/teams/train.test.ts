import { expect } from "vitest";
import { apiOf } from "../support/api.js";
import { addRuleset, rules } from "../support/branch-rules.js";
import { passTime } from "../support/clock.js";
import { writesBy } from "../support/requests.js";
import { ScriptedCi } from "../support/scripted-ci.js";
import { guards, SETTINGS, test } from "../support/story.js";

const TRAIN = "test_merge: true\nchecks.required: []\n";
const isTestBranch = (branch: string) => branch.startsWith("integration-guard/");

async function openPulls(repo, count: number) {
  const pulls = [];
  for (let number = 1; number <= count; number++) pulls.push(await repo.openPull({ [number]: "text\n" }));
  return pulls;
}

test("24 cards with two bad ones and a flaky run take at most 8 rounds and 26 runs", { timeout: 300_000 }, async ({
  repo,
  guard,
}) => {
  await repo.pushToMain({ [SETTINGS]: TRAIN });
  const before = (await repo.tips()).length;
  const pulls = await openPulls(repo, 24);
  let flakes = 1;
  const isSound = async ({ file }) => !(await file("7")) && !(await file("18"));
  const ci = new ScriptedCi(repo, { test: async (build) => (await isSound(build)) && flakes-- <= 0 }, isTestBranch);

  await guard.landTogether(...pulls);
  let rounds = 0;
  for (; (await ci.finish()).length > 0; rounds++) await guard.settle();

  const good = pulls.map(({ number }) => number).filter((number) => number !== 7 && number !== 18);
  expect((await repo.landed()).sort((a, b) => a - b)).toEqual(good);
  expect(rounds).toBeLessThanOrEqual(8);
  expect(ci.runs.length).toBeLessThanOrEqual(26);
  expect((await repo.tips()).slice(before).filter((tip) => !ci.passed(tip))).toEqual([]);
  for (const bad of [pulls[6], pulls[17]]) expect(await bad.comment()).toContain("CI failed twice");
  expect([(await repo.branches()).filter(isTestBranch), guard.errors()]).toEqual([[], []]);
});

test("a card shows its place and runs, a move costs no write, and a push restarts only its own runs", async ({
  repo,
  guard,
  sandbox,
}) => {
  await repo.pushToMain({ [SETTINGS]: TRAIN });
  const [first, second, third] = await openPulls(repo, 3);
  const ci = new ScriptedCi(repo, undefined, isTestBranch);
  const queue = async () => (await apiOf(guard)("GET", "/queue")).queues[0];
  await guard.settle();
  for (const pull of [first, second, third]) await guard.land(pull);
  const { runs, cards } = await queue();
  const branches = runs.map(({ branch }) => branch);

  expect(cards).toMatchObject([1, 2, 3].map((pull) => ({ pull, place: pull, runs: branches.slice(pull - 1) })));
  expect((await third.check()).summary).toContain(`number 3 in the queue, under test on \`${branches[2]}\``);
  expect((await apiOf(guard)("GET", "/cards/2")).card.queue).toMatchObject({ place: 2 });

  const mark = sandbox.requests.length;
  const check = await third.check();
  await second.push({ 2: "more\n" });
  await guard.settle();
  expect(writesBy(sandbox, mark).filter(({ path }) => path.endsWith(`/check-runs/${check.id}`))).toEqual([]);
  expect((await repo.branches()).filter((branch) => branches.includes(branch))).toEqual([branches[0]]);

  await ci.settle(guard);
  expect(await repo.landed()).toEqual([1, 2, 3]);
});

test("while writes are frequent, a card's progress costs none, and is shown once they ease", async ({
  repo,
  guard,
  sandbox,
}) => {
  await repo.pushToMain({ [SETTINGS]: "test_merge: true\nchecks.required: [test]\n" });
  const [other] = await openPulls(repo, 1);
  for (let round = 0; writesBy(sandbox).length < 40; round++) {
    await (round % 2 ? other.unlabel("guard:hold") : other.label("guard:hold"));
    await guard.settle();
  }
  const ci = new ScriptedCi(repo, undefined, (branch) => branch !== "main");
  const [first, second] = [await repo.openPull({ a: "text\n" }), await repo.openPull({ b: "text\n" })];
  await ci.start();
  await guard.land(first);
  const mark = sandbox.requests.length;

  await ci.settle(guard);

  // The check's last edit, and the two labels.
  expect(writesBy(sandbox, mark).map(({ method }) => method)).toEqual(["PATCH", "POST", "DELETE"]);
  expect((await first.check()).title).toMatch(/^Landed/);

  await second.push({ b: "more\n" });
  await guard.land(second);
  await ci.finish();
  expect((await second.check()).title).toBe("Clear, waiting for checks: test");
  await guard.wait(601);
  await guard.sweep();
  expect((await second.check()).summary).toContain("number 1 in the queue, under test");
});

test("a run that passes while the turn builds another does not wait for the next turn", async ({
  repo,
  guard,
  sandbox,
}) => {
  await repo.pushToMain({ [SETTINGS]: TRAIN });
  const [first, second] = await openPulls(repo, 2);
  const ci = new ScriptedCi(repo, undefined, isTestBranch);
  await guard.land(first);
  await ci.start();
  sandbox.intercept(guards.pushUpload, async (proceed) => {
    sandbox.webhooks.lose(() => true);
    await ci.finish();
    passTime(10);
    return proceed();
  });

  await guard.landTogether(second);

  expect(await repo.landed()).toEqual([1]);
});

test("a flaky run blocks nobody, and is recorded", async ({ repo, guard }) => {
  await repo.pushToMain({ [SETTINGS]: TRAIN });
  await repo.as().checks.create({ ...repo.address, head_sha: await repo.tip(), name: "test", conclusion: "success" });
  const [pull] = await openPulls(repo, 1);
  const ci = new ScriptedCi(repo, { test: () => ci.runs.length > 1 }, isTestBranch);

  await guard.land(pull);
  await ci.settle(guard);

  expect([await repo.landed(), ci.runs.length, await pull.comment()]).toEqual([[1], 2, undefined]);
  expect((await apiOf(guard)("GET", "/queue")).queues[0].flakes).toEqual([{ name: "test", url: ci.runs[0].url }]);
  expect((await apiOf(guard)("GET", "/audit")).entries.map(({ kind }) => kind)).toContain("flaked");
});

test("on a red target the train waits, blames nobody, and lets the fix through", async ({ repo, guard }) => {
  await repo.pushToMain({ [SETTINGS]: TRAIN, broken: "yes\n" });
  const pulls = await openPulls(repo, 2);
  const ci = new ScriptedCi(repo, { test: async ({ file }) => (await file("broken")) === "no" }, isTestBranch);

  await guard.landTogether(...pulls);
  await ci.settle(guard);
  const runs = ci.runs.length;
  await guard.sweep();
  await ci.settle(guard);

  expect([await repo.landed(), ci.runs.length]).toEqual([[], runs]);
  for (const pull of pulls)
    expect((await pull.check()).title).toContain("Clear, waiting while CI fails on the target itself");

  await guard.land(await repo.openPull({ broken: "no\n" }));
  await ci.settle(guard);
  expect([await repo.landed(), guard.errors()]).toEqual([[3, 1, 2], []]);
});

test("a green head that holds the tip needs no run, unless branch rules want checks on the new commit", async ({
  repo,
  guard,
}) => {
  await repo.pushToMain({ [SETTINGS]: "test_merge: true\n" });
  await addRuleset(repo, [rules.checks(["test"], { strict: true })]);
  const ci = new ScriptedCi(repo, undefined, (branch) => branch !== "main");
  const testRuns = () => ci.runs.filter(({ branch }) => isTestBranch(branch)).length;
  async function landOnTip(edits) {
    await repo.catchUp();
    await guard.land(await repo.openPull(edits));
    await ci.settle(guard);
  }
  await landOnTip({ [SETTINGS]: "test_merge: true\nstrategy: squash\n" });
  expect([await repo.landed(), testRuns()]).toEqual([[1], 0]);

  await landOnTip({ a: "a\n" });
  expect([await repo.landed(), testRuns()]).toEqual([[1, 2], 1]);
});

test("a card that conflicts with a landing is told while the train goes on", async ({ repo, guard }) => {
  await repo.pushToMain({ [SETTINGS]: TRAIN });
  const [first, other, rival] = [
    await repo.openPull({ "notes.txt": ["line 1.", "first"] }),
    await repo.openPull({ other: "text\n" }),
    await repo.openPull({ "notes.txt": ["line 1.", "rival"] }),
  ];
  const ci = new ScriptedCi(repo, { test: async ({ file }) => ((await file("other")) ? "hang" : true) }, isTestBranch);
  await guard.settle();
  for (const pull of [first, other, rival]) await guard.land(pull);

  await ci.settle(guard);

  expect(await repo.landed()).toEqual([1]);
  expect(await rival.comment()).toContain("text-conflict");
});

test("when CI itself breaks, the tip is tested afresh and the queue is not blocked", async ({ repo, guard }) => {
  await repo.pushToMain({ [SETTINGS]: TRAIN });
  await repo.as().checks.create({ ...repo.address, head_sha: await repo.tip(), name: "test", conclusion: "success" });
  const pulls = await openPulls(repo, 2);
  const ci = new ScriptedCi(repo, { test: () => false }, isTestBranch);

  await guard.landTogether(...pulls);
  await ci.settle(guard);

  for (const pull of pulls) expect((await pull.check()).title).toContain("CI fails on the target itself");
  expect(ci.runs.map(({ sha }) => sha)).toContain(await repo.tip());
});

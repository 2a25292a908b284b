import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import fc from "fast-check";
import { expect } from "vitest";
import { passTime } from "../support/clock.js";
import { Repo } from "../support/repo.js";
import { guards, SETTINGS, test } from "../support/story.js";

const KEPT_CHANGING = "It kept changing while its landing was confirmed.";

test("a sweep alone lands what was asked by label and by comment, and obeys a cancel", async ({
  repo,
  guard,
  sandbox,
}) => {
  sandbox.webhooks.paused = true;
  const pulls = [];
  for (const name of ["a", "b", "c"]) pulls.push(await repo.openPull({ [name]: "text\n" }));
  await pulls[0].label("guard:ready");
  await pulls[1].say("/guard land");
  await pulls[2].say("/guard land");
  await pulls[2].say("/guard cancel");

  await guard.sweep();

  expect((await repo.landed()).sort()).toEqual([1, 2]);
});

test("a sweep notices that checks have passed, and that a card was closed", async ({ repo, guard, sandbox }) => {
  const pull = await repo.openPull({ "a.txt": "a\n" });
  const closed = await repo.openPull({ "b.txt": "b\n" });
  await pull.reportStatus("build", "pending");
  await guard.land(pull);
  await guard.sweep();
  sandbox.webhooks.paused = true;
  await pull.reportStatus("build", "success");
  await closed.update({ state: "closed" });

  await guard.sweep();

  expect(await repo.landed()).toEqual([1]);
  expect((await guard.card(closed)).state).toBe("closed");
});

test("a sweep reads no pull request that has not changed", async ({ repo, guard, sandbox }) => {
  await repo.openPull({ "a.txt": "a\n" });
  await guard.settle();
  await guard.sweep();
  const mark = sandbox.requests.length;

  await guard.sweep();

  expect(sandbox.requests.slice(mark).filter(({ path }) => /\/(pulls|issues)\/\d/.test(path))).toEqual([]);
});

test("picks up pull requests that were open before installation, and leaves when uninstalled", async ({
  guard,
  sandbox,
  folder,
}) => {
  await mkdir(join(folder, "old"));
  const old = await Repo.create(sandbox, join(folder, "old"), { a: "a\n" }, { name: "acme/old", installed: false });
  const [labelled, plain] = [await old.openPull({ b: "b\n" }), await old.openPull({ c: "c\n" })];
  await labelled.label("guard:ready");

  sandbox.install(old.name);
  await guard.settle();
  expect(await old.landed()).toEqual([1]);
  expect((await plain.check()).conclusion).toBe("success");

  sandbox.uninstall(old.name);
  await guard.settle();
  await plain.label("guard:ready");
  await guard.sweep();
  expect(await old.landed()).toEqual([1]);
  expect(guard.errors()).toEqual([]);
});

test.for(["label", "comment"])(
  "a recovered %s is not honoured for a fork's later head",
  async (way, { repo, guard, sandbox }) => {
    const outsider = await repo.addPerson("outsider", "pull");
    const pull = await repo.openPull({ "a.txt": "a\n" }, { by: outsider, fork: true });
    await guard.settle();
    sandbox.webhooks.paused = true;
    await (way === "label" ? pull.label("guard:ready") : pull.say("/guard land"));
    await pull.push({ "unreviewed.txt": "b\n" }, outsider);

    await guard.sweep();
    passTime(60);
    await guard.sweep();

    expect(await repo.landed()).toEqual([]);
    expect(await pull.labels()).toEqual([]);
    expect(await pull.comment()).toContain("The request to land was withdrawn");
  },
);

test("nor for an earlier head that a forced push brought back", async ({ repo, guard, sandbox }) => {
  const outsider = await repo.addPerson("outsider", "pull");
  const pull = await repo.openPull({ "unwanted.txt": "a\n" }, { by: outsider, fork: true });
  const unwanted = pull.head;
  await guard.settle();
  sandbox.webhooks.paused = true;
  await pull.push({ "unwanted.txt": null, "wanted.txt": "b\n" }, outsider);
  passTime(5);
  await pull.say("/guard land");
  await repo.tree.git("reset", "--hard", unwanted);
  await pull.publish(outsider);

  await guard.sweep();

  expect(await repo.landed()).toEqual([]);
  expect(await pull.comment()).toContain("could not be established which commit");
});

test("nor for a target that was chosen after it", async ({ repo, guard, sandbox }) => {
  await repo.pushToMain({ [SETTINGS]: "targets: [main, docs]\n" });
  await repo.pushRef("main:refs/heads/docs");
  sandbox.webhooks.paused = true;
  const pull = await repo.openPull({ "a.txt": "a\n" }, { target: "docs" });
  await pull.say("/guard land");
  passTime(5);
  await pull.update({ base: "main" });

  await guard.sweep();

  expect([await repo.landed(), await repo.landed("docs")]).toEqual([[], []]);
});

test("nor when it was edited into a writer's comment", async ({ repo, guard }) => {
  const pull = await repo.openPull({ "a.txt": "a\n" });
  const comment_id = await pull.say("Looks odd.");
  await guard.settle();

  await repo.as().issues.updateComment({ ...repo.address, comment_id, body: "/guard land" });
  await guard.sweep();

  expect(await repo.landed()).toEqual([]);
});

test.for([1, 2, 3])(
  "repeated and shuffled events leave each card true (seed %i)",
  async (seed, { repo, guard, sandbox }) => {
    sandbox.webhooks.paused = true;
    const mark = sandbox.webhooks.deliveries.length;
    const pulls = [];
    for (const name of ["asked", "cancelled", "unlabelled", "closed", "asked-again"]) {
      pulls.push(await repo.openPull({ [name]: "text\n" }));
    }
    for (const pull of pulls) await pull.label("guard:ready");
    await pulls[0].push({ more: "text\n" });
    await pulls[1].say("/guard cancel");
    await pulls[2].unlabel("guard:ready");
    await pulls[3].update({ state: "closed" });
    await pulls[4].say("/guard cancel");
    await pulls[4].say("/guard land");
    const once = sandbox.webhooks.deliveries.slice(mark);
    const twice = [...once, ...once];
    const [shuffled] = fc.sample(fc.shuffledSubarray(twice, { minLength: twice.length }), { seed, numRuns: 1 });

    sandbox.webhooks.paused = false;
    for (const delivery of shuffled) {
      expect(await sandbox.webhooks.send(delivery)).toBe(200);
      if (seed > 1) await guard.settle();
    }
    await guard.settle();

    const states = await Promise.all(pulls.map(async (pull) => (await guard.card(pull))?.state));
    expect(states).toEqual(["done", "working", "working", undefined, "done"]);
    expect(await repo.files()).toEqual(["asked", "asked-again", "more", "notes.txt"]);
    // Events that do not wait for the Guard may put a landing off.
    expect(guard.errors().filter((error) => seed > 1 || error !== KEPT_CHANGING)).toEqual([]);
  },
);

test("a card with unread news is not pushed, and lands by itself once the news stops", async ({
  repo,
  guard,
  sandbox,
}) => {
  const pull = await repo.openPull({ "a.txt": "a\n" });
  const opened = sandbox.webhooks.deliveries.findLast(({ event }) => event === "pull_request");
  sandbox.interceptAll(guards.request("GET", /\/pulls\/1$/), async (proceed) => {
    const { stage } = await guard.card(pull);
    if (stage === "built" && guard.errors().length === 0) await sandbox.webhooks.send(opened);
    return proceed();
  });

  await guard.land(pull);

  expect(guard.errors()).toEqual([KEPT_CHANGING]);
  expect(await repo.landed()).toEqual([1]);
  expect(await guard.card(pull)).toMatchObject({ state: "done", fault: null });
});

test("a deleted branch closes its card", async ({ repo, guard }) => {
  const pull = await repo.openPull({ "a.txt": "a\n" });
  await pull.reportStatus("build", "pending");
  await guard.land(pull);

  await repo.pushRef(`:refs/heads/${pull.branch}`);
  await pull.reportStatus("build", "success");
  await guard.settle();

  expect((await guard.card(pull)).state).toBe("closed");
  expect(await repo.landed()).toEqual([]);
  expect(guard.errors()).toEqual([]);
});

test("a deleted fork leaves its card as GitHub shows it", async ({ repo, guard, sandbox }) => {
  const pull = await repo.openPull({ "a.txt": "a\n" }, { by: await repo.addPerson("outsider", "pull"), fork: true });
  await guard.settle();

  await sandbox.deleteRepository(pull.source);
  await guard.sweep();

  expect(await pull.read()).toMatchObject({ state: "closed", head: { repo: null } });
  expect((await guard.card(pull)).state).toBe("closed");
  expect(guard.errors()).toEqual([]);
});

test("a pull request that someone merged is done, and is not labelled as the Guard's", async ({
  repo,
  guard,
  sandbox,
}) => {
  const pull = await repo.openPull({ "a.txt": "a\n" });
  await guard.settle();

  sandbox.webhooks.paused = true;
  const commit = await pull.pressMergeButton("merge");
  await repo.pushToMain({ "b.txt": "b\n" });
  sandbox.webhooks.paused = false;
  for (const delivery of sandbox.webhooks.deliveries.filter(({ status }) => status === undefined))
    await sandbox.webhooks.send(delivery);
  await guard.settle();

  expect(await guard.card(pull)).toMatchObject({ state: "done", landing: { commit, byGuard: false } });
  expect(await pull.labels()).toEqual([]);
});

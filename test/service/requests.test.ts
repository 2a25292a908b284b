import { describe, expect } from "vitest";
import { passTime } from "../support/clock.js";
import { SETTINGS, test } from "../support/story.js";

const WAYS = {
  label: (pull, by) => pull.label("guard:ready", by),
  comment: (pull, by) => pull.say("/guard land", by),
  button: (pull, by) => pull.press("land", by),
};

describe.for(Object.keys(WAYS))("asked by %s", (way) => {
  test("refuses someone who may only triage, and says why", async ({ repo, guard }) => {
    const pull = await repo.openPull({ "a.txt": "a\n" });
    await guard.settle();

    await WAYS[way](pull, await repo.addPerson("triager", "triage"));
    await guard.settle();
    await guard.sweep();

    expect(await repo.landed()).toEqual([]);
    expect(await pull.labels()).toEqual([]);
    expect(await pull.comment()).toBe(
      "Nothing was done: `triager` may not land here. That takes write access to the repository.",
    );
  });

  test("is withdrawn by /guard cancel, and lands once a writer asks again", async ({ repo, guard }) => {
    const pull = await repo.openPull({ "a.txt": "a\n" });
    await pull.label("guard:hold");
    await guard.settle();
    await WAYS[way](pull);
    await guard.settle();

    await pull.say("/guard cancel");
    await pull.unlabel("guard:hold");
    await guard.settle();
    await guard.sweep();
    expect(await repo.landed()).toEqual([]);
    expect(await pull.labels()).toEqual([]);

    await WAYS[way](pull, await repo.addPerson("writer", "push"));
    await guard.settle();
    expect(await repo.landed()).toEqual([1]);
  });
});

test("a bot may ask only once it is listed, and a branch's own settings cannot list it", async ({
  repo,
  guard,
  sandbox,
}) => {
  const bot = sandbox.createAccount("agent[bot]", { type: "Bot" });
  const listing = { [SETTINGS]: "agents:\n  accounts:\n    - Agent[bot]\n" };
  const pull = await repo.openPull({ ...listing, "a.txt": "a\n" }, { by: bot });
  await pull.label("guard:ready", bot);
  await guard.settle();
  expect(await repo.landed()).toEqual([]);
  expect(await pull.comment()).toContain("once it is listed under `agents.accounts`");

  await repo.pushToMain(listing);
  await pull.label("guard:ready", bot);
  await guard.settle();

  expect(await repo.landed()).toEqual([1]);
});

test("a hold keeps the request, and lands when it is lifted", async ({ repo, guard }) => {
  const pull = await repo.openPull({ "a.txt": "a\n" });
  await pull.label("guard:hold");
  await guard.land(pull);
  expect(await pull.check()).toMatchObject({
    conclusion: "success",
    title: "Clear, waiting until guard:hold is removed",
  });
  expect(await repo.landed()).toEqual([]);

  await pull.unlabel("guard:hold");
  await guard.settle();

  expect(await repo.landed()).toEqual([1]);
});

test("removing the label withdraws the request", async ({ repo, guard }) => {
  const pull = await repo.openPull({ "a.txt": "a\n" });
  await pull.label("guard:hold");
  await guard.land(pull);

  await pull.unlabel("guard:ready");
  await pull.unlabel("guard:hold");
  await guard.sweep();

  expect(await repo.landed()).toEqual([]);
  expect((await pull.check()).title).toBe("Clear, waiting for a request to land");
});

test("a draft waits until it is ready for review", async ({ repo, guard }) => {
  const pull = await repo.openPull({ "a.txt": "a\n" }, { draft: true });
  await guard.land(pull);
  expect(await repo.landed()).toEqual([]);
  expect(await pull.comment()).toBe("A draft never lands. Mark it as ready for review.");

  await pull.setDraft(false);
  await guard.settle();

  expect(await repo.landed()).toEqual([1]);
});

describe("a standing request", () => {
  test("covers a writer's later push, even when that push's webhook is lost", async ({ repo, guard, sandbox }) => {
    const writer = await repo.addPerson("writer", "push");
    const pull = await repo.openPull({ "a.txt": "a\n" });
    await pull.label("guard:hold");
    await guard.land(pull);
    sandbox.webhooks.paused = true;
    await pull.push({ "b.txt": "b\n" }, writer);
    sandbox.webhooks.paused = false;

    await pull.unlabel("guard:hold");
    await guard.settle();

    expect(await repo.files()).toContain("b.txt");
  });

  test("ends with an unlisted bot's push, even when a writer pushes on top", async ({ repo, guard, sandbox }) => {
    const pull = await repo.openPull({ "a.txt": "a\n" });
    await pull.label("guard:hold");
    await guard.land(pull);
    sandbox.webhooks.paused = true;
    await pull.push({ "b.txt": "b\n" }, sandbox.createAccount("stray[bot]", { type: "Bot" }));
    sandbox.webhooks.paused = false;

    await pull.push({ "c.txt": "c\n" });
    await pull.unlabel("guard:hold");
    await guard.settle();
    await guard.sweep();

    expect(await repo.landed()).toEqual([]);
    expect(await pull.labels()).toEqual([]);
    expect(await pull.comment()).toMatchInlineSnapshot(
      `"The request to land was withdrawn: \`stray[bot]\` has pushed since, and may not ask to land. To land it as it is now, add the \`guard:ready\` label or comment \`/guard land\`."`,
    );
  });

  test("ends with a push by a fork's author, and a new one lands the fork", async ({ repo, guard }) => {
    const outsider = await repo.addPerson("outsider", "pull");
    const pull = await repo.openPull({ "a.txt": "a\n" }, { by: outsider, fork: true });
    await pull.label("guard:hold");
    await guard.land(pull);

    await pull.push({ "b.txt": "b\n" }, outsider);
    await pull.unlabel("guard:hold");
    await guard.settle();
    expect(await repo.landed()).toEqual([]);
    expect(await pull.comment()).toContain("`outsider` has pushed since");

    await pull.say("/guard land");
    await guard.settle();
    expect(await repo.landed()).toEqual([1]);
  });

  test("waits a minute to learn who pushed, and then ends", async ({ repo, guard, sandbox }) => {
    const outsider = await repo.addPerson("outsider", "pull");
    const pull = await repo.openPull({ "a.txt": "a\n" }, { by: outsider, fork: true });
    await pull.label("guard:hold");
    await guard.land(pull);
    sandbox.webhooks.paused = true;
    await pull.push({ "b.txt": "b\n" }, outsider);
    await pull.unlabel("guard:hold");

    await guard.sweep();
    expect((await pull.check()).title).toBe("Clear, waiting to learn who pushed this commit");
    passTime(60);
    await guard.sweep();

    expect(await repo.landed()).toEqual([]);
    expect(await pull.comment()).toContain("who pushed could not be established");
    expect(await pull.labels()).toEqual([]);
  });

  test.for(["release", "unguarded"])("ends with a retarget to %s", async (target, { repo, guard }) => {
    await repo.pushToMain({ [SETTINGS]: "targets: [main, release]\n" });
    await repo.pushRef(`main:refs/heads/${target}`);
    const pull = await repo.openPull({ "a.txt": "a\n" });
    await pull.label("guard:hold");
    await guard.land(pull);

    await pull.update({ base: target });
    await pull.unlabel("guard:hold");
    await guard.settle();
    await guard.sweep();

    expect([await repo.landed(), await repo.landed(target)]).toEqual([[], []]);
    expect(await pull.labels()).toEqual([]);
    expect(await pull.comment()).toContain(`withdrawn: the pull request now aims at \`${target}\``);
  });

  test("ends when the pull request is closed, so that reopening lands nothing", async ({ repo, guard }) => {
    const pull = await repo.openPull({ "a.txt": "a\n" });
    await pull.label("guard:hold");
    await guard.land(pull);
    await pull.update({ state: "closed" });
    await guard.settle();
    expect((await guard.card(pull)).state).toBe("closed");

    await pull.unlabel("guard:hold");
    await pull.update({ state: "open" });
    await guard.settle();
    await guard.sweep();

    expect((await guard.card(pull)).state).toBe("working");
    expect(await repo.landed()).toEqual([]);
  });
});

describe("with the events in between lost", () => {
  async function waitingForCi({ repo, guard, sandbox }, ask) {
    const pull = await repo.openPull({ "a.txt": "a\n" });
    await pull.reportStatus("build", "pending");
    await ask(pull);
    await guard.settle();
    sandbox.webhooks.paused = true;
    return pull;
  }

  test("a label that was removed is not revived by someone who may not ask", async ({ repo, guard, sandbox }) => {
    const pull = await waitingForCi({ repo, guard, sandbox }, WAYS.label);
    await pull.unlabel("guard:ready");
    await pull.label("guard:ready", await repo.addPerson("triager", "triage"));
    await pull.reportStatus("build", "success");

    await guard.sweep();

    expect(await repo.landed()).toEqual([]);
    expect(await pull.comment()).toContain("`triager` may not land here");
  });

  test("closing and reopening still withdraws a request", async ({ repo, guard, sandbox }) => {
    const pull = await waitingForCi({ repo, guard, sandbox }, WAYS.comment);
    await pull.update({ state: "closed" });
    await pull.update({ state: "open" });
    await pull.reportStatus("build", "success");

    await guard.sweep();

    expect(await repo.landed()).toEqual([]);
    expect(await pull.comment()).toContain("reopened or retargeted since");
  });

  test("a button's event that arrives after the cancel that followed it lands nothing", async ({
    repo,
    guard,
    sandbox,
  }) => {
    const pull = await waitingForCi({ repo, guard, sandbox }, () => {});
    await pull.press("land");
    const press = sandbox.webhooks.deliveries.at(-1);
    await pull.reportStatus("build", "success");
    await pull.say("/guard cancel");
    await guard.sweep();

    await sandbox.webhooks.send(press);
    await guard.settle();

    expect(await repo.landed()).toEqual([]);
    expect(await pull.comment()).toContain("withdrawn");
  });
});

test("answers help and a mistyped command in its one comment", async ({ repo, guard }) => {
  const pull = await repo.openPull({ "a.txt": "a\n" });
  await pull.say("/guard help", await repo.addPerson("reader", "pull"));
  await guard.settle();
  expect(await pull.comment()).toContain("`/guard cancel`");

  await pull.say("/guard lnad");
  await guard.settle();

  expect(await pull.comment()).toMatchInlineSnapshot(`
    "Nothing was done: \`/guard lnad\` is not a command. Write one as this table has it.

    | Comment or label | What it does |
    |---|---|
    | \`/guard land\` or \`guard:ready\` | Land this pull request once it is clear and its checks pass |
    | \`/guard cancel\` | Withdraw that request |
    | \`guard:hold\` | Keep the request, but land nothing until the label is removed |
    | \`guard:priority\` | Land it ahead of those that were asked for earlier |
    | \`/guard retry\` | Judge it again, and try a refused push again |
    | \`/guard update\` | Add the Guard's merge of the target to this branch |
    | \`/guard accept <finding id> <reason>\` | Let it land in spite of one finding |
    | \`/guard pause <reason>\`, \`/guard resume\` | Stop all landing in this repository, and start it again |
    | \`/guard help\` | Show this table |"
  `);
  expect(await repo.landed()).toEqual([]);
});

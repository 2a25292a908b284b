import { expect } from "vitest";
import { SETTINGS, test } from "../support/story.js";

test("a child waits for its parent, and lands after it", async ({ repo, guard }) => {
  const parent = await repo.openPull({ "a.txt": "a\n" });
  const child = await repo.openPull({ "b.txt": "b\n" }, { from: parent.branch });
  await guard.land(child);
  expect(await repo.landed()).toEqual([]);
  expect((await child.check()).title).toBe("Clear, waiting for #1 to land");
  expect(await child.comment()).toMatchInlineSnapshot(
    `"This branch holds unlanded commits of #1. Land that work first, or take its commits out of this branch."`,
  );

  await guard.land(parent);

  expect(await repo.landed()).toEqual([1, 2]);
  expect(await repo.tips()).toHaveLength(2);
});

test("the parent is the one that was built on, whichever was opened first", async ({ repo, guard }) => {
  await repo.tree.startBranch("base");
  await repo.tree.commit({ "a.txt": "a\n" });
  const child = await repo.openPull({ "b.txt": "b\n" }, { from: "base" });
  const parent = await repo.propose("base");

  await guard.landTogether(child, parent);

  expect(await repo.landed()).toEqual([2, 1]);
});

test("a child of an earlier head of its parent waits too, and does not hold the parent up", async ({ repo, guard }) => {
  const parent = await repo.openPull({ "a.txt": "a\n" });
  const child = await repo.openPull({ "b.txt": "b\n" }, { from: parent.branch });
  await parent.push({ "c.txt": "c\n" });
  await guard.land(child);
  expect(await repo.landed()).toEqual([]);

  await child.label("guard:hold");
  await guard.land(parent);

  expect(await repo.landed()).toEqual([1]);
});

test("a parent that the Guard has not heard of does not ride in", async ({ repo, guard, sandbox }) => {
  sandbox.webhooks.paused = true;
  const parent = await repo.openPull({ "a.txt": "a\n" }, { draft: true });
  sandbox.webhooks.paused = false;
  const child = await repo.openPull({ "b.txt": "b\n" }, { from: parent.branch });

  await guard.land(child);

  expect(await repo.landed()).toEqual([]);
});

test("a parent that is blocked in the chain does not ride in with a child that would be clear", async ({
  repo,
  guard,
}) => {
  const rival = await repo.openPull({ "notes.txt": ["line 5.", "theirs"] });
  const parent = await repo.openPull({ "notes.txt": ["line 5.", "ours"], "a.txt": "a\n" });
  const child = await repo.openPull({ "notes.txt": ["ours", "line 5."] }, { from: parent.branch });

  await guard.landTogether(rival, parent, child);

  expect(await repo.landed()).toEqual([1]);
  expect((await child.check()).title).toBe("Clear, waiting for #2 to land");
});

test.for([{ state: "closed" }, { base: "elsewhere" }])(
  "a parent that leaves (%o) withdraws the child's request, which a person may make again",
  async (change, { repo, guard }) => {
    await repo.pushRef("main:refs/heads/elsewhere");
    const parent = await repo.openPull({ "a.txt": "a\n" });
    const child = await repo.openPull({ "b.txt": "b\n" }, { from: parent.branch });
    await guard.land(child);

    await parent.update(change);
    await guard.settle();
    await guard.sweep();
    expect(await repo.landed()).toEqual([]);
    expect(await child.labels()).toEqual([]);
    expect(await child.comment()).toContain(
      "#1 was closed or retargeted without landing, and this branch holds its commits",
    );

    await guard.land(child);
    expect(await repo.landed()).toEqual([2]);
  },
);

test("two cards that merged each other land together or not at all", async ({ repo, guard }) => {
  const first = await repo.openPull({ "a.txt": "a\n" });
  const second = await repo.openPull({ "b.txt": "b\n" });
  await guard.settle();
  for (const [pull, other] of [
    [first, second.head],
    [second, first.head],
  ] as const) {
    await repo.tree.switchTo(pull.branch);
    await repo.tree.git("merge", "--no-edit", other);
    await pull.publish();
  }
  await guard.land(first);
  expect(await repo.landed()).toEqual([]);

  await first.push({ "both.txt": "first\n" });
  await second.push({ "both.txt": "second\n" });
  await guard.land(second);
  expect((await second.check()).summary).toContain("together they are blocked");

  await second.push({ "both.txt": null });
  await guard.settle();
  expect(await repo.landed()).toEqual([1, 2]);
});

test("children of a parent that someone squashed land on their own, keeping their deletions", async ({
  repo,
  guard,
}) => {
  const parent = await repo.openPull({ "a.txt": "a\n", "scaffold.txt": "temporary\n" });
  const sibling = await repo.openPull({ "b.txt": "b\n" }, { from: parent.branch });
  const child = await repo.openPull({ "a.txt": "a, improved\n", "scaffold.txt": null }, { from: parent.branch });
  await guard.settle();
  const squash = await parent.pressMergeButton("squash");
  await guard.settle();
  expect(await guard.card(parent)).toMatchObject({ state: "done", landing: { commit: squash, byGuard: false } });

  await guard.land(child);

  expect(await repo.files()).toEqual(["a.txt", "notes.txt"]);
  expect(await repo.file("a.txt")).toBe("a, improved");
  expect(await sibling.isMerged()).toBe(false);
});

test("a parent that fast-forwards onto its draft child does not carry it in", async ({ repo, guard }) => {
  const parent = await repo.openPull({ "a.txt": "a\n" });
  const draft = await repo.openPull({ "b.txt": "b\n" }, { from: parent.branch, draft: true });
  await guard.settle();
  await repo.tree.startBranch(parent.branch, draft.head);
  await parent.publish();

  await guard.land(parent);

  expect(await repo.landed()).toEqual([]);
  expect((await parent.check()).title).toBe("Clear, waiting for #2 to land");
});

async function nativeStack(repo) {
  const parent = await repo.openPull({ "a.txt": "a\n" });
  const child = await repo.openPull({ "b.txt": "b\n" }, { from: parent.branch, target: parent.branch });
  const { data } = await repo.as().request(`POST /repos/${repo.name}/stacks`, { pull_requests: [1, 2] });
  return { parent, child, unstack: () => repo.as().request(`POST /repos/${repo.name}/stacks/${data.number}/unstack`) };
}

test("a child that GitHub keeps in a stack of its own is told so, and lands once it is out", async ({
  repo,
  guard,
}) => {
  const { parent, child, unstack } = await nativeStack(repo);
  await guard.land(child, parent);
  expect([await repo.landed(), (await child.check()).title]).toEqual([
    [1],
    "Blocked: #1 has landed, and is still its base",
  ]);
  expect(await child.comment()).toContain("Unstack it, change the base to `main`, and ask to land it again.");

  await unstack();
  await child.update({ base: "main" });
  await guard.settle();
  await guard.land(child);

  expect(await repo.landed()).toEqual([1, 2]);
});

test("GitHub is not asked to merge one of its own stacks", async ({ repo, guard, sandbox }) => {
  await repo.pushToMain({ [SETTINGS]: "land_via: api\n" });
  const { parent, child, unstack } = await nativeStack(repo);
  await guard.land(child, parent);
  expect(await parent.comment()).toContain("Unstack these pull requests");
  expect(sandbox.requests.filter(({ status }) => status === 422)).toEqual([]);

  await unstack();
  await parent.say("/guard retry");
  await guard.settle();

  expect(await repo.landed()).toEqual([1, 2]);
});

test("what aims at a branch with a lasting name is no stack, even where no rule protects it", async ({
  repo,
  guard,
}) => {
  const release = await repo.openPull({ "a.txt": "a\n" }, { branch: "develop" });
  const feature = await repo.openPull({ "b.txt": "b\n" }, { from: "develop", target: "develop" });

  await guard.land(feature, release);

  expect([await repo.landed(), (await feature.read()).base.ref]).toEqual([[1], "develop"]);
});

import { expect, test } from "vitest";
import { Machine } from "./fixture.js";

test("a branch that was rebased before the Guard ever saw it lands only once its fault is mended", async () => {
  const machine = await Machine.create();
  const task = await machine.worktree("task", { "migrations/2_tags.sql": "-- tags\n" });
  const tip = await machine.pushElsewhere({ "migrations/2_carts.sql": "-- carts\n" });
  await task.shell("git fetch origin && git rebase origin/main");

  expect(JSON.stringify(await machine.land("task"))).toContain("migration-collision");
  expect(await machine.tip()).toBe(tip);

  await task.shell("git mv migrations/2_tags.sql migrations/3_tags.sql && git commit -m Renumber");
  await machine.land("task");
  expect(await machine.landedFiles()).toContain("migrations/3_tags.sql");
});

test("a fault that came in with another branch's merge of the target does not land", async () => {
  const machine = await Machine.create();
  const shared = await machine.worktree("shared", { "b.txt": "b\n" });
  const task = await machine.worktree("task", { "migrations/2_tags.sql": "-- tags\n" }, "shared");
  const tip = await machine.pushElsewhere({ "migrations/2_carts.sql": "-- carts\n" });
  await shared.shell("git fetch origin && git merge --no-edit origin/main");
  await task.git("merge", "--no-edit", "shared");
  await machine.primary.git("worktree", "remove", shared.path);

  expect(JSON.stringify(await machine.land("task"))).toContain("migration-collision");
  expect(await machine.tip()).toBe(tip);
});

test.each(["merge --squash origin/main && git commit -m Update", "cherry-pick origin/main"])(
  "a fault that came in by `git %s` does not land",
  async (update) => {
    const machine = await Machine.create();
    const task = await machine.worktree("task", { "migrations/2_tags.sql": "-- tags\n" });
    await machine.pushElsewhere({ "migrations/2_carts.sql": "-- carts\n" });
    await task.shell(`git fetch origin && git ${update}`);

    expect(JSON.stringify(await machine.land("task"))).toContain("migration-collision");

    await task.shell("git mv migrations/2_tags.sql migrations/3_tags.sql && git commit -m Renumber");
    expect((await machine.land("task")).state).toBe("done");
  },
);

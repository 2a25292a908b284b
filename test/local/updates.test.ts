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

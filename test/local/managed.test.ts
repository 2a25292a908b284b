import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { landLocally } from "../../src/local/land.js";
import { run } from "../support/cli.js";
import { Machine } from "./fixture.js";

test("a managed worktree must be clean, lands on the branch that it began from, and is then removed", async () => {
  const machine = await Machine.create();
  await machine.inRemote("branch", "release", "main");
  const tree = await machine.managed("task", "release");
  await tree.write({ "forgotten.txt": "f\n" });
  const guard = await machine.open({ branch: "task" });
  expect(await landLocally(guard, "task")).toMatchObject({
    commit: null,
    reason: expect.stringContaining("forgotten"),
  });
  await tree.commit({});

  const reply = await landLocally(guard, "task");

  expect(reply).toMatchObject({ commit: await machine.inRemote("rev-parse", "release"), worktree: { removed: true } });
  expect([existsSync(tree.path), await machine.landedFiles()]).toEqual([false, ["a.txt"]]);
  expect(await landLocally(await machine.open({ branch: "task" }), "task")).toEqual(reply);
});

test("a locked worktree stays though its card is done, and once it goes its ignored file is kept", async () => {
  const machine = await Machine.create({ ".gitignore": ".env\n" });
  const tree = await machine.managed("task");
  await tree.commit({ "b.txt": "b\n" });
  await tree.write({ ".env": "SECRET=1\n" });
  await tree.git("worktree", "lock", ".");

  const { commit, worktree } = await machine.land("task");

  expect(commit).toBe(await machine.tip());
  expect(worktree).toMatchObject({ removed: false, reason: expect.stringContaining("locked") });
  await tree.write({ "a.txt": "more to come\n" });
  expect(await machine.land("task")).toMatchObject({ state: "done", commit, worktree: { removed: false } });

  await tree.shell("git restore . && git worktree unlock .");
  const { stdout } = await run(["land", "task"], { cwd: machine.primary.path });
  expect(stdout).toMatch(/Removed the worktree.*Kept 9 bytes.*`\.env`.*task\.kept-.*rm -rf/s);
});

test("a branch with no commits of its own is not done, and keeps its worktree; one that was merged by hand is", async () => {
  const machine = await Machine.create();
  const tree = await machine.managed("task");
  await machine.pushElsewhere({ "c.txt": "c\n" });

  expect(await machine.land("task")).toMatchObject({ state: "blocked", reason: expect.stringContaining("no commits") });
  expect(existsSync(tree.path)).toBe(true);

  await tree.git("pull", "--quiet", "origin", "main");
  expect((await machine.land("task")).reason).toContain("no commits");
  const commit = await tree.commit({ "b.txt": "b\n" });
  await tree.git("push", "--quiet", "origin", "HEAD:main");
  expect(await machine.land("task")).toMatchObject({ state: "done", commit, worktree: { removed: true } });
});

test("the command's own processes do not hold the folder that it was started in", async () => {
  const machine = await Machine.create();
  const tree = await machine.managed("task");
  await tree.commit({ "b.txt": "b\n" });

  const { stdout } = await run(["land", "task"], { cwd: tree.path });

  expect(stdout).toMatch(/^Done.*Removed the worktree/s);
  expect(existsSync(tree.path)).toBe(false);
});

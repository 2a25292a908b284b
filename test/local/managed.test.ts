import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { landLocally } from "../../src/local/land.js";
import { isRefusal } from "../../src/model/worktree/manifest.js";
import { createWorktree } from "../../src/worktrees/create.js";
import { WorkTree } from "../support/work-tree.js";
import { Machine } from "./fixture.js";

async function managedWorktree(machine: Machine, base?: string) {
  const manifest = await createWorktree((await machine.guard()).workspace, { branch: "task", base });
  if (isRefusal(manifest)) throw new Error(manifest.message);
  const tree = new WorkTree(manifest.path);
  await tree.commit({ "b.txt": "b\n" });
  return tree;
}

test("a managed worktree must be clean, lands on the branch that it began from, and is then removed", async () => {
  const machine = await Machine.create();
  await machine.inRemote("branch", "release", "main");
  const tree = await managedWorktree(machine, "release");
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

test("a worktree with an ignored file stays, and its card is done all the same", async () => {
  const machine = await Machine.create({ ".gitignore": ".env\n" });
  const tree = await managedWorktree(machine);
  await tree.write({ ".env": "SECRET=1\n" });

  const { commit, worktree } = await machine.land("task");

  expect(commit).toBe(await machine.tip());
  expect(worktree).toMatchObject({ removed: false, reason: expect.stringContaining(".env") });
  await tree.write({ "a.txt": "more to come\n" });
  expect(await machine.land("task")).toMatchObject({ state: "done", commit, worktree: { removed: false } });
});

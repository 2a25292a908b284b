import { expect, test } from "vitest";
import { syncCards } from "../../src/local/sync.js";
import { Machine } from "./fixture.js";

const heldBy = (branch: string) => ({ state: "blocked", reason: expect.stringContaining(`commits of \`${branch}\``) });

test("a branch does not ride in another worktree's commits, however it came by them", async () => {
  const machine = await Machine.create();
  const early = await machine.worktree("a-merged", { "merged.txt": "m\n" });
  const rebased = await machine.worktree("a-rebased", { "rebased.txt": "r\n" });
  const parent = await machine.worktree("parent", { "parent.txt": "1\n" });
  const stacked = await machine.worktree("a-stacked", undefined, "parent");
  await syncCards(await machine.guard());
  await stacked.commit({ "stacked.txt": "s\n" });
  await early.git("merge", "--no-edit", "parent");
  await rebased.git("rebase", "parent");
  await parent.commit({ "parent.txt": "2\n" });

  for (const branch of ["a-stacked", "a-merged", "a-rebased"]) {
    expect(await machine.land(branch)).toMatchObject(heldBy("parent"));
  }
  expect((await machine.land("parent")).state).toBe("done");
  expect(await machine.landedFiles()).toEqual(["a.txt", "parent.txt"]);
  expect((await machine.land("a-stacked")).state).toBe("done");
});

test("a worktree that was only created at a branch's commit is no parent of it", async () => {
  const machine = await Machine.create();
  const tree = await machine.worktree("task", { "b.txt": "1\n" });
  await machine.worktree("a-earlier", undefined, "task");
  await tree.commit({ "b.txt": "2\n" });
  await machine.worktree("a-same", undefined, await tree.git("rev-parse", "HEAD"));
  await syncCards(await machine.guard());

  expect(await machine.land("a-same")).toMatchObject(heldBy("task"));
  expect((await machine.land("task")).state).toBe("done");
  expect(await machine.land("a-same")).toMatchObject({ state: "done", reason: expect.stringContaining("nothing") });
});

test("work that came from a branch's copy on the remote is that branch's own", async () => {
  const machine = await Machine.create();
  const source = await machine.worktree("source", { "b.txt": "b\n" });
  await source.git("push", "--quiet", "origin", "HEAD:refs/heads/fetched");
  await machine.primary.git("worktree", "remove", source.path);
  await machine.worktree("fetched", undefined, "origin/fetched");
  await machine.worktree("child", { "c.txt": "c\n" }, "fetched");

  expect(await machine.land("child")).toMatchObject(heldBy("fetched"));
});

test("the unpushed commits of a checked-out target do not ride in", async () => {
  const machine = await Machine.create();
  await machine.primary.commit({ "private.txt": "p\n" });
  await machine.worktree("task", { "b.txt": "b\n" });

  expect((await machine.land("task")).reason).toContain("your local `main`");

  await machine.primary.git("push", "--quiet", "origin", "main");
  expect((await machine.land("task")).state).toBe("done");
});

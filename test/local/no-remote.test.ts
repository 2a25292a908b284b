import { existsSync } from "node:fs";
import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Machine, writeScript } from "./fixture.js";

test("fast-forwards a clean checked-out target, and runs none of the repository's hooks", async () => {
  const machine = await Machine.withoutRemote();
  const { primary } = machine;
  await machine.worktree("task", { "b.txt": "b\n" });
  const before = await primary.commit({ "c.txt": "c\n" });
  await primary.write({ "notes.txt": "untracked\n" });
  const mark = join(machine.root, "hook-ran");
  for (const hook of ["pre-push", "pre-receive", "push-to-checkout", "reference-transaction", "post-index-change"]) {
    await writeScript(join(primary.path, ".git/hooks", hook), `touch '${mark}'`);
  }

  const { commit } = await machine.land("task");

  expect(existsSync(mark)).toBe(false);
  expect(await primary.git("rev-parse", "HEAD", "HEAD^")).toBe(`${commit}\n${before}`);
  expect(await readFile(join(primary.path, "b.txt"), "utf8")).toBe("b\n");
  expect(await primary.git("status", "--porcelain")).toBe("?? notes.txt");
});

test("refuses while the target has changes or a file in the way, and touches nothing", async () => {
  const machine = await Machine.withoutRemote();
  const { primary } = machine;
  await machine.worktree("task", { "b.txt": "b\n" });
  await primary.write({ "a.txt": "not committed\n" });
  const dirty = await machine.snapshot();

  expect(await machine.land("task")).toMatchObject({
    state: "blocked",
    reason: expect.stringContaining("uncommitted"),
  });
  expect(await machine.snapshot()).toEqual(dirty);

  await primary.git("restore", "a.txt");
  await primary.write({ "b.txt": "mine\n" });
  expect((await machine.land("task")).reason).toMatch(/b\.txt.*in the way/s);
  expect(await readFile(join(primary.path, "b.txt"), "utf8")).toBe("mine\n");

  await rm(join(primary.path, "b.txt"));
  expect((await machine.land("task")).state).toBe("done");
});

test("leaves a dirty checkout of another branch alone, and a target that is being rebased", async () => {
  const machine = await Machine.withoutRemote();
  const { primary } = machine;
  await machine.worktree("task", { "b.txt": "b\n" });
  await primary.commit({ "c.txt": "c\n" });
  await primary.shell("git rebase --exec false HEAD^ || true");
  expect((await machine.land("task")).reason).toContain("Finish any rebase");
  await primary.git("rebase", "--abort");

  await primary.startBranch("mine");
  await primary.write({ "a.txt": "not committed\n" });
  const before = await machine.snapshot();
  const { commit } = await machine.land("task");

  expect(await primary.git("rev-parse", "main")).toBe(commit);
  expect(await machine.snapshot()).toEqual(before);
});

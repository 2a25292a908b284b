import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { landLocally } from "../../src/local/land.js";
import { withClaim } from "../../src/worktrees/claims.js";
import { requireRecord } from "../../src/worktrees/records.js";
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

test("refuses while the target has changes or a file in the way, even an ignored one, and touches nothing", async () => {
  const machine = await Machine.withoutRemote({ ".gitignore": ".env\ncache\n" });
  const { primary } = machine;
  await machine.worktree("task", { "b.txt": "b\n", ".gitignore": "", ".env": "KEY=example\n", "cache/x/y": "" });
  await primary.write({ "a.txt": "not committed\n" });
  const dirty = await machine.snapshot();

  expect(await machine.land("task")).toMatchObject({
    state: "blocked",
    reason: expect.stringContaining("uncommitted"),
  });
  expect(await machine.snapshot()).toEqual(dirty);

  await primary.git("restore", "a.txt");
  await primary.write({ "b.txt": "mine\n", ".env": "KEY=mine\n", "cache/x": "a file\n", "cache/other": "" });
  const crowded = await machine.snapshot();
  expect((await machine.land("task")).reason).toContain("does not track: `.env`, `b.txt` and `cache/x/y`.");
  expect(await machine.snapshot()).toEqual(crowded);

  await primary.write({ "b.txt": null, ".env": null, "cache/x": null });
  await primary.git("bisect", "start");
  expect((await machine.land("task")).reason).toContain("bisect is in progress");
  await primary.git("bisect", "reset");
  expect((await machine.land("task")).state).toBe("done");
});

test("does not change the files of a worktree that someone else's run holds", async () => {
  const machine = await Machine.withoutRemote();
  const parent = await machine.managed("parent");
  await (await machine.managed("child", "parent")).commit({ "b.txt": "b\n" });
  const guard = await machine.open({ branch: "child" });
  const { id } = await requireRecord(guard.workspace, "parent");
  const land = () => landLocally(guard, "child");

  const refused = await withClaim(guard.workspace, id, { purpose: "run" }, land, expect.unreachable);

  expect(refused.reason).toContain("A run has been working");
  expect(existsSync(join(parent.path, "b.txt"))).toBe(false);
  expect((await land()).commit).toBe(await parent.git("rev-parse", "HEAD"));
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

test("a checkout that is marked bare by mistake does not have its branch moved under it", async () => {
  const machine = await Machine.withoutRemote();
  await machine.worktree("task", { "b.txt": "b\n" });
  await machine.primary.git("config", "core.bare", "true");
  const before = await machine.snapshot();

  const { reason } = await machine.land("task");
  expect(await machine.snapshot()).toEqual(before);

  await machine.primary.shell(/`(git .* core.bare false)`/.exec(reason)[1]);
  expect((await machine.land("task")).state).toBe("done");
  expect(await machine.primary.git("status", "--porcelain")).toBe("");
});

test("a file with old line endings does not make the target's checkout dirty", async () => {
  const machine = await Machine.withoutRemote({ "old.txt": "one\r\n" });
  await machine.primary.shell(`echo '* text eol=lf' > .gitattributes && git add .gitattributes && git commit -m Settle
    touch -t 200101010000 old.txt`);
  const tree = await machine.worktree("task");
  await tree.shell("echo b > b.txt && git add b.txt && git commit -m Work");

  expect((await machine.land("task")).state).toBe("done");
});

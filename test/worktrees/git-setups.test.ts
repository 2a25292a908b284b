import { chmod, utimes } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { landingRefusal } from "../../src/worktrees/landing.js";
import { rebaseWorktree } from "../../src/worktrees/rebase.js";
import { gitIsAtLeast } from "../support/git-version.js";
import { Project } from "./project.js";

const REF_FORMATS = gitIsAtLeast(2, 45) ? [["--ref-format=files"], ["--ref-format=reftable"]] : [["--quiet"]];

test.each(REF_FORMATS)("an open cherry-pick that changes no file is seen, in a clone with %s", async (flag) => {
  const project = await Project.create({ cloneFlags: [flag] });
  const task = await project.task();
  const refusal = () => landingRefusal(project.workspace, "task", {});
  await task.commit({ "b.txt": "b\n" });
  await task.commit({ "c.txt": "c\n" });

  await task.shell("! git cherry-pick HEAD");
  expect(await refusal()).toContain("A cherry-pick is in progress");
  expect(await project.blockers()).toContain("dirty");

  await task.shell("git cherry-pick --abort && ! git cherry-pick HEAD~ HEAD && git commit --allow-empty --no-edit");
  expect(await refusal()).toContain("is in progress");

  await task.shell("git cherry-pick --quit");
  expect(await refusal()).toBeUndefined();
});

test.each([
  ["* text eol=lf", "one\r\ntwo\r\n"],
  ["*.md text eol=crlf", "one\r\ntwo\n"],
])("under `%s`, a file that was committed with other line endings is no change", async (attributes, text) => {
  const project = await Project.create({ files: { "old notes.md": text } });
  await project.remote.write({ ".gitattributes": `${attributes}\n` });
  await project.remote.shell("git add .gitattributes && git commit --message Settle");
  const task = await project.task();
  const refusal = () => landingRefusal(project.workspace, "task", {});
  expect(await task.git("status", "--porcelain")).toBe("");

  // git reads a file only when its times leave doubt.
  await utimes(join(task.path, "old notes.md"), 1e9, 1e9);
  expect(await refusal()).toBeUndefined();
  expect(await project.blockers({ dryRun: true })).toEqual([]);
  await project.remote.shell("echo b > b.txt && git add b.txt && git commit --message More");
  expect(await rebaseWorktree(project.workspace, { branch: "task", env: {} })).toMatchObject({ stage: "ready" });

  await chmod(join(task.path, "old notes.md"), 0o755);
  expect(await refusal()).toContain("uncommitted changes to `old notes.md`");
  await chmod(join(task.path, "old notes.md"), 0o644);
  await task.write({ "old notes.md": ["one", "six"] });
  expect(await refusal()).toContain("uncommitted changes to `old notes.md`");
});

test("a branch that the remote has is continued, unless the base holds all of it", async () => {
  const project = await Project.create({ cloneFlags: ["--single-branch"] });
  const start = await project.remote.git("rev-parse", "HEAD");
  await project.remote.git("branch", "merged");
  await project.remote.startBranch("task");
  const theirs = await project.remote.commit({ "b.txt": "b\n" });
  await project.remote.switchTo("main");
  const tip = await project.remote.commit({ "c.txt": "c\n" });

  const task = await project.task();

  expect(task.manifest).toMatchObject({ continues: theirs, base: { branch: "main", commit: start } });
  expect(await task.git("rev-parse", "HEAD")).toBe(theirs);
  expect(await task.git("config", "branch.task.merge")).toBe("refs/heads/task");
  expect(await project.blockers()).toEqual(["unmerged"]);
  expect(await (await project.task("merged")).git("rev-parse", "HEAD")).toBe(tip);
});

test("in a single-branch clone, pushed commits count as pushed", async () => {
  const project = await Project.create({ cloneFlags: ["--single-branch"] });
  const task = await project.task();
  await task.commit({ "b.txt": "b\n" });
  expect(await project.blockers()).toEqual(["unpushed", "unmerged"]);

  await task.git("push", "origin", "task:another-name");
  expect(await project.blockers()).toEqual(["unmerged"]);

  await project.remote.shell(`git branch --move another-name task && git switch task
    git commit --allow-empty --message Review && git switch main`);
  expect(await project.blockers()).toEqual(["unmerged"]);
});

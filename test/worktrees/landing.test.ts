import { existsSync } from "node:fs";
import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { afterLanding, landingRefusal } from "../../src/worktrees/landing.js";
import type { Edits } from "../support/work-tree.js";
import { Project, standIn } from "./project.js";

async function landedTask(files: Edits = {}) {
  const project = await Project.create({ files });
  const task = await project.task();
  await task.commit({ "b.txt": "b\n" });
  const landing = await project.squashOnRemote();
  return { project, task, tidy: (env = {}) => afterLanding(project.workspace, "task", landing, env) };
}

test("a managed branch lands only from a clean worktree that is on it", async () => {
  const project = await Project.create();
  const task = await project.task();
  const refusal = () => landingRefusal(project.workspace, "task", {});

  await task.write({ ".env": "KEY=1\n" });
  expect(await refusal()).toBeUndefined();
  await task.write({ "new.txt": "new\n" });
  expect(await refusal()).toContain("untracked files: `new.txt`");
  await task.git("add", "new.txt");
  expect(await refusal()).toContain("uncommitted changes to `new.txt`");
  await task.shell("git commit -m New && git switch --detach");
  expect(await refusal()).toContain("detached HEAD");
  await task.shell("git switch task && git worktree move . ../moved");
  expect(await refusal()).toContain("worktree adopt");
  await rm(join(task.path, "../moved"), { recursive: true });
  expect(await refusal()).toBeUndefined();
});

test("an unmanaged branch is no concern of the lifecycle's", async () => {
  const { workspace, primary } = await Project.create();
  await primary.write({ "a.txt": "edited\n" });

  expect(await landingRefusal(workspace, "main", {})).toBeUndefined();
  expect(await afterLanding(workspace, "main", { head: "1", commit: "2" }, {})).toBeUndefined();
});

test("removes the worktree with its dependency folders, keeps the branch, and can be repeated", async () => {
  const { project, task, tidy } = await landedTask();
  await task.write({ "node_modules/x/index.js": "" });

  expect(await tidy()).toEqual({ path: task.path, removed: true });
  expect(await tidy()).toEqual({ path: task.path, removed: true });
  expect(existsSync(task.path)).toBe(false);
  expect(await project.primary.git("branch", "--list", "task")).toBe("task");
});

test.each([".env", "build/.env"])("an ignored %s is moved aside, and the worktree goes", async (file) => {
  const { task, tidy } = await landedTask({ "build/make.sh": "" });
  await task.write({ [file]: "KEY=1\n" });

  const tidying = await tidy();

  expect(tidying).toMatchObject({ removed: true, kept: { paths: [file], bytes: 6 } });
  expect(await readFile(`${tidying.keptFolders[0]}/${file}`, "utf8")).toBe("KEY=1\n");
  expect(existsSync(task.path)).toBe(false);
  expect(await tidy()).toEqual(tidying);
});

test("the folder stays for a commit made after the landed head", async () => {
  const { task, tidy } = await landedTask();
  await task.commit({ "c.txt": "c\n" });

  expect(await tidy()).toMatchObject({ removed: false, reason: expect.stringContaining("Land the branch") });
});

test("the folder is not taken from under a shell", async () => {
  const { project, task, tidy } = await landedTask();
  const shell = await standIn(task.path);

  expect((await tidy())?.reason).toMatch(new RegExp(`process ${shell.pid}.*worktree cleanup task`));
  await shell.leave();
  expect(await project.cleanUp()).toMatchObject({ removed: true });
});

test("only the run itself may land its branch, and the folder goes when the run ends", async () => {
  const { project, task, tidy } = await landedTask();
  const run = await project.liveRun();

  expect(await landingRefusal(project.workspace, "task", {})).toContain("A run has been working");
  expect(await landingRefusal(project.workspace, "task", { ...run.env, GUARD_RUN_ID: "earlier" })).toBeDefined();
  expect(await landingRefusal(project.workspace, "task", run.env)).toBeUndefined();
  expect(await tidy(run.env)).toMatchObject({ removed: false, reason: expect.stringContaining("when the run ends") });
  expect(existsSync(task.path)).toBe(true);

  expect(await run.end()).toMatchObject({ code: 0, stderr: expect.stringContaining("Removed") });
  expect(existsSync(task.path)).toBe(false);
});

test("a fault is a reason, not an exception", async () => {
  const { task, tidy, project } = await landedTask();
  await project.primary.write({ ".git/config": "[broken" });

  expect(await tidy()).toMatchObject({ removed: false, reason: expect.stringContaining("bad config") });
  expect(existsSync(task.path)).toBe(true);
});

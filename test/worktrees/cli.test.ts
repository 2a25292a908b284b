import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Project } from "./project.js";

test("exit codes and JSON tell done from refused from wrong usage", async () => {
  const project = await Project.create();
  const task = await project.task();
  await task.write({ "a.txt": "edited\n" });
  const json = async (...args: string[]) => {
    const { code, stdout } = await project.start([...args, "--json", "--repo", "my app"], { cwd: project.folder })
      .ended;
    return { code, ...JSON.parse(stdout) };
  };

  const blockers = [{ code: "dirty", message: expect.stringContaining("a.txt"), overridable: true }];
  expect(await json("cleanup", "task")).toMatchObject({ code: 1, mode: "local", removed: false, blockers });
  expect(await json("cleanup", "task", "--force")).toEqual({ code: 2, error: expect.stringContaining("--reason") });
  expect(await json("cleanup", "--force", "--reason", "All")).toEqual({ code: 2, error: expect.any(String) });
  expect(await json("cleanup", "typo")).toEqual({ code: 2, error: expect.stringContaining("no managed worktree") });
  expect(await json("cleanup")).toMatchObject({ code: 0, removed: false, candidates: [{ branch: "task", blockers }] });
  expect(existsSync(task.path)).toBe(true);
});

test("works from inside a worktree, even the one that it removes", async () => {
  const project = await Project.create();
  const task = await project.task();
  await task.write({ ".env": "KEY=1\n" });
  const inside = (...args: string[]) => project.start(args, { cwd: task.path }).ended;

  expect((await inside("create", "next")).stdout.trim().split("\n").at(-1)).toBe(join(task.path, "../next"));
  expect((await inside("list")).stdout).toContain(`task  ready  ${task.path}\n`);
  expect((await inside("rebase")).stdout).toContain("Rebased `task`");
  expect(await inside("cleanup", "task")).toMatchObject({ code: 0, stdout: expect.stringContaining("`.env`") });
  expect(existsSync(task.path)).toBe(false);
});

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { afterLanding } from "../../src/worktrees/landing.js";
import { rebaseWorktree } from "../../src/worktrees/rebase.js";
import { Project } from "./project.js";

function rebase(project: Project) {
  return rebaseWorktree(project.workspace, { branch: "task", env: {} });
}

test("rebases onto the fetched commit, records it, and moves no other branch", async () => {
  const project = await Project.create();
  const task = await project.task();
  const from = await task.commit({ "b.txt": "b\n" });
  await task.shell("git branch bookmark && git config rebase.updateRefs true");
  const commit = await project.remote.commit({ "c.txt": "c\n" });

  expect(await rebase(project)).toMatchObject({ stage: "ready", base: { commit }, rebase: { from, onto: { commit } } });
  expect(await task.git("rev-parse", "task~", "bookmark")).toBe(`${commit}\n${from}`);
  expect(await project.blockers({ dryRun: true })).toEqual(["unpushed", "unmerged"]);
});

test("a conflict leaves the branch, its files and its base as they were", async () => {
  const project = await Project.create();
  const task = await project.task();
  await task.commit({ "b.txt": "b\n" });
  const head = await task.commit({ "a.txt": "ours\n" });
  await project.remote.commit({ "a.txt": "theirs\n" });

  expect(await rebase(project)).toMatchObject({ refused: "conflict", message: expect.stringContaining("`a.txt`") });
  expect(await task.git("status", "--short", "--branch")).toBe("## task");
  expect(await task.git("rev-parse", "HEAD")).toBe(head);
  expect((await project.listed())?.manifest).toMatchObject({ stage: "ready", base: task.manifest.base });
  expect(await project.cleanUp({ forceReason: "Abandoned" })).toMatchObject({ savedRefs: [] });
});

test("refuses to risk an uncommitted edit, or an ignored file that the base now tracks", async () => {
  const project = await Project.create();
  const task = await project.task();
  await project.remote.commit({ ".gitignore": "", ".env": "KEY=example\n" });
  await task.write({ "a.txt": "edited\n", ".env": "KEY=mine\n" });

  expect(await rebase(project)).toMatchObject({ refused: "not-clean", message: expect.stringContaining("`a.txt`") });
  await task.git("checkout", "a.txt");
  expect(await rebase(project)).toMatchObject({ refused: "not-clean", message: expect.stringContaining("`.env`") });
  expect(await readFile(join(task.path, ".env"), "utf8")).toBe("KEY=mine\n");
});

test("does not replay what has landed as a squash", async () => {
  const project = await Project.create();
  const task = await project.task();
  await task.commit({ "a.txt": "one\n" });
  await task.commit({ "a.txt": "two\n" });
  const landing = await project.squashOnRemote();
  await task.commit({ "b.txt": "b\n" });
  await afterLanding(project.workspace, "task", landing, {});

  expect(await rebase(project)).toMatchObject({ stage: "ready" });
  expect(await task.git("rev-parse", "HEAD~")).toBe(landing.commit);
});

test("does not bring back a commit that was removed from the base", async () => {
  const project = await Project.create();
  await project.remote.commit({ "leak.txt": "secret\n" });
  const task = await project.task();
  await task.commit({ "b.txt": "b\n" });
  await project.remote.git("reset", "--hard", "HEAD~");

  await rebase(project);

  expect(await task.git("ls-files")).toBe(".gitignore\na.txt\nb.txt");
});

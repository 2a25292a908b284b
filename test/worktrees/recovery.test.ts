import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { dirname } from "node:path";
import { describe, expect, test } from "vitest";
import { afterLanding, landingRefusal } from "../../src/worktrees/landing.js";
import { rebaseWorktree } from "../../src/worktrees/rebase.js";
import { WorkTree } from "../support/work-tree.js";
import { afterFileOperation, afterGit, atGit, beforeGit, type Crash, crash, duringCheckout } from "./crashes.js";
import { Project, standIn } from "./project.js";

describe("creation", () => {
  const CREATE = ["create", "task"];
  const crashes: [string, string | undefined, Crash][] = [
    ["in the fetch, holding the lock", undefined, afterGit("ls-remote")],
    ["before git starts", "creating", beforeGit("worktree add")],
    [
      "with only the branch made",
      "creating",
      atGit("worktree add", "real branch --no-track task origin/main; kill -9 0"),
    ],
    ["with half of the files written", "creating", duringCheckout],
    ["when git has finished", "creating", afterGit("worktree add")],
    ["while git lives on", "creating", atGit("worktree add", 'kill -9 $PPID; real "$@"')],
    ["before the record", "recording", beforeGit("rev-parse --absolute-git-dir")],
  ];

  test.each(crashes)("killed %s", async (_, stage, how) => {
    const project = await Project.create({ files: { "z.bin": "z\n" } });

    expect((await crash(project, how, CREATE))?.stage).toBe(stage);
    if (stage) expect(await landingRefusal(project.workspace, "task", {})).toContain("worktree create task");
    const { manifest } = await project.task();

    expect(manifest).toMatchObject({ stage: "ready", keptFolders: [] });
    expect(await new WorkTree(manifest.path).git("status", "--short", "--branch")).toBe("## task");
    expect(await readdir(dirname(manifest.path))).toEqual(["task"]);
    expect(await readdir(dirname(manifest.gitDir))).toEqual(["task"]);
    expect(await project.blockers()).toEqual([]);
  });

  test("what someone wrote into a half-made folder is kept", async () => {
    const project = await Project.create({ files: { "z.bin": "z\n" } });
    const left = await crash(project, duringCheckout, CREATE);
    await new WorkTree(String(left?.path)).write({ "a.txt": "edited\n" });

    const { manifest } = await project.task();

    expect(await readFile(`${manifest.keptFolders[0]}/a.txt`, "utf8")).toBe("edited\n");
  });

  test("a branch that someone else has made since is left alone", async () => {
    const project = await Project.create();
    await crash(project, beforeGit("worktree add"), CREATE);
    await project.primary.git("branch", "task", await project.primary.commit({ "b.txt": "b\n" }));

    expect(await project.tryCreate("task")).toMatchObject({ refused: "mismatch" });
    expect(await project.primary.git("worktree", "list")).not.toContain("task");
  });
});

describe("rebase", () => {
  const REBASE = ["rebase", "task"];
  const crashes: [string, Crash][] = [
    ["before git starts", beforeGit("rebase")],
    ["with half of the files written", duringCheckout],
    ["when git has finished", afterGit("rebase")],
  ];

  test.each(crashes)("killed %s", async (_, how) => {
    const project = await Project.create();
    const task = await project.task();
    await task.commit({ "b.txt": "b\n" });
    const tip = await project.remote.commit({ "a.txt": "moved\n", "c.txt": "c\n", "z.bin": "z\n" });

    expect(await crash(project, how, REBASE)).toMatchObject({ stage: "rebasing", rebase: { onto: { commit: tip } } });
    expect(await landingRefusal(project.workspace, "task", {})).toContain("worktree rebase task");

    expect(await rebaseWorktree(project.workspace, { branch: "task", env: {} })).toMatchObject({
      stage: "ready",
      base: { commit: tip },
    });
    expect(await task.git("rev-parse", "task~")).toBe(tip);
    expect(await task.git("diff", "--name-only", tip)).toBe("b.txt");
    expect(await task.git("status", "--short", "--branch")).toBe("## task");
  });

  test("killed in a conflict, which someone then began to resolve", async () => {
    const project = await Project.create();
    const task = await project.task();
    const head = await task.commit({ "a.txt": "ours\n" });
    await project.remote.commit({ "a.txt": "theirs\n" });
    await crash(project, beforeGit("rebase --abort"), REBASE);
    await task.write({ "a.txt": "resolved\n" });

    expect(await rebaseWorktree(project.workspace, { branch: "task", env: {} })).toMatchObject({ refused: "conflict" });
    expect(await task.git("status", "--short", "--branch")).toBe("## task");
    expect(await task.git("rev-parse", "HEAD")).toBe(head);
    expect(await task.git("show", `${(await project.listed())?.manifest?.savedRefs[0]}:a.txt`)).toBe("resolved");
  });
});

describe("clean-up", () => {
  const FORCE = ["cleanup", "task", "--force", "--reason", "Abandoned"];
  const folderMoved = afterFileOperation("rename", "\\.worktrees/task$");
  const crashes: [string, string, Crash][] = [
    ["while it saves the work", "ready", afterGit("update-ref refs/integration-guard/saved")],
    ["when the folder has moved", "removing", folderMoved],
    ["when git has forgotten the worktree", "deleting", afterFileOperation("rename", "\\.git/worktrees/task$")],
    ["when the files are gone", "deleting", afterFileOperation("rm", "task\\.removed-")],
  ];

  test.each(crashes)("killed %s", async (_, stage, how) => {
    const project = await Project.create();
    const task = await project.task();
    await task.write({ "work.txt": "precious\n" });

    expect((await crash(project, how, FORCE))?.stage).toBe(stage);
    const { removed, savedRefs, override } = await project.cleanUp({ forceReason: "Abandoned" });

    expect({ removed, override }).toMatchObject({ removed: true, override: { bypassed: ["untracked"] } });
    expect(await project.primary.git("show", `${savedRefs[0]}:work.txt`)).toBe("precious");
    expect(await readdir(dirname(task.path))).toEqual([]);
    expect(await project.primary.git("worktree", "list")).not.toContain("task");
  });

  test("a worktree that someone has made at the path since is not deleted", async () => {
    const project = await Project.create();
    const task = await project.task();
    await crash(project, folderMoved, FORCE);
    await project.primary.git("worktree", "add", "--force", task.path, "task");
    await task.write({ "work.txt": "precious\n" });

    expect(await project.cleanUp({ forceReason: "Abandoned" })).toMatchObject({ removed: true });
    expect(await task.git("status", "--short")).toBe("?? work.txt");
  });

  test("a removal that had touched nothing is decided afresh", async () => {
    const project = await Project.create();
    const task = await project.task();
    const left = await crash(project, folderMoved, ["cleanup", "task"]);
    await project.primary.shell(`mv '${left?.removal?.movedTo}' '${task.path}'`);
    await task.write({ "work.txt": "precious\n" });

    expect(await project.blockers()).toEqual(["untracked"]);
    expect(await project.listed()).toMatchObject({ state: "ready" });
  });

  test("landing again finishes the removal of a landed worktree", async () => {
    const project = await Project.create();
    const task = await project.task();
    await task.commit({ "b.txt": "b\n" });
    await task.write({ ".env": "KEY=1\n" });
    const landing = await project.squashOnRemote();
    const shell = await standIn(task.path);
    await afterLanding(project.workspace, "task", landing, {});
    await shell.leave();
    const left = await crash(project, folderMoved, ["cleanup", "task"]);

    expect(await landingRefusal(project.workspace, "task", {})).toBeUndefined();
    expect(await afterLanding(project.workspace, "task", landing, {})).toMatchObject({ removed: true });
    expect(existsSync(String(left?.removal?.movedTo))).toBe(false);
    expect(await readdir(left.removal.aside.to)).toEqual([".env"]);
  });
});

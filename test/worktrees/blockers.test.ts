import { existsSync } from "node:fs";
import { readFile, rename, rm, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { withClaim } from "../../src/worktrees/claims.js";
import { Project, standIn, type Task } from "./project.js";

type Cause = (task: Task, project: Project) => Promise<unknown>;

const FORCE = { forceReason: "Abandoned" };

describe("never overridden", () => {
  const causes: [string, string, Cause][] = [
    ["branch-mismatch", "another branch", (task) => task.startBranch("other")],
    [
      "branch-mismatch",
      "a commit on a detached HEAD",
      (task) => task.shell("git switch -d && git commit --allow-empty -m Lone"),
    ],
    ["manifest-mismatch", "a repository in its place", (task) => task.shell("rm .git && git init")],
    ["manifest-mismatch", "a folder with no link to git", (task) => task.write({ ".git": null })],
    [
      "manifest-mismatch",
      "another worktree inside",
      (task) => task.git("worktree", "add", "-b", "inner", "node_modules"),
    ],
    [
      "manifest-mismatch",
      "a link in its place",
      async ({ path }) => {
        await rename(path, `${path}-real`);
        await symlink(`${path}-real`, path);
      },
    ],
  ];

  test.each(causes)("%s: %s", async (code, _, cause) => {
    const project = await Project.create();
    const task = await project.task();
    await cause(task, project);

    expect(await project.cleanUp(FORCE)).toMatchObject({ removed: false, blockers: [{ code, overridable: false }] });
    expect(existsSync(join(task.path, "a.txt"))).toBe(true);
  });

  test("active-run: a live run", async () => {
    const project = await Project.create();
    await project.task();
    const run = await project.liveRun();

    const { removed, blockers } = await project.cleanUp(FORCE);

    expect(removed).toBe(false);
    expect(blockers[0]).toMatchObject({ code: "active-run", overridable: false });
    expect(blockers[0]?.message).toContain(String(run.child.pid));
    await run.end();
    expect(await project.cleanUp()).toMatchObject({ removed: true });
  });

  test("active-lease: another command's claim", async () => {
    const project = await Project.create();
    const { manifest } = await project.task();

    const during = () => project.cleanUp(FORCE);
    const cleanup = await withClaim(project.workspace, manifest.id, { purpose: "rebase" }, during, expect.unreachable);

    expect(cleanup).toMatchObject({ removed: false, blockers: [{ code: "active-lease", overridable: false }] });
  });
});

describe("overridden by force", () => {
  const commit: Cause = (task) => task.commit({ "b.txt": "b\n" });
  const causes: [string, string, Cause][] = [
    ["dirty", "an edit", (task) => task.write({ "a.txt": "edited\n" })],
    [
      "dirty",
      "an edit that git overlooks",
      (task) => task.shell("git update-index --assume-unchanged a.txt && echo b > a.txt"),
    ],
    ["dirty", "a bisection", (task) => task.git("bisect", "start")],
    [
      "untracked",
      "a file that configuration hides",
      (task) => task.shell("git config status.showUntrackedFiles no && touch b"),
    ],
    ["unpushed unmerged", "a local commit", commit],
    ["unmerged", "a pushed commit", (task) => task.shell("git commit --allow-empty -m Work && git push origin task")],
    [
      "unpushed unmerged",
      "a commit after a squash",
      async (task, project) => {
        await commit(task, project);
        await project.squashOnRemote();
        await task.commit({ "b.txt": "more\n" });
      },
    ],
    ["external-hold", "a shell", (task) => standIn(task.path)],
    ["external-hold", "an open file", (task, project) => standIn(project.folder, `exec 3< '${task.path}/a.txt'`)],
    ["external-hold", "git's lock", (task) => task.git("worktree", "lock", task.path)],
    ["worktree-missing", "a deleted folder", (task) => rm(task.path, { recursive: true })],
    ["inspection-failed", "a corrupt index", ({ manifest }) => writeFile(`${manifest.gitDir}/index`, "garbage")],
    [
      "inspection-failed unpushed unmerged",
      "a remote that cannot be asked",
      async (task, project) => {
        await commit(task, project);
        await rm(project.remote.path, { recursive: true });
      },
    ],
  ];

  test.each(causes)("%s: %s", async (names, _, cause) => {
    const codes = names.split(" ");
    const project = await Project.create();
    const task = await project.task();
    await cause(task, project);
    const head = await project.primary.git("rev-parse", "task");

    const blockers = codes.map((code) => ({ code, overridable: true }));
    expect(await project.cleanUp()).toMatchObject({ removed: false, blockers });
    expect(existsSync(task.path)).toBe(names !== "worktree-missing");

    const override = { reason: "Abandoned", actor: "Agent <agent@example.com>", bypassed: codes };
    expect(await project.cleanUp(FORCE)).toMatchObject({ removed: true, blockers: [], override });
    expect((await project.listed())?.manifest?.overrides).toMatchObject([override]);
    expect(existsSync(task.path)).toBe(false);
    expect(await project.primary.git("worktree", "list")).not.toContain("task");
    expect(await project.primary.git("rev-parse", "task")).toBe(head);
  });

  test("a folder that could not be inspected is moved aside, not deleted", async () => {
    const project = await Project.create();
    const task = await project.task();
    await task.write({ "work.txt": "precious\n" });
    await writeFile(`${task.manifest.gitDir}/index`, "garbage");

    const { keptFolders } = await project.cleanUp(FORCE);

    expect(await readFile(`${keptFolders[0]}/work.txt`, "utf8")).toBe("precious\n");
  });
});

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { withClient } from "../../src/client/open-client.js";
import { identifyProcess } from "../../src/git/worktree/processes.js";
import { NOTHING_DECLARED } from "../../src/model/declarations/declaration.js";
import { adoptWorktree } from "../../src/worktrees/adopt.js";
import { createWorktree } from "../../src/worktrees/create.js";
import { beatUntil } from "../../src/worktrees/heartbeat.js";
import { runInWorktree } from "../../src/worktrees/run.js";
import { setUpWorktree } from "../../src/worktrees/set-up-worktree.js";
import { withWorkspace } from "../../src/worktrees/workspace.js";
import { run } from "../support/cli.js";
import { test as story } from "../support/story.js";
import { Project } from "./project.js";

async function projectWith(command: string) {
  const project = await Project.create();
  await project.primary.git("config", "integration-guard.setup", command);
  return project;
}

const runIn = ({ workspace }: Project, script: string) =>
  runInWorktree(workspace, { branch: "task", command: ["sh", "-c", script], env: process.env });

test("a new worktree has its files, its packages and its ports, and leaves nothing behind", async () => {
  const project = await projectWith('mkdir -p node_modules/a; echo "$(cat .env) $GUARD_PORT" > node_modules/a/made');
  await project.primary.write({ ".worktreeinclude": ".env\n", ".env": "KEY=1\n" });

  const { path, manifest } = await project.task();

  expect(manifest).toMatchObject({ setUp: "done", port: expect.any(Number), error: null });
  expect(await readFile(join(path, "node_modules/a/made"), "utf8")).toBe(`KEY=1 ${manifest.port}\n`);
  expect(await runIn(project, `test "$GUARD_PORT" = ${manifest.port}`)).toMatchObject({ exitCode: 0 });
  expect(await project.cleanUp()).toMatchObject({ removed: true, keptFolders: [] });
});

test("a failed set-up keeps the worktree, and says how to try again", async () => {
  const project = await projectWith("echo no such package; exit 9");

  const { code, stdout, stderr } = await project.cli("create", "task");

  const { path, manifest } = await project.listed();
  expect([code, stdout.trim().split("\n").at(-1)]).toEqual([1, path]);
  expect(stderr).toMatch(/^no such package\n.*`integration-guard worktree setup task`.*exited with 9\.\n$/);
  expect(manifest).toMatchObject({ stage: "ready", setUp: "failed", error: expect.stringMatching(/no such package$/) });
  expect(await project.tryCreate("task")).toMatchObject({ message: expect.stringContaining("worktree setup task") });

  await project.primary.git("config", "integration-guard.setup", "echo installed");
  const again = await project.cli("setup", "task", "--json");
  expect([again.code, JSON.parse(again.stdout)]).toMatchObject([0, { setUp: "done", error: null }]);
});

test("a set-up holds its own worktree and no other, ends with a killed `create`, and is taken up by the next", async () => {
  const project = await projectWith("echo $$; exec sleep 600");
  const { child, ended } = project.start(["create", "task"]);
  const pid = Number((await once(child.stderr, "data"))[0]);
  await project.primary.git("config", "integration-guard.setup", "true");

  expect(await project.tryCreate("other")).toMatchObject({ setUp: "done" });
  expect(await project.tryCreate("task")).toMatchObject({ refused: "branch-taken" });
  expect(await runIn(project, "true")).toMatchObject({ refused: "claimed" });

  child.kill("SIGKILL");
  await ended;
  await expect.poll(() => identifyProcess(pid)).toBeUndefined();
  const { manifest } = await project.listed();
  expect(manifest.setUp).toBe("unfinished");
  expect(await project.tryCreate("task")).toMatchObject({ id: manifest.id, setUp: "done" });
});

test("a worktree that another tool made can be set up once it is adopted", async () => {
  const project = await projectWith("test -f .env");
  await project.primary.write({ ".worktreeinclude": ".env\n", ".env": "" });
  const path = join(project.folder, "theirs");
  await project.primary.git("worktree", "add", "--quiet", "-b", "task", path);
  await adoptWorktree(project.workspace, { path });

  expect(await setUpWorktree(project.workspace, { branch: "task" })).toMatchObject({ setUp: "done" });
});

test("a run renews the declaration of its own branch alone", async () => {
  const project = await Project.create();
  const { declaration } = project.workspace.store.db;
  await project.task();
  await withClient({ repo: project.primary.path, env: process.env }, async (client) => {
    for (const branch of ["task", "other"]) await client.declare(branch, { ...NOTHING_DECLARED, files: ["a.txt"] });
  });
  const soon = new Date(Date.now() + 60_000);
  await declaration.updateMany({ data: { expiresAt: soon } });

  await runIn(project, "true");

  expect(await declaration.findMany({ where: { expiresAt: { gt: soon } } })).toMatchObject([{ branch: "task" }]);
});

story("with GUARD_URL, a run renews it at the service", async ({ repo, guard, sandbox }) => {
  const env = { GUARD_URL: guard.url, GITHUB_TOKEN: sandbox.admin.token };
  const { declaration } = guard.parts.store.db;
  const { path } = repo.tree;
  await withWorkspace(path, (workspace) => createWorktree(workspace, { branch: "task" }));
  await withClient({ repo: path, env }, (client) => client.declare("task", { ...NOTHING_DECLARED, files: ["a.txt"] }));
  const soon = new Date(Date.now() + 60_000);
  await declaration.updateMany({ data: { expiresAt: soon } });

  await run(["worktree", "run", "task", "--", "true"], { cwd: path, env });

  expect(await declaration.count({ where: { expiresAt: { gt: soon } } })).toBe(1);
});

test("the heartbeat goes on after a failure, and ends with the run", async () => {
  let [beats, end] = [0, (_: string) => {}];
  const beat = async () => {
    if (++beats === 3) end("ended");
    throw new Error("Nothing is declared yet");
  };

  expect(await beatUntil(new Promise((resolve) => (end = resolve)), beat, 1)).toBe("ended");
  expect(beats).toBe(3);
});

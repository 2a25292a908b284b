import { createHash } from "node:crypto";
import { once } from "node:events";
import { expect, test } from "vitest";
import { processScope } from "../../src/git/worktree/processes.js";
import type { Claim } from "../../src/model/worktree/claim.js";
import { addClaim, storedClaims, updateClaim } from "../../src/store/worktrees.js";
import { liveClaims, withClaim } from "../../src/worktrees/claims.js";
import { rebaseWorktree } from "../../src/worktrees/rebase.js";
import { runInWorktree } from "../../src/worktrees/run.js";
import { Project } from "./project.js";

function runIn(project: Project, ...command: string[]) {
  return runInWorktree(project.workspace, { branch: "task", command, env: process.env });
}

test("records the run, hands its ids to the command, and passes on its exit code", async () => {
  const project = await Project.create();
  const task = await project.task();
  const launchHead = await task.commit({ "b.txt": "b\n" });
  await task.write({ "a.txt": "edited\n", "b.txt": null });
  const script = 'echo "$PWD|$GUARD_RUN_ID|$GUARD_MANIFEST_ID|$GUARD_CLAIM_ID|$GUARD_BASE_COMMIT|$1"; exit 7';

  const { code, stdout, stderr } = await project.cli(
    "run",
    "task",
    "--json",
    "--",
    "sh",
    "-c",
    script,
    "sh",
    "--repo $x",
  );

  const run = JSON.parse(stdout);
  const { id, base } = task.manifest;
  expect(code).toBe(7);
  expect(stderr.trim().split("|")).toEqual([task.path, run.id, id, run.claimId, base.commit, "--repo $x"]);
  expect(await project.listed()).toMatchObject({
    claims: [],
    lastRun: {
      id: run.id,
      base,
      launchHead,
      exitCode: 7,
      changedAtLaunch: [
        { path: "a.txt", fingerprint: `sha256:${createHash("sha256").update("edited\n").digest("hex")}` },
        { path: "b.txt", fingerprint: null },
      ],
    },
  });
});

test("a live run refuses a second run and anyone else's rebase, but not its own", async () => {
  const project = await Project.create();
  await project.task();
  const run = await project.liveRun();
  const rebase = (env: NodeJS.ProcessEnv) => rebaseWorktree(project.workspace, { branch: "task", env });

  expect(await runIn(project, "true")).toMatchObject({ refused: "claimed" });
  expect(await rebase({})).toMatchObject({ refused: "claimed" });
  expect(await rebase(run.env)).toMatchObject({ stage: "ready" });
  expect(await runIn(project, "true")).toMatchObject({ refused: "claimed" });
  await run.end();
  expect(await runIn(project, "true")).toMatchObject({ exitCode: 0 });
});

test("of many who claim at once, one wins", async () => {
  const project = await Project.create();
  let release = () => {};
  const allRefused = new Promise<void>((resolve) => (release = resolve));
  let refusals = 0;
  const refused = () => {
    if (++refusals === 7) release();
    return "refused";
  };

  const claim = () =>
    withClaim(project.workspace, "x", { purpose: "run" }, () => allRefused.then(() => "won"), refused);

  expect((await Promise.all(Array.from({ length: 8 }, claim))).sort()).toEqual([...Array(7).fill("refused"), "won"]);
});

test("a claim outlives its killed holder while the command lives, and then expires with no person", async () => {
  const project = await Project.create();
  const { manifest } = await project.task();
  const { child } = project.start(["run", "task", "--", "tail", "-f", "/dev/null"]);
  const processes = async () => (await liveClaims(project.workspace, manifest.id))[0]?.processes ?? [];
  await expect.poll(processes).toHaveLength(2);

  child.kill("SIGKILL");
  await once(child, "exit");
  const second = await runIn(project, "true");
  process.kill(-Number(child.pid), "SIGKILL");

  expect(second).toMatchObject({ refused: "claimed" });
  await expect.poll(processes).toHaveLength(0);
  expect(await runIn(project, "true")).toMatchObject({ exitCode: 0 });
});

test("a request to stop reaches the command, and the claim is released", async () => {
  const project = await Project.create();
  const { manifest } = await project.task();
  const { child, ended } = project.start(["run", "task", "--", "cat"]);
  const claims = () => storedClaims(project.workspace.store.db, manifest.id);
  await expect.poll(async () => (await claims())[0]?.processes).toHaveLength(2);

  child.kill("SIGTERM");

  expect(await ended).toMatchObject({ code: 143 });
  expect(await claims()).toEqual([]);
});

test("a claim stands while its lock is held, also where its processes cannot be seen", async () => {
  const { workspace } = await Project.create();
  const fromContainer = async () => {
    const [own] = await liveClaims(workspace, "own");
    await updateClaim(workspace.store.db, { ...own, namespace: "other" });
    return liveClaims(workspace, "own");
  };

  const [claim] = await withClaim(workspace, "own", { purpose: "run" }, fromContainer, expect.unreachable);
  await addClaim(workspace.store, "own", claim, [], []);

  expect(claim).toMatchObject({ namespace: "other" });
  expect(await liveClaims(workspace, "own")).toEqual([]);
});

test("with no lock, a surviving process holds a claim, and a reused pid does not", async () => {
  const { workspace } = await Project.create();
  const read = async () => (await liveClaims(workspace, "own"))[0] as Claim;
  const own = await withClaim(workspace, "own", { purpose: "run" }, read, expect.unreachable);
  const holds = async (name: string, changes: Partial<Claim>) => {
    await addClaim(workspace.store, name, { ...own, id: name, ...changes }, [], []);
    return (await liveClaims(workspace, name)).length === 1;
  };

  expect(await holds("survivor", {})).toBe(true);
  expect(await holds("reused pid", { processes: [{ pid: process.pid, started: "1" }] })).toBe(false);
  expect(await holds("rebooted", { boot: `before ${processScope().boot}` })).toBe(false);
});

test("a program that does not exist, or a worktree on another branch, starts nothing and holds nothing", async () => {
  const project = await Project.create();
  const task = await project.task();

  await expect(runIn(project, "no-such-program --flag")).rejects.toThrow("Could not start `no-such-program --flag`");
  await task.startBranch("other");

  expect(await runIn(project, "true")).toMatchObject({ refused: "mismatch" });
  expect(await project.listed()).toMatchObject({ state: "mismatch", claims: [] });
});

import { existsSync } from "node:fs";
import { mkdir, readFile, rename, symlink, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { manifestSchema } from "../../src/model/worktree/manifest.js";
import { listWorktrees } from "../../src/worktrees/list.js";
import { fingerprint, Project } from "./project.js";

test("starts from the remote's present commit, not from the stale local branch or a tag of its name", async () => {
  const project = await Project.create();
  await project.remote.git("tag", "main");
  await project.primary.git("remote", "set-url", "origin", "../remote");
  const tip = await project.remote.commit({ "b.txt": "b\n" });

  const task = await project.task("agent/fix");

  expect(manifestSchema.parse(task.manifest)).toMatchObject({
    schema: "worktree-manifest/v1",
    path: join(project.folder, "my app.worktrees", "agent-fix"),
    base: { branch: "main", commit: tip, source: "fetched" },
    stage: "ready",
  });
  expect(await task.git("rev-parse", "HEAD", "origin/main")).toBe(`${tip}\n${tip}`);
  expect(await task.git("status", "--short", "--branch")).toBe("## agent/fix");
});

test("of three processes that create at once, two the same branch, one is refused, and the dirty primary checkout is untouched", async () => {
  const project = await Project.create();
  await project.primary.startBranch("mine");
  await project.primary.write({ "a.txt": "edited\n", "notes.txt": "new\n" });
  // A `git status` would now rewrite the index.
  await utimes(join(project.primary.path, ".gitignore"), 1, 1);
  const tip = await project.remote.commit({ "b.txt": "b\n" });
  const before = await fingerprint(project.primary.path);

  const branches = ["agent/0", "agent/1", "agent/0"];
  const results = await Promise.all(branches.map((branch) => project.cli("create", branch, "--json")));

  const outcomes = results.map(({ code, stdout }) => [
    code,
    JSON.parse(stdout).base?.commit ?? JSON.parse(stdout).refused,
  ]);
  expect(outcomes.sort()).toEqual([
    [0, tip],
    [0, tip],
    [1, "branch-taken"],
  ]);
  expect((await listWorktrees(project.workspace)).map(({ state }) => state)).toEqual(["ready", "ready"]);
  expect(await project.cleanUp({ branch: "agent/1" })).toMatchObject({ removed: true });
  expect(await fingerprint(project.primary.path)).toEqual(before);
});

test("a failed fetch is an error that leaves nothing, unless someone accepts the stale base", async () => {
  const project = await Project.create();
  const known = await project.primary.git("rev-parse", "HEAD");
  await project.primary.commit({ "local.txt": "unpushed\n" });
  await rename(project.remote.path, `${project.remote.path}-away`);

  await expect(project.task()).rejects.toThrow(/Could not fetch.*--allow-stale-base/);
  await expect(project.task("task", { staleReason: " " })).rejects.toThrow("needs a reason");
  expect(await project.listed()).toBeUndefined();
  expect(await project.primary.git("branch", "--list", "task")).toBe("");

  const { manifest } = await project.task("task", { staleReason: "On a train" });
  expect(manifest.base).toEqual({ branch: "main", commit: known, source: "stale" });
  expect(manifest.overrides).toEqual([
    {
      kind: "stale-base",
      reason: "On a train",
      actor: "Agent <agent@example.com>",
      at: expect.stringMatching(/^\d{4}-/),
      diagnostic: expect.stringContaining("does not appear to be a git repository"),
    },
  ]);
});

test("refuses names that git would reject or misread", async () => {
  const project = await Project.create();
  const names = ["", "a b", "a..b", "-b", "HEAD", "@{-1}", "a.lock", "refs/heads/a", "origin/a", "a\r", "f".repeat(40)];

  for (const name of [...names, "x".repeat(201)]) await expect(project.task(name)).rejects.toThrow("as a branch name");
});

test("refuses a branch that exists, nests with one, or differs from one only in case", async () => {
  const project = await Project.create();
  await project.task("agent/a");
  await project.primary.git("branch", "old");
  await project.primary.git("worktree", "add", "--quiet", "-b", "theirs", "../theirs");
  const refusal = async (branch: string) => ((await project.tryCreate(branch)) as { message?: string }).message;

  expect(await refusal("agent/a")).toContain("already has a worktree");
  expect(await refusal("old")).toContain("already exists");
  expect(await refusal("theirs")).toContain("worktree adopt");
  for (const nested of ["agent", "agent/a/b", "main/x"]) expect(await refusal(nested)).toContain("cannot exist beside");
  for (const cased of ["agent/A", "Agent/b", "MAIN"]) expect(await refusal(cased)).toContain("only in case");
});

test("never shares a folder, and never goes inside a checkout, even through a link", async () => {
  const project = await Project.create();
  const first = await project.task("a/b");
  await project.remote.write({ "../occupied/file": "mine\n" });
  await symlink(project.primary.path, join(project.folder, "link"));

  expect((await project.task("a-b")).path).not.toBe(first.path);
  const paths = [
    first.path,
    `${first.path}/in`,
    "my app/in",
    "my app/.git/in",
    "link/in",
    "occupied",
    "occupied/file/in",
  ];
  for (const path of paths.map((name) => (name.startsWith("/") ? name : join(project.folder, name)))) {
    expect(await project.tryCreate("other", { path })).toMatchObject({ refused: "path-taken" });
  }
  await mkdir(join(project.folder, "empty"));
  expect((await project.task("other", { path: join(project.folder, "empty") })).manifest.stage).toBe("ready");
});

test("with no remote, the local branch is the base", async () => {
  const project = await Project.create();
  await project.primary.git("remote", "remove", "origin");
  await project.primary.git("branch", "--move", "trunk");
  const commit = await project.primary.commit({ "b.txt": "b\n" });

  const task = await project.task();
  await task.commit({ "c.txt": "c\n" });

  expect(task.manifest).toMatchObject({ remote: null, base: { branch: "trunk", commit, source: "local" } });
  expect(await project.blockers()).toEqual(["unmerged"]);
  await project.primary.git("merge", "--quiet", "task");
  expect(await project.cleanUp()).toMatchObject({ removed: true });
});

test.each([["--bare"], ["--depth=1"], ["--origin=upstream"], ["--separate-git-dir=elsewhere"]])(
  "serves a clone made with %s, from creation to clean-up",
  async (flag) => {
    const project = await Project.create({ cloneFlags: [flag] });
    const commit = await project.remote.commit({ "b.txt": "b\n" });

    const task = await project.task();
    await task.commit({ "c.txt": "c\n" });

    expect(task.manifest.base).toEqual({ branch: "main", commit, source: "fetched" });
    expect(await project.blockers()).toEqual(["unpushed", "unmerged"]);
    await project.squashOnRemote();
    expect(await project.cleanUp()).toMatchObject({ removed: true });
    expect(existsSync(task.path)).toBe(false);
  },
);

test("takes another base however it is spelt", async () => {
  const project = await Project.create();
  await project.remote.startBranch("release");
  const commit = await project.remote.commit({ "b.txt": "b\n" });

  for (const [index, base] of ["release", "origin/release", "refs/heads/release"].entries()) {
    expect((await project.task(`t${index}`, { base })).manifest.base).toMatchObject({ branch: "release", commit });
  }
  expect(await project.tryCreate("release", { base: "release" })).toMatchObject({ refused: "branch-taken" });
  await expect(project.task("x", { remote: "fork" })).rejects.toThrow("no remote named `fork`");
});

test("uses the user's own configuration to fetch and to fill in files, as LFS needs, and runs no hook", async () => {
  const project = await Project.create({ files: { ".gitattributes": "*.bin filter=big\n", "x.bin": "pointer\n" } });
  const config = join(project.folder, "config");
  const filter = '[filter "big"]\nsmudge = sed s/pointer/content/\nclean = sed s/content/pointer/\n';
  await writeFile(config, `[url "${project.remote.path}"]\ninsteadOf = company:app\n${filter}`);
  await project.primary.git("remote", "set-url", "origin", "company:app");
  await project.primary.write({ ".git/hooks/post-checkout": `#!/bin/sh\ntouch '${project.folder}/ran'\n` });
  await project.primary.shell("chmod +x .git/hooks/post-checkout");

  const { stdout } = await project.start(["create", "task", "--json"], { env: { GIT_CONFIG_GLOBAL: config } }).ended;

  expect(await readFile(join(JSON.parse(stdout).path, "x.bin"), "utf8")).toBe("content\n");
  expect(existsSync(join(project.folder, "ran"))).toBe(false);
});

test("a checkout that fails stores its stage and error, and the same request then finishes it", async () => {
  const project = await Project.create({ files: { ".gitattributes": "a.txt filter=big\n" } });
  await project.primary.shell("git config filter.big.smudge false && git config filter.big.required true");

  await expect(project.task()).rejects.toThrow("smudge filter big failed");
  const { manifest } = (await project.listed()) ?? {};
  expect(manifest).toMatchObject({ stage: "creating", error: expect.stringContaining("smudge") });

  await project.primary.git("config", "--remove-section", "filter.big");
  expect((await project.task()).manifest).toMatchObject({ id: manifest?.id, stage: "ready", error: null });
});

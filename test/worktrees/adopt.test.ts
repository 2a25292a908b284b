import { rm } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { adoptWorktree } from "../../src/worktrees/adopt.js";
import { listWorktrees } from "../../src/worktrees/list.js";
import { WorkTree } from "../support/work-tree.js";
import { fingerprint, Project } from "./project.js";

async function foreignWorktree(project: Project, ...flags: string[]) {
  await project.primary.git("worktree", "add", "--quiet", ...flags, "../other tool");
  return new WorkTree(join(project.folder, "other tool"));
}

test("adopts a dirty worktree after main has moved on, changes no file, and stores no credentials", async () => {
  const project = await Project.create();
  const start = await project.primary.git("rev-parse", "HEAD");
  const tree = await foreignWorktree(project, "-b", "task");
  await tree.commit({ "b.txt": "b\n" });
  await tree.write({ "a.txt": "edited\n", "new.txt": "new\n" });
  await project.remote.commit({ "c.txt": "c\n" });
  await project.primary.git("pull", "--quiet");
  await project.primary.git("remote", "set-url", "origin", "https://me:s3cret@example.invalid/app.git?token=s3cret");
  const files = () => Promise.all([tree.path, join(project.primary.path, ".git/worktrees")].map(fingerprint));
  const before = await files();
  expect(await project.listed()).toMatchObject({ state: "unmanaged" });

  const { code, stdout } = await project.cli("adopt", "../other tool/", "--json");

  expect(code).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    path: tree.path,
    branch: "task",
    base: { commit: start, source: "adopted" },
    remote: { name: "origin", url: "https://example.invalid/app.git" },
  });
  expect(await files()).toEqual(before);
  expect(await adoptWorktree(project.workspace, { path: tree.path })).toMatchObject({ refused: "path-taken" });
});

test("refuses whatever it cannot verify", async () => {
  const project = await Project.create({ files: { "src/b.txt": "b\n" } });
  const tree = await foreignWorktree(project, "--detach");
  const refusal = async (path: string) =>
    ((await adoptWorktree(project.workspace, { path })) as { message?: string }).message;

  expect(await refusal(project.primary.path)).toContain("primary checkout");
  expect(await refusal(project.remote.path)).toContain("not the top folder");
  expect(await refusal(join(tree.path, "src"))).toContain("not the top folder");
  await expect(refusal(join(tree.path, "nowhere"))).rejects.toThrow("There is no folder");
  expect(await refusal(tree.path)).toContain("not on a branch");
  await tree.git("switch", "--ignore-other-worktrees", "main");
  expect(await refusal(tree.path)).toContain("same branch");
  await tree.shell("git switch --orphan island && git commit --allow-empty -m Island");
  expect(await refusal(tree.path)).toContain("no known history");
  await tree.shell("git switch -c task main && git bisect start");
  expect(await refusal(tree.path)).toContain("in progress");
  await tree.shell("git bisect reset && git config extensions.worktreeConfig true");
  await tree.git("config", "--worktree", "url./elsewhere.insteadOf", "file://");
  expect(await refusal(tree.path)).toContain("points the remote somewhere else");
  expect(await project.listed()).toMatchObject({ state: "unmanaged" });
});

test("adopting mends the record of a worktree that was moved, or whose branch was renamed", async () => {
  const project = await Project.create();
  const task = await project.task();
  const path = join(project.folder, "moved");
  await project.primary.git("worktree", "move", task.path, path);
  expect(await project.blockers({ forceReason: "Tidy" })).toEqual(["manifest-mismatch"]);

  await adoptWorktree(project.workspace, { path });
  await project.primary.git("branch", "--move", "task", "renamed");
  await adoptWorktree(project.workspace, { path });

  expect(await listWorktrees(project.workspace)).toMatchObject([{ branch: "renamed", path, state: "ready" }]);
});

test("a damaged record breaks no listing, blocks removal, and can be replaced or dropped", async () => {
  const project = await Project.create();
  const [task, gone] = [await project.task(), await project.task("gone"), await project.task("sound")];
  const { worktree } = project.workspace.store.db;
  await worktree.update({ where: { id: task.manifest.id }, data: { manifest: '{"schema":' } });
  await worktree.update({ where: { id: gone.manifest.id }, data: { manifest: '{"schema":"worktree-manifest/v9"}' } });
  await rm(gone.path, { recursive: true });

  expect((await listWorktrees(project.workspace)).map(({ state }) => state)).toEqual(["damaged", "damaged", "ready"]);
  expect(await project.blockers({ forceReason: "Tidy" })).toEqual(["manifest-mismatch"]);

  await adoptWorktree(project.workspace, { path: task.path });
  const dropped = await project.cleanUp({ branch: "gone", forceReason: "Tidy" });
  expect(dropped.override).toMatchObject({ reason: "Tidy", bypassed: ["worktree-missing"] });
  expect((await listWorktrees(project.workspace)).map(({ state }) => state)).toEqual(["ready", "ready"]);
});

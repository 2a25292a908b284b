import { existsSync } from "node:fs";
import { readdir, readFile, rm, symlink } from "node:fs/promises";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { cleanupSchema } from "../../src/model/worktree/cleanup.js";
import { cleanupCandidates } from "../../src/worktrees/cleanup.js";
import { gitIn, WorkTree } from "../support/work-tree.js";
import { fingerprint, Project } from "./project.js";

const FORCE = { forceReason: "Abandoned" };

test("a dry run lists the ignored files and changes nothing, forced or not", async () => {
  const project = await Project.create();
  const task = await project.task();
  await task.write({ ".env": "KEY=1\n", "node_modules/x/index.js": "", "new.txt": "new\n" });
  const before = await fingerprint(task.path);

  const plain = cleanupSchema.parse(await project.cleanUp({ dryRun: true }));
  const forced = await project.cleanUp({ dryRun: true, ...FORCE });

  expect(plain).toMatchObject({
    removed: false,
    blockers: [{ code: "untracked" }],
    ignored: [".env", "node_modules/"],
  });
  expect(forced).toMatchObject({ removed: false, blockers: [], bypassed: [{ code: "untracked" }] });
  expect(await fingerprint(task.path)).toEqual(before);
  expect(await project.primary.git("for-each-ref", "refs/integration-guard")).toBe("");
});

test("an override saves edited, staged, overlooked and untracked work, and no ignored file", async () => {
  const project = await Project.create({ files: { "local.cfg": "default\n", "old.txt": "old\n" } });
  const task = await project.task();
  await task.shell("echo staged > a.txt && git add a.txt && git update-index --skip-worktree local.cfg");
  await task.write({
    "a.txt": "edited\n",
    "local.cfg": "mine\n",
    "old.txt": null,
    "dir/né w*": "new\n",
    ".env": "KEY",
  });

  const { savedRefs, keptFolders } = await project.cleanUp(FORCE);

  const [ref] = savedRefs;
  const paths = [`${ref}:a.txt`, `${ref}^2:a.txt`, `${ref}:local.cfg`, `${ref}:dir/né w*`];
  expect(await project.primary.git("show", ...paths)).toBe("edited\nstaged\nmine\nnew");
  expect(await project.primary.git("ls-tree", "--name-only", `${ref}`)).toBe(".gitignore\na.txt\ndir\nlocal.cfg");
  expect(await readdir(keptFolders[0])).toEqual([".env"]);
  expect(await readdir(dirname(task.path))).toEqual([]);
});

test("an override saves a merge that is half resolved", async () => {
  const project = await Project.create();
  const task = await project.task();
  await task.commit({ "a.txt": "ours\n" });
  await project.remote.commit({ "a.txt": "theirs\n" });
  await task.shell("git fetch && ! git merge origin/main && echo resolved > a.txt");

  const { savedRefs } = await project.cleanUp(FORCE);

  expect(await project.primary.git("show", `${savedRefs[0]}:a.txt`)).toBe("resolved");
});

test("work that was squashed counts as merged, even after the base has changed those lines again", async () => {
  const project = await Project.create();
  const task = await project.task();
  await task.commit({ "a.txt": "one\n" });
  await task.commit({ "a.txt": "two\n" });
  await task.git("commit", "--amend", "--message", "Reworded");
  await project.squashOnRemote();
  await project.remote.commit({ "a.txt": "three\n" });

  expect(await project.cleanUp()).toMatchObject({ removed: true, savedRefs: [] });
});

test("a file that is written while the remote is being asked still blocks", async () => {
  const project = await Project.create();
  const task = await project.task();
  await task.commit({ "b.txt": "b\n" });
  await project.squashOnRemote();
  await project.primary.git("config", "remote.origin.uploadpack", `touch '${task.path}/late.txt'; git upload-pack`);

  expect(await project.blockers()).toEqual(["untracked"]);
});

test("links are deleted, and what they point to is not", async () => {
  const project = await Project.create();
  const task = await project.task();
  await project.primary.write({ "node_modules/x.js": "shared\n" });
  await symlink(join(project.primary.path, "node_modules"), join(task.path, "node_modules"));
  await symlink(project.primary.path, join(task.path, "up"));
  const before = await fingerprint(project.primary.path);

  expect(await project.cleanUp(FORCE)).toMatchObject({ removed: true, ignored: ["node_modules"] });
  expect(await fingerprint(project.primary.path)).toEqual(before);
});

test.each([
  ["was left for the branch", (task: WorkTree) => task.switchTo("task"), {}],
  [
    "only a ref of this worktree's own reaches",
    (task: WorkTree) =>
      task.shell("git update-ref refs/worktree/mark HEAD && git switch task && git reflog expire --expire=now HEAD"),
    {},
  ],
  ["lost its folder", (task: WorkTree) => rm(task.path, { recursive: true }), FORCE],
])("a commit on a detached HEAD that %s gets a ref", async (_, then, options) => {
  const project = await Project.create();
  const task = await project.task();
  await task.git("switch", "--detach");
  const lone = await task.commit({ "b.txt": "b\n" });
  await then(task);

  const { removed, savedRefs } = await project.cleanUp(options);

  expect(removed).toBe(true);
  expect(await project.primary.git("for-each-ref", "--format=%(refname)", `--points-at=${lone}`)).toBeOneOf(savedRefs);
});

async function withSubmodule() {
  const project = await Project.create();
  const library = await WorkTree.create();
  await library.commit({ "lib.txt": "lib\n", ".gitignore": ".env\n" });
  await project.remote.git("-c", "protocol.file.allow=always", "submodule", "add", library.path, "lib");
  await project.remote.commit({});
  const task = await project.task();
  const initialise = () => task.git("-c", "protocol.file.allow=always", "submodule", "update", "--init");
  return { project, task, initialise, inner: new WorkTree(join(task.path, "lib")) };
}

test("a clean submodule blocks nothing, and its ignored files are kept", async () => {
  const { project, initialise, inner } = await withSubmodule();
  await inner.write({ "stray.txt": "stray\n" });
  expect(await project.blockers()).toEqual(["untracked"]);
  await inner.write({ "stray.txt": null });
  await initialise();
  await inner.write({ ".env": "KEY=1\n" });

  expect(await project.cleanUp()).toMatchObject({
    removed: true,
    ignored: ["lib/.env"],
    kept: { paths: ["lib/.env"] },
  });
});

test("work in a submodule or a nested repository blocks, and survives an override", async () => {
  const { project, task, initialise, inner } = await withSubmodule();
  await initialise();
  await inner.startBranch("side");
  const commit = await inner.commit({ "lib.txt": "patched\n" });
  await inner.git("switch", "--detach", "HEAD~");
  expect(await project.blockers()).toEqual(["unpushed"]);
  await inner.write({ "lib.txt": "edited\n" });
  await task.shell("git init nested && echo mine > nested/file");

  const [files, gitDir] = (await project.cleanUp(FORCE)).keptFolders;

  expect(await readFile(`${files}/lib/lib.txt`, "utf8")).toBe("edited\n");
  expect(await readFile(`${files}/nested/file`, "utf8")).toBe("mine\n");
  expect(await gitIn(project.folder, `--git-dir=${gitDir}/modules/lib`, "--work-tree=.", "rev-parse", "side")).toBe(
    commit,
  );
});

test("with no branch, it lists the worktrees that nobody claims and removes none", async () => {
  const project = await Project.create();
  const [idle, dirty] = [await project.task("idle"), await project.task("dirty"), await project.task("busy")];
  await dirty.write({ "a.txt": "edited\n" });
  const run = await project.liveRun("busy");

  expect(await cleanupCandidates(project.workspace)).toMatchObject([
    { branch: "idle", removed: false, blockers: [] },
    { branch: "dirty", removed: false, blockers: [{ code: "dirty" }] },
  ]);
  expect(existsSync(idle.path)).toBe(true);
  await run.end();
});

test("cleaning up again deletes nothing that has appeared at the path since", async () => {
  const project = await Project.create();
  const task = await project.task();
  await project.cleanUp();
  await task.write({ "new.txt": "someone else's\n" });

  expect(await project.cleanUp(FORCE)).toMatchObject({ removed: true });
  expect(await readdir(task.path)).toEqual(["new.txt"]);
});

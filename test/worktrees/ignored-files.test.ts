import { existsSync, statSync } from "node:fs";
import { mkdtemp, readdir, readFile, rm, symlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { gitIn } from "../support/work-tree.js";
import { afterFileOperation, crash } from "./crashes.js";
import { Project } from "./project.js";

const IGNORES = { ".gitignore": "*\n!.gitignore\n!a.txt\n!src/\n!src/**/\n!src/**/*.js\n" };
const OTHER_DISK = ["/dev/shm", "/tmp"].find(
  (path) => existsSync(path) && statSync(path).dev !== statSync(tmpdir()).dev,
);

const filesNamed = (names: string[]) => Object.fromEntries(names.map((name) => [name, `${name}\n`]));

async function filesIn(folder: string) {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  return entries
    .filter((entry) => !entry.isDirectory())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
    .sort();
}

test("only what a tool would make again is deleted", async () => {
  const project = await Project.create({ files: { ...IGNORES, "src/node_modules/fixture/index.js": "" } });
  const task = await project.task();
  const reproducible = [
    ...["node_modules/.package-lock.json", "node_modules/x/index.js", "node_modules/x/.env.example"],
    ...["web/node_modules/@a/b/index.js", "web/.next/BUILD_ID", "src/app.tsbuildinfo", "src/.DS_Store"],
    ...["env/pyvenv.cfg", "env/lib/site.py", "out/__pycache__/a.pyc", "target/CACHEDIR.TAG", "target/debug/app"],
    ...["php/vendor/autoload.php", "php/vendor/acme/lib.php", ".husky/_/pre-commit"],
  ];
  const irreplaceable = [
    ...[".env", "dev.sqlite", "out/results.csv", "dist/notes.md", "vendor/by-hand/lib.c", "constructor/a b\n.txt"],
    ...["node_modules/notes.txt", "node_modules/x/.env", "target/.env.local", "env/data/set.csv"],
    ...["src/node_modules/fixture/recorded.json", "target/scores.csv", "target/deploy/app-keypair.json"],
    ...["node_modules/.prisma/client/dev.db", "web/.next/app.sqlite", "php/vendor/acme/prod.env"],
  ];
  await task.write(filesNamed([...reproducible, ...irreplaceable]));

  const { removed, keptFolders, kept } = await project.cleanUp();

  expect(removed).toBe(true);
  expect(keptFolders).toEqual([expect.stringMatching(/\/\.git\/integration-guard\/kept\/task\.kept-\w+$/)]);
  expect(await filesIn(keptFolders[0])).toEqual(irreplaceable.sort());
  expect(kept.bytes).toBe(irreplaceable.join("").length + irreplaceable.length);
  expect(await project.primary.git("for-each-ref", "refs/integration-guard")).toBe("");
});

test("a tool's folder that ignores itself leaves nothing to keep", async () => {
  const project = await Project.create();
  const task = await project.task();
  await task.write({ ".husky/_/.gitignore": "*", ".husky/_/h": "", ".venv/.gitignore": "*" });
  await task.write(filesNamed([".venv/pyvenv.cfg", ".venv/bin/python"]));

  expect(await project.cleanUp()).toMatchObject({ removed: true, keptFolders: [] });
});

test("a copy of the primary checkout's file goes only while that is another file with the same bytes", async () => {
  const project = await Project.create({ files: IGNORES });
  const task = await project.task();
  const copies = filesNamed(["same", "edited", "fixtures/a", "data/old", "app.db"]);
  await project.primary.write(copies);
  await task.write({ ...copies, edited: "EDITED\n", ...filesNamed(["data/new", "app.db-wal", "lent"]) });
  await symlink(join(task.path, "lent"), join(project.primary.path, "lent"));
  await symlink(join(project.primary.path, "same"), join(task.path, "borrowed"));

  const { keptFolders } = await project.cleanUp();

  expect(await filesIn(keptFolders[0])).toEqual(["app.db", "app.db-wal", "data/new", "data/old", "edited", "lent"]);
});

test.each(["third_party/lib", "node_modules/lib"])("a repository in the ignored %s keeps its commits", async (path) => {
  const project = await Project.create({ files: IGNORES });
  const task = await project.task();
  await task.shell(`git init ${path} && git -C ${path} commit --allow-empty --message 'The only copy'`);

  const { keptFolders } = await project.cleanUp();

  expect(await gitIn(join(keptFolders[0], path), "log", "--format=%s")).toBe("The only copy");
});

test("a repository that was started in a tracked folder keeps its commits", async () => {
  const project = await Project.create({ files: { "lib/a.txt": "a\n" } });
  const task = await project.task();
  await task.shell("git init lib && git -C lib commit --allow-empty --message 'The only copy'");

  const { keptFolders } = await project.cleanUp();

  expect(await gitIn(join(keptFolders[0], "lib"), "log", "--format=%s")).toBe("The only copy");
});

test("results that a filter hides from git are kept", async () => {
  const files = { ".gitattributes": "*.nb filter=strip\n", "run.nb": "code\n", "idle.nb": "code\n" };
  const project = await Project.create({ files });
  await project.primary.git("config", "filter.strip.clean", "sed /^result/d");
  const task = await project.task();
  await task.shell("echo result >> run.nb && git add run.nb");

  const { keptFolders } = await project.cleanUp();

  expect(await filesIn(keptFolders[0])).toEqual(["run.nb"]);
  expect(await readFile(join(keptFolders[0], "run.nb"), "utf8")).toBe("code\nresult\n");
});

test.runIf(process.platform === "linux")("a file whose name is not UTF-8 is not lost", async () => {
  const project = await Project.create({ files: IGNORES });
  const task = await project.task();
  await task.shell(
    `mkdir -p out/__pycache__ && touch out/__pycache__/a "$(printf 'out/r\\351sultat')" "$(printf '\\351')"`,
  );
  expect(await project.blockers()).toEqual(["inspection-failed"]);
  await task.shell(`rm "$(printf '\\351')"`);

  const { keptFolders } = await project.cleanUp();

  expect(await filesIn(keptFolders[0])).toContain("out/r\ufffdsultat");
});

test.runIf(OTHER_DISK)("files are kept from a worktree on another disk", async () => {
  const project = await Project.create({ files: IGNORES });
  const path = await mkdtemp(join(OTHER_DISK, "guard-test-"));
  onTestFinished(() => rm(path, { recursive: true, force: true }));
  const task = await project.task("task", { path });
  await task.write(filesNamed([".env", "out/run"]));
  await task.shell("ln -s run out/latest && mkfifo out/pipe");

  const { keptFolders } = await project.cleanUp();

  expect(await filesIn(keptFolders[0])).toEqual([".env", "out/latest", "out/run"]);
  expect(await readFile(join(keptFolders[0], "out/latest"), "utf8")).toBe("out/run\n");
});

test("a clean-up that is killed between two files keeps both when it is run again", async () => {
  const project = await Project.create({ files: IGNORES });
  await (await project.task()).write(filesNamed(["first", "second"]));
  await crash(project, afterFileOperation("rename", "/first$"), ["cleanup", "task"]);

  const { keptFolders } = await project.cleanUp();

  expect(await filesIn(keptFolders[0])).toEqual(["first", "second"]);
});

test("the terminal says how much is kept and where, and its command drops that", async () => {
  const project = await Project.create();
  await (await project.task()).write({ ".env": "x".repeat(2500), ".husky/_/.gitignore": "*", ".husky/_/h": "" });

  expect((await project.cli("cleanup", "task", "--dry-run")).stdout).toMatch(
    /Would delete.*: `\.husky\/_\/`\n {2}Would keep 2\.5 kB .*: `\.env`/,
  );
  const { stdout } = await project.cli("cleanup", "task");
  expect((await project.cli("list")).stdout).toMatch(/2\.5 kB {2}.*task\.kept-/);

  await project.primary.shell(/`(rm -rf .*)`/.exec(stdout)[1]);
  expect(JSON.parse((await project.cli("list", "--json")).stdout).kept).toEqual([]);
});

import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sidesOfPullMerge } from "../../src/git/pull-merge.js";
import { checkNamed } from "../../src/guard/observe/check.js";
import { run } from "../support/cli.js";
import { branched, diverge } from "../support/diverge.js";
import { withoutIds } from "../support/story.js";
import { gitIn, numberedLines, scratchFolder } from "../support/work-tree.js";

const base = { "a.txt": numberedLines(), "sub/b.txt": "b\n" };
const target = { "a.txt": ["line 5.", "theirs"] };
const conflicting = () => diverge({ base, target, head: { "a.txt": ["line 5.", "ours"] } });
const clear = () => diverge({ base, target, head: { "a.txt": ["line 25.", "ours"] } });

test("prints a blocked verdict for people, and exits 1", async () => {
  const { tree } = await conflicting();

  const { code, stdout } = await run(["check", "task"], { cwd: tree.path });

  expect(code).toBe(1);
  expect(withoutIds(stdout)).toMatchInlineSnapshot(`
    "Blocked: 1 problem (head <commit>, target <commit>, merge-base <commit>)

    block  text-conflict  a.txt:5  [<id>]
      This branch and #41 changed the same part of \`a.txt\` (lines 5-9 of the merged file).
      Cause: #41, Land other work, a.txt:5
      At line 5, the target has:
        | theirs
      At line 5, this branch has:
        | ours
      Next: Run \`git merge main\`, resolve the conflict in \`a.txt\`, commit and push.

    Not checked:
      a.txt: What depends on this file's conflict is judged once that is resolved.
    "
  `);
});

test("judges HEAD from any folder, and changes no ref, index or file", async () => {
  const { tree } = await clear();
  await tree.switchTo("task");
  await tree.write({ "a.txt": "not committed\n" });
  const state = async () => [
    await tree.git("for-each-ref"),
    await readFile(join(tree.path, ".git/index")),
    await tree.git("diff"),
  ];
  const before = await state();

  const { code, stdout } = await run(["check", "--json"], { cwd: join(tree.path, "sub") });

  expect(code).toBe(0);
  expect(await tree.git("show", `${JSON.parse(stdout).tree}:a.txt`)).toMatch(/theirs.*ours/s);
  expect(await state()).toEqual(before);
});

test("prefers a branch to a tag of the same name", async () => {
  const { tree } = await conflicting();
  await tree.git("tag", "main", "main~2");

  expect((await run(["check", "task", "--target", "main", "--repo", tree.path])).code).toBe(1);
});

test("says which uncommitted files of the branch's checkout the verdict leaves out", async () => {
  const { tree } = await clear();
  await tree.switchTo("task");
  const check = async (...args: string[]) => (await run(["check", ...args], { cwd: tree.path })).stdout;
  expect(await check()).not.toContain("uncommitted");

  await tree.write({ "draft.ts": "export const unfinished =\n" });

  expect(await check()).toMatch(/^Clear.*1 uncommitted file: `draft.ts`/s);
  expect(JSON.parse(await check("task", "--json")).uncommitted).toEqual(["draft.ts"]);
  expect(await check("main")).not.toContain("uncommitted");
});

test("runs none of the repository's merge drivers", async () => {
  const { tree } = await conflicting();
  const mark = join(tree.path, "driver-ran");
  await tree.git("config", "merge.mine.driver", `touch '${mark}'`);
  await tree.commit({ ".gitattributes": "* merge=mine\n" });

  expect((await run(["check", "task"], { cwd: tree.path })).code).toBe(1);
  expect(existsSync(mark)).toBe(false);
});

test("in a clone, aims at origin's default branch; a shallow one is not taken for unrelated history", async () => {
  const { tree } = await conflicting();
  const clone = await scratchFolder();
  await gitIn(clone, "clone", "--quiet", "--depth=1", "--no-single-branch", `file://${tree.path}`, ".");
  expect(await run(["check", "origin/task"], { cwd: clone })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("--unshallow"),
  });

  await gitIn(clone, "fetch", "--quiet", "--unshallow");

  expect((await run(["check", "origin/task"], { cwd: clone })).stdout).toContain(
    "git fetch origin && git merge origin/main",
  );
});

test("on GitHub's merge of a pull request, judges the pull request", async () => {
  const keys = (first: string, last: string) => `{\n${first}"a": 1,\n"b": 1,\n"c": 1,\n${last}"d": 1\n}\n`;
  const { tree } = await branched({
    base: { "en.json": keys("", "") },
    target: { "en.json": keys('"same": 1,\n', "") },
    head: { "en.json": keys("", '"same": 2,\n') },
  });
  const [target, head] = (await tree.git("rev-parse", "main", "task")).split("\n");
  const mergedTree = await tree.git("merge-tree", "--write-tree", target, head);
  const merge = (message: string) => tree.git("commit-tree", mergedTree, "-p", target, "-p", head, "-m", message);
  const [githubs, other] = [await merge(`Merge ${head} into ${target}`), await merge("Merge task")];
  await tree.git("update-ref", "refs/pull/7/merge", githubs);

  const clone = await scratchFolder();
  await gitIn(clone, "init", "--quiet");
  await gitIn(clone, "remote", "add", "origin", `file://${tree.path}`);
  await gitIn(clone, "fetch", "--quiet", "--depth=1", "origin", "refs/pull/7/merge");
  await gitIn(clone, "checkout", "--quiet", "FETCH_HEAD");
  await expect(checkNamed({ repo: clone, head: "HEAD" })).rejects.toThrow("`git fetch --unshallow`");
  await gitIn(clone, "fetch", "--quiet", "--unshallow");

  const { code, stdout } = await run(["check", "--json"], { cwd: clone });
  const findings = [{ rule: "duplicate-key", next: expect.stringContaining("git merge origin/main") }];
  expect([code, JSON.parse(stdout)]).toMatchObject([1, { target, head, findings }]);

  expect(await sidesOfPullMerge({ path: tree.path }, other)).toBeUndefined();
  await tree.git("update-ref", "refs/remotes/pull/7/merge", other);
  expect(await sidesOfPullMerge({ path: tree.path }, other)).toEqual({ target, head });
});

test("refuses a settings file over its limit", async () => {
  const { verdict } = await diverge({
    base,
    target,
    head: { ".github/integration-guard.yml": `#${"x".repeat(65_536)}` },
  });

  expect(verdict.findings).toMatchObject([{ rule: "bad-settings", message: expect.stringContaining("64 KB") }]);
});

test.for([
  [["check", "nowhere"], "`nowhere` names no commit here"],
  [["check", "--", "--all"], "`--all` names no commit here"],
  [["check", "--repo", "no/such/folder"], "Cannot open a git repository"],
  [["check", "--frobnicate"], "unknown option"],
  [["frobnicate"], "unknown command"],
] as const)("exits 2 for %j", async ([args, message]) => {
  const { tree } = await clear();

  expect(await run([...args], { cwd: tree.path })).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});

test("with --json, an error is one JSON document too", async () => {
  const { code, stdout } = await run(["check", "--json"], { cwd: await scratchFolder() });

  expect([code, JSON.parse(stdout)]).toEqual([2, { error: expect.stringContaining("Cannot open a git repository") }]);
});

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdir } from "node:fs/promises";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { mergesTargetIn } from "../../src/analysis/replay/past-merges.js";
import { replay } from "../../src/analysis/replay/replay.js";
import { replayInTerminal } from "../../src/messages/replay.js";
import { BUILT_CLI, run } from "../support/cli.js";
import { judge } from "../support/judge.js";
import { withoutIds } from "../support/story.js";
import { type Edits, gitEnv, gitIn, numberedLines, scratchFolder, WorkTree } from "../support/work-tree.js";

const start = { "a.txt": numberedLines(), "keys.yml": "one: 1\ntwo: 2\nthree: 3\n", "main.c": numberedLines() };
const keyFirst: Edits = { "keys.yml": ["one: 1", "port: 80\none: 1"] };
const keyLast: Edits = { "keys.yml": ["three: 3", "three: 3\nport: 81"] };

/** A repository at `start` with these branches, and `main` checked out. */
async function withBranches(branches: Record<string, Edits>) {
  const tree = await WorkTree.create();
  await tree.commit(start, "Start");
  const heads: Record<string, string> = {};
  for (const [name, edits] of Object.entries(branches)) {
    await tree.startBranch(name, "main");
    heads[name] = await tree.commit(edits, `Work on ${name}`);
  }
  await tree.switchTo("main");
  return { tree, heads };
}

function mergePull(tree: WorkTree, branch: string, pull: number, ...options: string[]) {
  const message = `Merge pull request #${pull} from acme/${branch}\n\nWork on ${branch}`;
  return tree.git("merge", "--quiet", "--no-ff", ...options, "--message", message, branch);
}

async function squash(tree: WorkTree, branch: string, pull: number) {
  await tree.git("merge", "--quiet", "--squash", branch);
  return tree.commit({}, `Work on ${branch} (#${pull})`);
}

const replayIn = (repo: string, request = {}) => replay({ repo, last: 100, ...request }, judge);

test("reports what each past merge would have met, and adds nothing to the repository", async () => {
  const { tree, heads } = await withBranches({
    first: { ...keyFirst, "a.txt": ["line 5.", "first"], "main.c": ["line 5.", "first"] },
    second: { ...keyLast, "main.c": ["line 25.", "second"] },
    third: { "a.txt": ["line 5.", "third"] },
    fetched: { "b.txt": "b\n" },
    unfetched: { "c.txt": "c\n" },
  });
  await mergePull(tree, "first", 1);
  await mergePull(tree, "second", 2);
  await mergePull(tree, "third", 3, "--strategy-option=theirs");
  await squash(tree, "fetched", 4);
  await squash(tree, "unfetched", 5);
  await tree.git("update-ref", "refs/pull/4/head", heads.fetched);
  const files = async () => (await readdir(tree.path, { recursive: true })).sort();
  const before = await files();

  const { code, stdout, stderr } = await run(["replay"], { cwd: tree.path });

  expect(code).toBe(0);
  expect(await files()).toEqual(before);
  expect(stderr).toMatch(/^\[1\/4] \w{10} #4 Work on fetched\n.*\n.*\n\[4\/4] \w{10} #1 Work on first\n$/);
  expect(
    withoutIds(stdout)
      .replace(/\d+\.\d+ s/g, "<time>")
      .replace(/(?<=\S) {2,}/g, "  "),
  ).toMatchInlineSnapshot(`
    "Commit  Verdict  Unchecked  Time  Title
    <commit>  clear  <time>  #4 Work on fetched
    <commit>  conflicted  <time>  #3 Work on third
    <commit>  blocked  1 path  <time>  #2 Work on second
    <commit>  clear  <time>  #1 Work on first

    <commit> #3 Work on third
      block  text-conflict  a.txt:5
        This branch and #1 changed the same part of \`a.txt\` (lines 5-9 of the merged file).

    <commit> #2 Work on second
      block  duplicate-key  keys.yml:5
        Merged with #1, this branch leaves \`keys.yml\` with \`port\` twice.

    Rule  Merges blocked  Merges warned
    duplicate-key  1  0
    text-conflict  1  0

    Not checked:
      1 merge, main.c: No analysis for C.

    Replayed 4 merges on \`main\` in <time>. In 3, the target had moved on.
      2  50%  clear
      0  0%  clear, with a warning
      1  25%  blocked, though git found no conflict
      1  25%  had a text conflict that is not settled
      1  25%  were partly unchecked

    Skipped 1 commit: squashed, and the pull request's head is not here. Run \`git fetch origin '+refs/pull/*/head:refs/pull/*/head'\`.
    "
  `);
});

test("prints one JSON document for the last merges of a bare repository", async () => {
  const { tree, heads } = await withBranches({ first: keyFirst, second: keyLast });
  await mergePull(tree, "first", 1);
  await mergePull(tree, "second", 2);
  const bare = await scratchFolder();
  await gitIn(bare, "clone", "--quiet", "--bare", tree.path, ".");

  const { code, stdout } = await run(["replay", "--last", "1", "--json", "--repo", bare]);

  const [commit, target] = (await tree.git("rev-parse", "main", "main^")).split("\n");
  const findings = [{ rule: "duplicate-key", causes: [{ pull: 1 }] }];
  expect(code).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    merges: [{ commit, pull: 2, kind: "merge", verdict: { outcome: "blocked", target, head: heads.second, findings } }],
    summary: { merges: 1, blocked: 1 },
  });
});

test("judges an octopus head by head, under the settings of today", async () => {
  const { tree, heads } = await withBranches({ first: keyFirst, second: keyLast });
  await tree.git("merge", "--quiet", "--no-ff", "--no-edit", "first", "second");
  await tree.commit({ ".github/integration-guard.yml": "rules:\n  duplicate-key: warn\n" });

  const findings = [{ severity: "warn", causes: [{ commit: heads.first }] }];
  expect((await replayIn(tree.path)).merges).toMatchObject([
    { kind: "octopus", verdict: { head: heads.first, findings: [] } },
    { kind: "octopus", verdict: { head: heads.second, findings } },
  ]);

  await tree.commit({ ".github/integration-guard.yml": ["warn", "shout"] });
  await expect(replayIn(tree.path)).rejects.toThrow(/is invalid.*Line 2/);
});

test("after a back-merge, takes the second parent for the target and finds the merges behind it", async () => {
  const { tree, heads } = await withBranches({ first: keyFirst, second: keyLast });
  await mergePull(tree, "first", 1);
  const target = await tree.git("rev-parse", "main");
  await tree.shell("git switch -q second && git merge -q main && git switch -q main && git merge -q --ff-only second");

  expect((await replayIn(tree.path)).merges).toMatchObject([
    { kind: "back-merge", verdict: { target, head: heads.second, findings: [{ causes: [{ pull: 1 }] }] } },
    { kind: "merge", pull: 1 },
  ]);
});

test.for([
  ["Merge branch 'main' into task", "origin/main", true],
  ["Merge branch 'master' of example.com:acme/app", "main", true],
  ["Merge remote-tracking branch 'upstream/release/2' into task", "refs/heads/release/2", true],
  ["Merge branch 'main' into develop", "develop", false],
  ["Merge remote-tracking branch 'contributor/main'", "main", false],
  ["Merge pull request #4 from contributor/main", "main", false],
] as const)("%j on %s merges the target in: %s", ([subject, target, expected]) => {
  expect(mergesTargetIn(subject, target)).toBe(expected);
});

test("takes a squash's head from a remote's pr/ refs, unless it holds other changes", async () => {
  const { tree, heads } = await withBranches({ first: keyFirst, other: { "b.txt": "b\n" } });
  await tree.git("merge", "--quiet", "--squash", "first");
  await tree.commit({ "keys.yml": ["80", "8080"] }, "Squash, and touch up (#1)");
  await tree.commit({ "c.txt": "c\n" }, "Name an issue (#2)");
  await tree.git("update-ref", "refs/remotes/origin/pr/1", heads.first);
  await tree.git("update-ref", "refs/pull/2/head", heads.other);

  expect(await replayIn(tree.path)).toMatchObject({
    merges: [{ pull: 1, kind: "squash", verdict: { head: heads.first } }],
    skipped: [{ pull: 2, reason: "other-head" }],
  });
});

test.for([
  ["--depth=2", "shallow-clone", "git fetch --unshallow"],
  ["--filter=blob:none", "partial-clone", "without `--filter`"],
] as const)("skips what a clone made with %s cannot judge, and says how to get it", async ([option, reason, fix]) => {
  const { tree } = await withBranches({ first: keyFirst, second: keyLast });
  await mergePull(tree, "first", 1);
  await mergePull(tree, "second", 2);
  await tree.git("config", "uploadpack.allowFilter", "true");
  const clone = await scratchFolder();
  await gitIn(clone, "clone", "--quiet", "--bare", option, `file://${tree.path}`, ".");

  const report = await replayIn(clone);

  expect(report.skipped[0]).toMatchObject({ pull: 2, reason });
  expect(report.summary.blocked).toBe(0);
  expect(replayInTerminal(report)).toContain(fix);
});

test("finds nothing in an empty repository, follows HEAD where no branch has a usual name, and refuses an unknown one", async () => {
  const empty = await WorkTree.create();
  expect(replayInTerminal(await replayIn(empty.path))).toMatch(/^No merges to replay/);
  await expect(replayIn(empty.path, { target: "nowhere" })).rejects.toThrow("`nowhere` names no commit here");

  const { tree } = await withBranches({ first: keyFirst });
  await mergePull(tree, "first", 1);
  await tree.git("branch", "--move", "trunk");
  expect(await replayIn(tree.path)).toMatchObject({ target: "HEAD", merges: [{ pull: 1 }] });
});

test("when interrupted, prints what it has and leaves no folder behind", async () => {
  const { tree } = await withBranches({ first: keyFirst });
  await mergePull(tree, "first", 1);
  // So many that the replay cannot end before the signal comes.
  const merge = "commit refs/heads/main\ncommitter Agent <agent@example.com> 2000000000 +0000\ndata 0\n";
  const stream = `${merge}from main^0\nmerge first^0\n${`${merge}merge first^0\n`.repeat(999)}`;
  await tree.write({ stream });
  await tree.shell("git fast-import --quiet < stream");
  const TMPDIR = await scratchFolder();
  const args = [BUILT_CLI, "replay", "--json", "--last=1000"];
  const child = spawn(process.execPath, args, { cwd: tree.path, env: { ...gitEnv, TMPDIR } });

  child.stderr.once("data", () => child.kill("SIGINT"));
  const [stdout, [code]] = await Promise.all([text(child.stdout), once(child, "exit")]);

  expect([code, JSON.parse(stdout).isInterrupted]).toEqual([130, true]);
  expect(await readdir(TMPDIR)).toEqual([]);
});

test.for(["0", "1.5"])("refuses --last %s", async (last) => {
  const { code, stdout } = await run(["replay", "--json", "--last", last]);

  expect([code, JSON.parse(stdout)]).toEqual([2, { error: expect.stringContaining("a whole number, 1 or more") }]);
});

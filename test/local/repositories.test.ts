import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { landLocally } from "../../src/local/land.js";
import { run } from "../support/cli.js";
import { gitIn, lines, numberedLines, WorkTree } from "../support/work-tree.js";
import { Machine, SETTINGS, writeScript } from "./fixture.js";

test("runs none of the user's merge drivers, and no hook but pre-push", async () => {
  const machine = await Machine.create({ ".gitattributes": "* merge=mine\n" });
  await machine.worktree("task", { "a.txt": ["line 25.", "ours"] });
  await machine.pushElsewhere({ "a.txt": ["line 5.", "theirs"] });
  const mark = join(machine.root, "ran");
  await machine.primary.git("config", "merge.mine.driver", `touch '${mark}'`);
  await machine.primary.git("config", "core.hooksPath", join(machine.root, "hooks"));
  await writeScript(join(machine.root, "hooks/reference-transaction"), `touch '${mark}'`);

  expect((await machine.land("task")).state).toBe("done");
  expect(existsSync(mark)).toBe(false);
});

test("reaches the remote through the user's URL rewrite, push URL and ssh command", async () => {
  const machine = await Machine.create();
  await machine.worktree("task", { "b.txt": "b\n" });
  await machine.pushElsewhere({ "c.txt": "c\n" });
  const [ssh, log] = [join(machine.root, "ssh"), join(machine.root, "ssh.log")];
  await writeScript(ssh, `echo "$@" >> '${log}'; exec sh -c "$2"`);
  await machine.primary.git("remote", "set-url", "origin", "short:remote.git");
  await machine.primary.git("remote", "set-url", "--push", "origin", `writer.invalid:${machine.remote}`);
  const rewrite = { GIT_CONFIG_KEY_0: `url.${machine.root}/.insteadOf`, GIT_CONFIG_VALUE_0: "short:" };
  const env = { ...rewrite, GIT_CONFIG_COUNT: "1", GIT_SSH_COMMAND: ssh, GIT_SSH_VARIANT: "simple" };

  const { commit } = await landLocally(await machine.open({ env }), "task");

  expect(commit).toBe(await machine.tip());
  expect(await readFile(log, "utf8")).toMatch(/^writer.invalid git-receive-pack [^\n]+\n$/);
});

test("moves the target and nothing else, whatever the user's pushes and fetches would do", async () => {
  const machine = await Machine.create();
  const { primary } = machine;
  await machine.worktree("task", { "b.txt": "b\n" });
  await primary.git("tag", "--annotate", "--message=Private", "v1", "task");
  await machine.inRemote("branch", "theirs", "main");
  await machine.pushElsewhere({ "c.txt": "c\n" });
  await primary.git("config", "remote.origin.mirror", "true");
  await primary.git("config", "remote.origin.push", "+refs/heads/*:refs/heads/*");
  await primary.git("config", "remote.origin.fetch", "+refs/*:refs/*");
  await primary.git("config", "push.followTags", "true");
  await primary.git("config", "fetch.prune", "true");
  const before = [await machine.snapshot(), await primary.git("for-each-ref", "refs/heads", "refs/tags")];
  // The target is rewound between the fetch and the push.
  const once = join(machine.root, "rewound");
  const rewind = `[ -e '${once}' ] || git -C "$1" update-ref refs/heads/main theirs; touch '${once}'`;
  await writeScript(join(machine.root, "receive"), `${rewind}; exec git receive-pack "$1"`);
  await primary.git("config", "remote.origin.receivepack", join(machine.root, "receive"));

  expect((await machine.land("task")).state).toBe("done");

  expect(await machine.landedFiles()).toEqual(["a.txt", "b.txt"]);
  expect(await machine.inRemote("for-each-ref", "--format=%(refname)")).toBe("refs/heads/main\nrefs/heads/theirs");
  expect([await machine.snapshot(), await primary.git("for-each-ref", "refs/heads", "refs/tags")]).toEqual(before);
});

test("a fetch outlasts someone else's `git worktree add`", async () => {
  const machine = await Machine.create();
  await machine.worktree("task", { "b.txt": "b\n" });
  await machine.worktree("new");
  await machine.pushElsewhere({ "c.txt": "c\n" });
  // The first request asks for the tip, and the second is the fetch, which finds git's placeholder for a HEAD.
  const [upload, head] = [join(machine.root, "upload"), join(machine.primary.path, ".git/worktrees/new/HEAD")];
  const rewrite = `[ $(wc -l < "$0.calls") -eq 2 ] && echo ${"0".repeat(40)} || echo ref: refs/heads/new`;
  await writeScript(upload, `echo >> "$0.calls"; (${rewrite}) > '${head}'; exec git upload-pack "$1"`);
  await machine.primary.git("config", "remote.origin.uploadpack", upload);

  expect((await machine.land("task")).state).toBe("done");
});

test("lands from a shallow clone, and does not take one that lacks the merge-base for unrelated history", async () => {
  const machine = await Machine.create();
  await (await machine.worktree("old", { "old.txt": "o\n" })).git("push", "--quiet", "origin", "old");
  await machine.pushElsewhere({ "c.txt": "c\n" });
  const shallow = new WorkTree(join(machine.root, "shallow"));
  await gitIn(machine.root, "clone", "--depth=1", "--no-single-branch", `file://${machine.remote}`, shallow.path);
  await shallow.git("branch", "old", "origin/old");
  await shallow.startBranch("task");
  await shallow.commit({ "b.txt": "b\n" });
  await machine.pushElsewhere({ "d.txt": "d\n" });
  const guard = await machine.open({}, shallow.path);

  expect(await landLocally(guard, "task")).toMatchObject({ state: "done", verdict: { findings: [] } });
  await expect(landLocally(guard, "old")).rejects.toThrow("git fetch --unshallow");

  await shallow.git("fetch", "--quiet", "--unshallow");
  expect((await landLocally(guard, "old")).state).toBe("done");
});

test.each(["blob:none", "tree:0"])("judges and lands in a sparse clone made with --filter=%s", async (filter) => {
  const outOfSight = Array.from({ length: 20 }, (_, at) => [`far/${at}.txt`, `${at}\n`]);
  const machine = await Machine.create(Object.fromEntries(outOfSight));
  await machine.inRemote("config", "uploadpack.allowFilter", "true");
  await machine.pushElsewhere({ "a.txt": numberedLines(40) });
  const partial = new WorkTree(join(machine.root, "partial"));
  await gitIn(machine.root, "clone", "--sparse", `--filter=${filter}`, `file://${machine.remote}`, partial.path);
  await partial.startBranch("stale");
  await partial.commit({ "a.txt": numberedLines(), "new.txt": "new\n" });
  await partial.startBranch("task", "main");
  await partial.commit({ "a.txt": ["line 25.", "ours"] });
  await machine.pushElsewhere({ "a.txt": ["line 5.", "theirs"], [SETTINGS]: "strategy: squash\n" });
  await partial.git("fetch", "--quiet");
  const [guard, config] = [await machine.open({}, partial.path), await partial.git("config", "--list")];

  expect(await landLocally(guard, "task")).toMatchObject({ state: "done", verdict: { findings: [], unchecked: [] } });
  expect(await machine.inRemote("show", "main:a.txt")).toMatch(/theirs.*ours/s);
  expect((await landLocally(guard, "stale")).verdict.findings).toMatchObject([{ rule: "silent-revert" }]);
  expect(await partial.git("config", "--list")).toBe(config);
});

test.each(["status", "check"])("in a partial clone, %s fetches a file that it lacks", async (command) => {
  const machine = await Machine.create();
  await machine.inRemote("config", "uploadpack.allowFilter", "true");
  const partial = new WorkTree(join(machine.root, "partial"));
  await gitIn(machine.root, "clone", "--filter=blob:none", `file://${machine.remote}`, partial.path);
  await partial.startBranch("task");
  await partial.commit({ "a.txt": ["line 25.", "ours"] });
  await machine.pushElsewhere({ "a.txt": ["line 5.", "theirs"], [SETTINGS]: "strategy: squash\n" });
  await partial.git("fetch", "--quiet");

  expect(await run([command], { cwd: partial.path })).toMatchObject({ code: 0, stderr: "" });
});

test("uploads LFS files before the push, and pushes nothing if that fails", async () => {
  const machine = await Machine.create({ ".gitattributes": "*.bin filter=lfs\n" });
  const pointer = lines("version https://git-lfs.github.com/spec/v1", `oid sha256:${"a".repeat(64)}`, "size 1");
  await machine.worktree("plain", { "b.txt": "b\n" });
  await machine.worktree("task", { "model.bin": pointer });
  const [lfs, log] = [join(machine.root, "bin/git-lfs"), join(machine.root, "lfs.log")];
  const guard = await machine.open({ env: { PATH: `${join(machine.root, "bin")}:${process.env.PATH}` } });
  await writeScript(lfs, "echo 'over quota' >&2; exit 2");

  const { commit: before } = await landLocally(guard, "plain");
  expect((await landLocally(guard, "task")).reason).toMatch(/git lfs push.*over quota/s);
  expect(await machine.tip()).toBe(before);

  await writeScript(lfs, `echo "$@" $(git --git-dir='${machine.remote}' rev-parse main) > '${log}'`);
  const { commit } = await landLocally(guard, "task");
  expect(await readFile(log, "utf8")).toBe(`push origin ${commit} ${before}\n`);
});

test("refuses a submodule commit that exists only on this machine", async () => {
  const [machine, library] = [await Machine.create(), await Machine.create()];
  const tree = await machine.worktree("task");
  await tree.git("-c", "protocol.file.allow=always", "submodule", "--quiet", "add", library.remote, "lib");
  await tree.git("-C", "lib", "remote", "set-branches", "origin", "main");
  const submodule = new WorkTree(join(tree.path, "lib"));
  await submodule.commit({ "new.txt": "n\n" });
  await tree.commit({});

  expect((await machine.land("task")).reason).toMatch(/Submodule `lib`.*Push that commit/);

  await submodule.git("push", "--quiet", "origin", "HEAD:untracked-here");
  expect((await machine.land("task")).state).toBe("done");
});

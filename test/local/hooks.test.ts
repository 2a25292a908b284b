import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { pushBranch } from "../../src/git/pre-push.js";
import { awaitLanding } from "../../src/local/branches.js";
import { landLocally } from "../../src/local/land.js";
import { requestLanding } from "../../src/local/request.js";
import { branchSubject } from "../../src/model/card.js";
import { run } from "../support/cli.js";
import { gitIsAtLeast } from "../support/git-version.js";
import { Machine, writeScript } from "./fixture.js";

const SCANNER = `while read -r _ new _ old; do
  if git diff "$old" "$new" | grep SECRET; then printf '\\033[31mA leak.\\033[0m\\n' >&2; exit 1; fi
done`;

async function withScanner() {
  const machine = await Machine.create();
  await writeScript(join(machine.primary.path, ".git/hooks/pre-push"), SCANNER);
  return machine;
}

test("the pre-push hook gets what git would give it, and comes from the primary checkout", async () => {
  const machine = await Machine.create();
  const tree = await machine.worktree("task");
  const log = join(machine.root, "log");
  await machine.primary.git("config", "core.hooksPath", "hooks");
  await writeScript(join(tree.path, "hooks/pre-push"), `echo "the branch's" >> '${log}'`);
  const head = await tree.commit({});
  const record = `echo "$@" "$(git config core.hooksPath)" "$(cat)" >> '${log}'`;
  await writeScript(join(machine.primary.path, "hooks/pre-push"), record);
  const before = await machine.tip();

  await run(["land", "task"], { cwd: tree.path });
  await pushBranch((await machine.open({}, tree.path)).workspace.home, "origin", { branch: "task", head });

  const commit = await machine.tip();
  expect((await readFile(log, "utf8")).trim().split("\n")).toEqual([
    `origin ${machine.remote} hooks ${commit} ${commit} refs/heads/main ${before}`,
    `origin ${machine.remote} hooks ${head} ${head} refs/heads/task ${"0".repeat(40)}`,
  ]);
});

test("a hook that refuses is quoted, and --no-verify skips it", async () => {
  const machine = await withScanner();
  await machine.worktree("task", { "key.txt": "SECRET\n" });

  expect((await machine.land("task")).reason).toMatch(/pre-push hook refused.*\+SECRET\n {2}A leak\.\n/s);
  expect(await machine.landedFiles()).toEqual(["a.txt"]);
  expect((await run(["status", "--verbose"], { cwd: machine.primary.path })).stdout).toMatch(
    /next +Your pre-push hook refused/,
  );

  expect((await run(["land", "task", "--no-verify"], { cwd: machine.primary.path })).code).toBe(0);
});

test.each([
  ["the holder of the lease", "mine"],
  ["a request that waits", "theirs"],
])("--no-verify from %s covers that card alone", async (_, excused) => {
  const machine = await withScanner();
  await machine.worktree("mine", { "mine.txt": "SECRET\n" });
  const head = await (await machine.worktree("theirs")).commit({ "theirs.txt": "SECRET\n" });
  const guard = await machine.guard();
  const actor = { id: 0, login: "Agent", email: "agent@example.com", bot: false };
  const wish = { subject: branchSubject("theirs"), branch: "theirs", head, actor, noVerify: excused === "theirs" };
  const leave = await awaitLanding(guard, wish);
  await requestLanding(guard, wish);

  await machine.land("mine", { noVerify: excused === "mine" });
  await leave();

  expect(await machine.landedFiles()).toEqual(["a.txt", `${excused}.txt`]);
});

test.each([{ HUSKY: "0" }, { GIT_CONFIG_PARAMETERS: "'core.hooksPath'='/dev/null'" }])(
  "%j in the holder of the lease covers its own card alone",
  async (env) => {
    const machine = await Machine.create();
    await writeScript(join(machine.primary.path, ".git/hooks/pre-push"), `[ "$HUSKY" = 0 ] && exit\n${SCANNER}`);
    await machine.worktree("mine", { "mine.txt": "SECRET\n" });
    const head = await (await machine.worktree("theirs")).commit({ "theirs.txt": "SECRET\n" });
    const guard = await machine.guard();
    const actor = { id: 0, login: "Agent", email: "agent@example.com", bot: false };
    const wish = { subject: branchSubject("theirs"), branch: "theirs", head, actor };
    const leave = await awaitLanding(guard, wish);
    await requestLanding(guard, wish);

    await landLocally(await machine.open({ env }), "mine");
    await leave();

    expect(await machine.landedFiles()).toEqual(["a.txt", "mine.txt"]);
  },
);

test("--no-verify ends with its command", async () => {
  const machine = await withScanner();
  await machine.worktree("task", { "key.txt": "SECRET\n" });
  await machine.land("task", { noVerify: true, signal: AbortSignal.abort() });

  expect((await machine.land("task")).reason).toContain("pre-push hook refused");
});

test.runIf(gitIsAtLeast(2, 54)).each([
  ["a remote", Machine.create],
  ["no remote", Machine.withoutRemote],
])("with %s, no hook in configuration runs, other than pre-push", async (_, create) => {
  const machine = await create();
  const mark = join(machine.root, "ran");
  await machine.primary.git("config", "hook.my.script.command", `touch '${mark}'; :`);
  for (const event of ["post-checkout", "reference-transaction", "post-index-change", "pre-receive", "post-receive"]) {
    await machine.primary.git("config", "--add", "hook.my.script.event", event);
  }
  const tree = await machine.managed("task");
  await tree.write({ "b.txt": "b\n" });
  await tree.shell("for step in 'add .' 'commit -m Work'; do git -c hook.my.script.enabled=false $step; done");

  expect(await machine.land("task")).toMatchObject({ state: "done", worktree: { removed: true } });
  expect(existsSync(mark)).toBe(false);
});

test.runIf(gitIsAtLeast(2, 54))("a pre-push hook in configuration is obeyed, and skipped on request", async () => {
  const machine = await Machine.create();
  await machine.worktree("task", { "b.txt": "b\n" });
  await machine.primary.shell("git config hook.scan.event pre-push && git config hook.scan.command false");

  expect((await machine.land("task")).reason).toContain("pre-push hook refused");
  expect((await machine.land("task", { noVerify: true })).state).toBe("done");
});

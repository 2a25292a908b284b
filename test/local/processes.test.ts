import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readdir, utimes } from "node:fs/promises";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { syncCards } from "../../src/local/sync.js";
import { openAttempts } from "../../src/store/attempts.js";
import { latestCard } from "../../src/store/cards.js";
import { databaseUrlIn } from "../../src/worktrees/workspace.js";
import { BUILT_CLI, run } from "../support/cli.js";
import { expireLeases } from "../support/leases.js";
import { gitEnv, WorkTree } from "../support/work-tree.js";
import { Machine, writeScript } from "./fixture.js";

const REAL_GIT = execFileSync("sh", ["-c", "command -v git"]).toString().trim();

test("ten agents create, commit and land at once, and the dirty primary checkout stays as it was", {
  timeout: 300_000,
}, async () => {
  const machine = await Machine.create();
  await machine.primary.startBranch("mine");
  await machine.primary.write({ "staged.txt": "staged\n" });
  await machine.primary.git("add", "staged.txt");
  await machine.primary.write({ "a.txt": "edited\n", ".env": "SECRET=1\n" });
  // A `git status` would now rewrite the index.
  await utimes(join(machine.primary.path, "staged.txt"), 1, 1);
  const before = await machine.snapshot();
  const names = Array.from({ length: 10 }, (_, index) => `agent-${index}`);

  const results = await Promise.all(
    names.map(async (name, index) => {
      const options = { cwd: machine.primary.path, env: { GIT_AUTHOR_NAME: name } };
      const tree = new WorkTree(JSON.parse((await run(["worktree", "create", name, "--json"], options)).stdout).path);
      const head = await tree.commit({ [`${name}.txt`]: "work\n", "a.txt": [`line ${index * 3 + 1}.`, name] });
      return { name, head, ...(await run(["land", name, "--json"], options)) };
    }),
  );

  expect(results).toMatchObject(names.map(() => ({ code: 0 })));
  const log = await machine.inRemote("log", "--first-parent", "--merges", "--format=%H %an %P", "main");
  expect(
    log
      .replace(/ \w{40} /g, " ")
      .split("\n")
      .sort(),
  ).toEqual(results.map(({ name, head, stdout }) => `${JSON.parse(stdout).commit} ${name} ${head}`).sort());
  expect((await machine.inRemote("show", "main:a.txt")).match(/agent-\d/g)).toEqual(names);
  expect(await machine.snapshot()).toEqual(before);
  expect(await readdir(`${machine.primary.path}.worktrees`)).toEqual([]);
});

const DIE = "{ kill -9 $PPID; exit 1; }";
const DEATHS = {
  "while it merges": `[ "$1" = hash-object ] && ${DIE}`,
  "when the attempt is stored": `[ -e "$0.built" ] && ${DIE}; [ "$1" = hash-object ] && touch "$0.built"`,
  "before the push": `[ "$1" = push ] && ${DIE}`,
  "after the push": `[ "$1" = push ] && '${REAL_GIT}' "$@" && ${DIE}`,
  "after Done": `[ "$1" = ls-files ] && ${DIE}`,
};

/** Runs `land task` with a git that kills it. */
async function landAndDie(machine: Machine, when: keyof typeof DEATHS) {
  const bin = join(machine.root, "bin");
  await writeScript(join(bin, "git"), `${DEATHS[when]}\nexec '${REAL_GIT}' "$@"`);
  const env = { PATH: `${bin}:${process.env.PATH}` };
  const { stdout, stderr } = await run(["land", "task"], { cwd: machine.primary.path, env });
  expect(stdout + stderr).toBe("");
  await expireLeases(databaseUrlIn((await machine.guard()).workspace.repository));
}

test.for([
  ["while it merges", undefined, false],
  ["when the attempt is stored", "built", false],
  ["before the push", "pushing", false],
  ["after the push", "pushing", true],
  ["after Done", undefined, true],
] as const)(
  "killed %s, it lands once and removes the worktree when it is run again",
  async ([when, stage, arrived]) => {
    const machine = await Machine.create();
    await (await machine.managed("task")).commit({ "b.txt": "b\n" });
    const { workspace, repositoryId } = await machine.guard();
    await landAndDie(machine, when);
    expect((await openAttempts(workspace.store.db, repositoryId))[0]?.stage).toBe(stage);
    expect((await machine.landedFiles()).includes("b.txt")).toBe(arrived);

    const reply = await machine.land("task");

    expect(reply).toMatchObject({ state: "done", reason: null, worktree: { removed: true } });
    expect(await machine.inRemote("rev-list", "--merges", "main")).toBe(reply.commit);
  },
);

async function stateAtNextLook(machine: Machine) {
  const guard = await machine.guard();
  await syncCards(guard);
  return (await latestCard(guard.workspace.store.db, { repositoryId: guard.repositoryId, subject: "branch/task" }))
    .state;
}

test.for([
  ["before the push", "working"],
  ["after the push", "done"],
] as const)("killed %s, the card is %s at the next look", async ([when, state]) => {
  const machine = await Machine.create();
  await machine.worktree("task", { "b.txt": "b\n" });
  await landAndDie(machine, when);

  expect(await stateAtNextLook(machine)).toBe(state);
});

test.for(["test", "pre-push hook"])("Ctrl-C during the %s leaves the card as it was before", async (step) => {
  const machine = await Machine.create();
  await machine.worktree("task", { "b.txt": "b\n" });
  const [began, script] = [join(machine.root, "began"), join(machine.primary.path, ".git/hooks/pre-push")];
  await writeScript(script, `touch '${began}'; exec sleep 600`);
  const land = spawn(process.execPath, [BUILT_CLI, "land", "task", "--test", step === "test" ? script : ""], {
    cwd: machine.primary.path,
    env: { ...gitEnv, GUARD_CACHE_DIR: join(machine.root, "cache") },
    detached: true,
  });
  await expect.poll(() => existsSync(began)).toBe(true);

  process.kill(-land.pid, "SIGINT");

  const [said, complained, exit] = await Promise.all([text(land.stdout), text(land.stderr), once(land, "exit")]);
  expect(exit).toEqual([null, "SIGINT"]);
  expect(said, complained).toContain("The request was withdrawn");
  expect([await stateAtNextLook(machine), await machine.landedFiles()]).toEqual(["working", ["a.txt"]]);
});

test("what a killed land had not pushed, someone else's land does not push", async () => {
  const machine = await Machine.create();
  await machine.worktree("task", { "b.txt": "b\n" });
  await machine.worktree("other", { "c.txt": "c\n" });
  await landAndDie(machine, "before the push");

  await machine.land("other");

  expect(await machine.landedFiles()).toEqual(["a.txt", "c.txt"]);
});

test("commits made after a killed push had arrived land as a card of their own", async () => {
  const machine = await Machine.create();
  const tree = await machine.worktree("task", { "b.txt": "b\n" });
  await landAndDie(machine, "after the push");
  const first = await machine.tip();
  const head = await tree.commit({ "c.txt": "c\n" });

  const { commit } = await machine.land("task");

  expect(await machine.inRemote("log", "-1", "--format=%H %P", "main")).toBe(`${commit} ${first} ${head}`);
});

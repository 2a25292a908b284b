import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { run } from "../support/cli.js";
import { WorkTree } from "../support/work-tree.js";
import { Machine, writeScript } from "./fixture.js";

const REAL_GIT = execFileSync("sh", ["-c", "command -v git"]).toString().trim();

test("ten agents create, commit and land at once, and the dirty primary checkout stays as it was", async () => {
  const machine = await Machine.create();
  await machine.primary.startBranch("mine");
  await machine.primary.write({ "staged.txt": "staged\n" });
  await machine.primary.git("add", "staged.txt");
  await machine.primary.write({ "a.txt": "edited\n", ".env": "SECRET=1\n" });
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

  expect(results.map(({ code, stderr }) => [code, stderr])).toEqual(names.map(() => [0, ""]));
  const log = await machine.inRemote("log", "--first-parent", "--merges", "--format=%H %an %P", "main");
  expect(
    log
      .replace(/ \w{40} /g, " ")
      .split("\n")
      .sort(),
  ).toEqual(results.map(({ name, head, stdout }) => `${JSON.parse(stdout).commit} ${name} ${head}`).sort());
  expect((await machine.inRemote("show", "main:a.txt")).match(/agent-\d/g)).toEqual(names);
  expect(await machine.snapshot()).toEqual(before);
});

/** Runs `land task` with a git that kills it at one command: before that runs, or once it has. */
async function landAndDie(machine: Machine, command: string, when: "before" | "after") {
  const bin = join(machine.root, "bin");
  const last = when === "after" ? `'${REAL_GIT}' "$@"; ` : "";
  const die = `[ "$1" = ${command} ] && { ${last}kill -9 $PPID; exit 1; }`;
  await writeScript(join(bin, "git"), `${die}\nexec '${REAL_GIT}' "$@"`);
  const env = { PATH: `${bin}:${process.env.PATH}`, GUARD_LEASE_SECONDS: "1" };
  const { stdout, stderr } = await run(["land", "task"], { cwd: machine.primary.path, env });
  expect(stdout + stderr).toBe("");
}

test.for([
  ["merging", "commit-tree", "before"],
  ["about to push", "push", "before"],
  ["waiting for the push's answer", "push", "after"],
] as const)("killed while %s, it lands once when it is run again", async ([, command, when]) => {
  const machine = await Machine.create();
  await machine.worktree("task", { "b.txt": "b\n" });
  await landAndDie(machine, command, when);
  expect((await machine.landedFiles()).includes("b.txt")).toBe(when === "after");

  const reply = await machine.land("task");

  expect(reply).toMatchObject({ state: "done", reason: null });
  expect(await machine.inRemote("rev-list", "--merges", "main")).toBe(reply.commit);
});

test("what a killed land had not pushed, someone else's land does not push", async () => {
  const machine = await Machine.create();
  await machine.worktree("task", { "b.txt": "b\n" });
  await machine.worktree("other", { "c.txt": "c\n" });
  await landAndDie(machine, "push", "before");

  await machine.land("other");

  expect(await machine.landedFiles()).toEqual(["a.txt", "c.txt"]);
});

test("commits made after a killed push had arrived land as a card of their own", async () => {
  const machine = await Machine.create();
  const tree = await machine.worktree("task", { "b.txt": "b\n" });
  await landAndDie(machine, "push", "after");
  const first = await machine.tip();
  const head = await tree.commit({ "c.txt": "c\n" });

  const { commit } = await machine.land("task");

  expect(await machine.inRemote("log", "-1", "--format=%H %P", "main")).toBe(`${commit} ${first} ${head}`);
});

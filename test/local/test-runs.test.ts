import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { declare } from "../../src/guard/reserve/declarations.js";
import { landLocally } from "../../src/local/land.js";
import { cardFor } from "../../src/local/request.js";
import { NOTHING_DECLARED } from "../../src/model/declarations/declaration.js";
import { run } from "../support/cli.js";
import { Machine } from "./fixture.js";

/** Each run notes the tree that it saw, and then runs `check`. */
async function machineWithTests(check: string) {
  const machine = await Machine.create({ ".gitignore": "ready\n" });
  const [log, env] = [join(machine.root, "runs"), { GUARD_CACHE_DIR: join(machine.root, "cache") }];
  const guard = await machine.open({ env });
  await writeFile(log, "");
  return {
    ...{ machine, env, guard },
    command: `git rev-parse HEAD^{tree} >> '${log}'; ${check}`,
    trees: async () => (await readFile(log, "utf8")).split("\n").filter(Boolean),
  };
}

test("of branches that pass alone and fail together, one lands and one is blocked with the output", async () => {
  const { machine, env, command, trees } = await machineWithTests(
    'test -f ready && ! ls a b || { echo "a and b clash"; exit 3; }',
  );
  await machine.primary.git("config", "integration-guard.setup", 'echo "$GUARD_PORT" > ready');
  for (const name of ["a", "b", "c"]) await machine.worktree(name, { [name]: "text\n" });
  const before = await machine.tip();

  const { code, stdout } = await run(["land", "a", "b", "c", "--test", command, "--json"], {
    cwd: machine.primary.path,
    env,
  });

  expect([code, JSON.parse(stdout).landings]).toMatchObject([
    1,
    [
      { state: "done" },
      { state: "blocked", reason: expect.stringMatching(/exited with 3.*a and b clash/s) },
      { state: "done" },
    ],
  ]);
  expect(await machine.landedFiles()).toEqual([".gitignore", "a", "a.txt", "c"]);
  expect(await trees()).toContain(await machine.inRemote("rev-parse", "main^{tree}"));
  expect(await machine.inRemote("rev-list", "--first-parent", "--count", `${before}..main`)).toBe("2");
  expect((await machine.primary.git("worktree", "list")).split("\n")).toHaveLength(4);
});

test("branches that wait together share one run, in their declared order, with the configured command", async () => {
  const { machine, env, guard, command, trees } = await machineWithTests("true");
  await machine.primary.git("config", "integration-guard.test", command);
  for (const name of ["a", "b", "c"]) await machine.worktree(name, { [name]: "text\n" });
  await declare(guard.context, { id: "local", login: "agent" }, "a", { ...NOTHING_DECLARED, after: ["c"] });

  const { code } = await run(["land", "a", "b", "c"], { cwd: machine.primary.path, env });

  expect([code, (await trees()).length]).toEqual([0, 2]);
  expect(await machine.inRemote("log", "--merges", "--reverse", "--format=%s", "main")).toBe(
    ["b", "c", "a"].map((name) => `Merge branch '${name}'`).join("\n"),
  );
});

test("the lease is free during a test, and a landing with no test neither carries the card nor waits for a dead one", async () => {
  const { machine, guard, command, trees } = await machineWithTests("sleep 600");
  for (const name of ["tested", "plain"]) await machine.worktree(name, { [name]: "text\n" });
  const stop = new AbortController();
  const tested = landLocally(guard, "tested", { test: command, signal: stop.signal });
  await expect.poll(trees).toHaveLength(1);
  expect(await guard.context.store.db.lease.findFirst()).toMatchObject({ holder: null });

  const plain = landLocally(guard, "plain", { onWait: () => stop.abort() });

  expect([(await tested).state, (await plain).state]).toEqual(["blocked", "done"]);
  expect(await machine.landedFiles()).toEqual([".gitignore", "a.txt", "plain"]);
});

test("a command that fails on the target too says so, and lets a fix land", async () => {
  const { machine, guard, command } = await machineWithTests("cat fix");
  for (const name of ["task", "fix"]) await machine.worktree(name, { [name]: "text\n" });

  expect((await landLocally(guard, "task", { test: command })).reason).toMatch(
    /on `main` by itself too.*No such file/s,
  );
  for (const name of ["fix", "task"]) expect((await landLocally(guard, name, { test: command })).state).toBe("done");
});

test("a test cannot be swapped while it runs, and stopping it leaves the next tested landing free", async () => {
  const { machine, guard, command, trees } = await machineWithTests("sleep 600");
  await machine.worktree("task", { task: "text\n" });
  const stop = new AbortController();
  const first = landLocally(guard, "task", { test: command, signal: stop.signal });
  await expect.poll(trees).toHaveLength(1);

  expect((await landLocally(guard, "task", { test: "true" })).reason).toMatch(/already waiting to land/);
  stop.abort();

  expect((await first).state).toBe("blocked");
  expect((await landLocally(guard, "task", { test: "true" })).state).toBe("done");
});

test("of two requests that come at once with different tests, one stands and the other is refused", async () => {
  const { machine, guard } = await machineWithTests("true");
  await machine.worktree("task", { task: "text\n" });
  const stop = new AbortController();
  const landings = ["sleep 600", "sleep 601"].map(async (test) => ({
    test,
    ...(await landLocally(guard, "task", { test, signal: stop.signal })),
  }));

  const refused = await Promise.race(landings);

  const { request } = await cardFor(guard, { subject: "branch/task" });
  expect(request.test).not.toBe(refused.test);
  expect(refused.reason).toContain(`already waiting to land if \`${request.test}\``);
  stop.abort();
  await Promise.all(landings);
});

test("a run sees the packages of the last one, and none of its other output", async () => {
  const { machine, guard } = await machineWithTests("true");
  for (const name of ["a", "b"]) await machine.worktree(name, { [name]: "text\n" });

  await landLocally(guard, "a", { test: "mkdir node_modules && touch ready node_modules/x" });

  expect((await landLocally(guard, "b", { test: "test -f node_modules/x && test ! -e ready" })).state).toBe("done");
});

test("one branch's error does not hide what became of the others", async () => {
  const { machine, env } = await machineWithTests("true");
  await machine.worktree("a", { a: "text\n" });

  const { code, stdout } = await run(["land", "a", "nope"], { cwd: machine.primary.path, env });

  expect([code, stdout]).toEqual([
    2,
    expect.stringMatching(/Done: `a`.*Error: `nope`: This repository has no branch/s),
  ]);
});

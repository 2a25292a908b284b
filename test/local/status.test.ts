import { expect, onTestFinished, test } from "vitest";
import { uncommittedByBranch } from "../../src/client/activity.js";
import { localClient } from "../../src/client/local-client.js";
import { listCheckouts } from "../../src/git/checkouts.js";
import { openUserRepository } from "../../src/git/user-repository.js";
import { readStatuses } from "../../src/git/worktree/status.js";
import { statusInTerminal } from "../../src/messages/status.js";
import { withClaim } from "../../src/worktrees/claims.js";
import { latestRecord } from "../../src/worktrees/records.js";
import { APP, edit } from "../support/declarations.js";
import { gitEnv } from "../support/work-tree.js";
import { Machine, SETTINGS } from "./fixture.js";

async function clientOn(machine) {
  const client = await localClient({ repo: machine.primary.path, env: gitEnv });
  onTestFinished(client.close);
  return client;
}

test("each live branch has a line with its present verdict, its overlaps, its run and its uncommitted work", async () => {
  const machine = await Machine.create();
  await machine.worktree("first", { "a.txt": ["line 1.", "First."] });
  const second = await machine.managed("second");
  await second.commit({ "a.txt": ["line 1.", "Second."] }, "Say second");
  await second.write({ "notes.txt": "Notes.\n" });
  const [client, { workspace }] = [await clientOn(machine), await machine.guard()];
  const status = async (options = {}) =>
    statusInTerminal("local", await client.list({ judge: true, withActivity: true }), options);

  const { id } = await latestRecord(workspace, "second");
  const during = await withClaim(workspace, id, { purpose: "run", runId: "r" }, () => status(), expect.unreachable);
  expect(during).toMatch(/^second +working +clear +first \(conflict\) +live +1 file +"Say second"$/m);

  await machine.land("first");
  expect((await client.card("second", { judge: true })).verdict).toMatchObject({
    target: await machine.tip(),
    findings: [{ rule: "text-conflict" }],
  });
  expect((await status()).split("\n").slice(3)).toEqual([
    expect.stringMatching(/^second +blocked +blocked +- +- +1 file +blocked by text-conflict$/),
  ]);
  expect(await status({ all: true })).toMatch(/^first +done /m);
});

test("an overlap ends with the other's landing, even for a `land` that follows at once", async () => {
  const machine = await Machine.create({ ...APP, [SETTINGS]: "rules:\n  overlap: block\n  same-symbol: off\n" });
  await machine.worktree("first", edit("connect"));
  await machine.worktree("second", edit("connect", "last"));
  const cards = await (await clientOn(machine)).list({ judge: true });
  expect(cards.map(({ state }) => state)).toEqual(["working", "blocked"]);

  await machine.land("first");

  expect(await machine.land("second")).toMatchObject({ state: "done" });
});

test("work that reached the target by hand overlaps nothing", async () => {
  const machine = await Machine.create();
  const first = await machine.worktree("first", { "a.txt": ["line 1.", "First."] });
  await machine.worktree("second", { "a.txt": ["line 20.", "Second."] });
  const client = await clientOn(machine);
  await client.list({ judge: true });

  await first.git("push", "--quiet", "origin", "first:main");

  expect(await client.list({ judge: true })).toMatchObject([
    { branch: "second", overlaps: [] },
    { branch: "first", state: "done" },
  ]);
});

test("a card's title is its own last commit's, never a merge's or the target's", async () => {
  const machine = await Machine.create();
  const merged = await machine.worktree("merged", { "b.txt": "b\n" });
  await machine.primary.commit({ "c.txt": "c\n" }, "Work on main");
  await machine.worktree("empty");
  await merged.git("merge", "--quiet", "--no-edit", "main");

  const cards = await (await clientOn(machine)).list({ filesOnly: true });

  expect(Object.fromEntries(cards.map(({ branch, intent }) => [branch, intent]))).toEqual({
    empty: null,
    merged: "Work on merged",
  });
});

test("checkouts that are read together each get their own files, and a broken one hides no other's", async () => {
  const machine = await Machine.withoutRemote();
  const trees = [];
  for (const name of ["a", "b", "c", "d=e"]) trees.push(await machine.worktree(name));
  await trees[0].write({ "a.txt": "Edited.\n" });
  await trees[3].write({ "# branch.oid x": "" });
  const expected = { main: [], a: ["a.txt"], b: [], c: [], "d=e": ["# branch.oid x"] };

  const statuses = await readStatuses(trees.map(({ path }) => path));

  expect(statuses.map(({ changed, untracked }) => [...changed, ...untracked])).toEqual(
    Object.values(expected).slice(1),
  );
  await machine.primary.write({ ".git/index": "Damaged." });
  const checkouts = await listCheckouts(await openUserRepository(machine.primary.path));
  expect(Object.fromEntries(await uncommittedByBranch(checkouts))).toEqual({ ...expected, main: undefined });
});

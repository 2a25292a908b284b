import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { landLocally } from "../../src/local/land.js";
import { syncCards } from "../../src/local/sync.js";
import { liveCards } from "../../src/store/cards.js";
import { withLease } from "../../src/store/lease.js";
import { run } from "../support/cli.js";
import { withoutIds } from "../support/story.js";
import { Machine, SETTINGS, writeScript } from "./fixture.js";

const MARKERS = "<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n";

test("lands on a target that has moved, once; later commits are a new card", async () => {
  const machine = await Machine.create();
  const tree = await machine.worktree("task", { "a.txt": ["line 25.", "ours"] });
  const head = await tree.git("rev-parse", "HEAD");
  const moved = await machine.pushElsewhere({ "a.txt": ["line 5.", "theirs"] });

  const first = await machine.land("task");

  expect(first).toMatchObject({ mode: "local", state: "done", commit: await machine.tip(), reason: null });
  expect(await machine.inRemote("log", "-1", "--format=%P %T %an <%ce>", "main")).toBe(
    `${moved} ${head} ${first.verdict?.tree} Agent <agent@example.com>`,
  );
  expect(await tree.git("show", `${first.verdict?.tree}:a.txt`)).toMatch(/theirs.*ours/s);
  expect(await tree.git("rev-parse", "HEAD", "origin/main")).toBe(`${head}\n${first.commit}`);
  expect(await machine.land("task")).toEqual(first);

  await tree.commit({ "b.txt": "b\n" });
  const second = await machine.land("task");

  expect(await machine.inRemote("rev-parse", "main", "main^")).toBe(`${second.commit}\n${first.commit}`);
  const cards = await machine.inRemote("log", "--merges", "--format=%(trailers:key=Guard-Card,separator=)", "main");
  expect(new Set(cards.split("\n")).size).toBe(2);
});

test("the command prints a block with its next step, and lands once that is taken", async () => {
  const machine = await Machine.create();
  await machine.primary.git("remote", "rename", "origin", "shared");
  const tree = await machine.worktree("task", { "a.txt": ["line 5.", "ours"] });
  await machine.pushElsewhere({ "a.txt": ["line 5.", "theirs"] });

  const blocked = await run(["land", "task"], { cwd: tree.path });

  expect(blocked.code).toBe(1);
  expect(withoutIds(blocked.stdout)).toMatchInlineSnapshot(`
    "Not landed: \`task\` on \`shared/main\` (local mode).

    Blocked: 1 problem (head <commit>, target <commit>, merge-base <commit>)

    block  text-conflict  a.txt:5  [<id>]
      This branch and commit <commit> changed the same part of \`a.txt\` (lines 5-9 of the merged file).
      Cause: commit <commit>, Work elsewhere, a.txt:5
      At line 5, the target has:
        | theirs
      At line 5, this branch has:
        | ours
      Next: Run \`git fetch shared && git merge shared/main\`, resolve the conflict in \`a.txt\`, commit and push.

    Not checked:
      a.txt: What depends on this file's conflict is judged once that is resolved.

    Mend what blocks it and commit, then run \`land\` again; the branch needs no push.
    "
  `);

  await tree.shell("git merge shared/main; git checkout --theirs a.txt; echo ours >> a.txt; git commit -am Mend");
  const done = await run(["land", "task", "--remote", "shared", "--target", "shared/main", "--json"], {
    cwd: tree.path,
  });

  expect([done.code, JSON.parse(done.stdout)]).toMatchObject([0, { state: "done", commit: await machine.tip() }]);
});

test("a blocked branch is not pushed by someone else's land, even when its block has gone", async () => {
  const machine = await Machine.create();
  const tree = await machine.worktree("blocked", { "c.txt": MARKERS });
  await machine.worktree("other", { "b.txt": "b\n" });
  expect((await machine.land("blocked")).state).toBe("blocked");
  await tree.commit({ "c.txt": "half done\n" });
  await syncCards(await machine.guard());

  await machine.land("other");

  expect(await machine.landedFiles()).toEqual(["a.txt", "b.txt"]);
});

test("lands in spite of an accepted finding, but never of a text conflict", async () => {
  const machine = await Machine.create();
  await machine.worktree("markers", { "c.txt": MARKERS, "a.txt": ["line 5.", "first"] });
  await machine.worktree("clash", { "a.txt": ["line 5.", "second"] });
  const accepting = async (branch: string, id?: string) => {
    const findings = [id ?? (await machine.land(branch)).verdict?.findings[0]?.id ?? ""];
    return machine.land(branch, { accept: { findings, reason: "A fixture" } });
  };

  expect((await accepting("markers", "0000")).reason).toContain("no finding `0000`");
  expect(await accepting("markers")).toMatchObject({
    state: "done",
    verdict: { findings: [{ rule: "conflict-marker", accepted: { by: "Agent", reason: "A fixture" } }] },
  });
  expect(await accepting("clash")).toMatchObject({ state: "blocked", reason: expect.stringContaining("cannot be") });
});

test("takes its settings from the target's commit as it is now, never from the branch", async () => {
  const machine = await Machine.create({ [SETTINGS]: "checks:\n  required: [build]\n" });
  await machine.worktree("task", { "c.txt": MARKERS });
  await machine.worktree("sly", { "d.txt": MARKERS, [SETTINGS]: "rules:\n  conflict-marker: off\n" });
  expect((await machine.land("sly")).reason).toMatch(/`checks.required: build`.*open a pull request/);

  await machine.pushElsewhere({ [SETTINGS]: "rules:\n  conflict-marker: warn\n" });
  expect(await machine.land("task")).toMatchObject({ state: "done", verdict: { findings: [{ severity: "warn" }] } });

  await machine.pushElsewhere({ [SETTINGS]: "targets: [release]\n" });
  expect((await machine.land("sly")).reason).toContain("leaves out `main`");
});

test("a tag named like the branch or the target does not win", async () => {
  const machine = await Machine.create();
  await machine.worktree("task", { "b.txt": "b\n" });
  await machine.worktree("decoy", { "decoy.txt": "d\n" });
  for (const name of ["task", "main", "origin/main"]) await machine.primary.git("tag", name, "decoy");
  await machine.primary.git("push", "--quiet", "origin", "refs/tags/main");

  await machine.land("task");

  expect(await machine.landedFiles()).toEqual(["a.txt", "b.txt"]);
});

test("a protected target says to open a pull request, and is tried again next time", async () => {
  const machine = await Machine.create();
  await machine.worktree("task", { "b.txt": "b\n" });
  const hook = join(machine.remote, "hooks/pre-receive");
  await writeScript(hook, "echo 'main is protected' >&2; exit 1");

  expect(await machine.land("task")).toMatchObject({
    state: "blocked",
    commit: null,
    reason: expect.stringMatching(/main is protected.*open a pull request/s),
  });

  await writeScript(hook, "exit 0");
  expect((await machine.land("task")).state).toBe("done");
});

test("brings back nothing that was removed from the target", async () => {
  const machine = await Machine.create();
  const start = await machine.tip();
  const leak = await machine.worktree("leak", { "secret.txt": "s\n" });
  await machine.land("leak");
  await machine.primary.git("worktree", "remove", leak.path);
  await machine.worktree("task", { "b.txt": "b\n" }, "origin/main");
  await machine.inRemote("update-ref", "refs/heads/main", start);

  expect((await machine.land("task")).verdict?.findings).toMatchObject([{ rule: "target-rewritten" }]);
  expect((await machine.land("leak")).reason).toContain("since removed");
  expect(await machine.tip()).toBe(start);
});

test("waits while another holds the lease; giving up, or a new commit, withdraws the request", async () => {
  const machine = await Machine.create();
  await machine.worktree("patient", { "patient.txt": "p\n" });
  await machine.worktree("hasty", { "hasty.txt": "h\n" });
  const moving = await machine.worktree("moving", { "moving.txt": "m\n" });
  const guard = await machine.guard();
  const { store, repository } = guard.context;
  const queued = async () =>
    (await liveCards(store.db, repository.id)).filter(({ state }) => state === "queued").length;
  const onWait = vi.fn();
  const patience = new AbortController();
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const landings: ReturnType<typeof landLocally>[] = [];

  await withLease(store, repository.id, 600_000, async () => {
    landings.push(
      machine.land("patient", { onWait }),
      machine.land("moving"),
      machine.land("hasty", { signal: patience.signal }),
    );
    await expect.poll(queued).toBe(3);
    await moving.commit({ "moving.txt": "not asked for\n" });
    patience.abort();
    await landings[2];
    await expect.poll(() => vi.advanceTimersByTime(5000) && onWait).toHaveBeenCalledWith("queued to land");
    expect(await machine.landedFiles()).toEqual(["a.txt"]);
  });

  expect(await Promise.all(landings)).toMatchObject([
    { state: "done" },
    { state: "blocked", reason: expect.stringContaining("moved while it waited") },
    { state: "blocked", reason: expect.stringContaining("run `land` again") },
  ]);
  expect(await machine.landedFiles()).toEqual(["a.txt", "patient.txt"]);
  expect(await queued()).toBe(0);
});

test("every worktree's branch is a card, with no network", async () => {
  const machine = await Machine.create();
  const kept = await machine.worktree("agent/kept");
  const gone = await machine.worktree("gone");
  await machine.primary.git("remote", "set-url", "origin", join(machine.root, "nowhere"));
  const guard = await machine.guard();
  await syncCards(guard);
  const head = await kept.commit({ "b.txt": "b\n" });
  await machine.primary.git("worktree", "remove", gone.path);

  await syncCards(guard);

  expect(await liveCards(guard.context.store.db, guard.repositoryId)).toMatchObject([
    { subject: "branch/agent/kept", pull: null, state: "working", head },
  ]);
});

test("bad input and a broken remote end with a message that names the cause", async () => {
  const machine = await Machine.create();
  await machine.worktree("task", { "b.txt": "b\n" });

  await expect(machine.land("tsak")).rejects.toThrow("no branch `tsak`");
  await expect(machine.land("--all")).rejects.toThrow("no branch `--all`");
  await expect(machine.land("main")).rejects.toThrow(/is the target.*`task`/);
  await expect(machine.open({ remote: "upstream" })).rejects.toThrow(/`upstream`.*`origin`/);
  await expect(machine.open({ target: "a:b" })).rejects.toThrow("not a branch's name");
  await expect(landLocally(await machine.open({ target: "next" }), "task")).rejects.toThrow("has no branch `next`");
  expect(await run(["land", "task", "--accept", "1"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("--reason"),
  });

  await machine.primary.git("remote", "set-url", "origin", join(machine.root, "nowhere"));
  await expect(machine.land("task")).rejects.toThrow("nowhere");
  const { context } = await machine.guard();
  expect((await liveCards(context.store.db, context.repository.id)).filter(({ request }) => request)).toEqual([]);
});

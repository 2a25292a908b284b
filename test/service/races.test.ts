import { join } from "node:path";
import { expect } from "vitest";
import { guards, test, withoutIds } from "../support/story.js";
import { gitIn, WorkTree } from "../support/work-tree.js";

const MOMENTS = ["pushStart", "pushUpload"] as const;

test.for(MOMENTS)("rebuilds on the new tip when someone pushes at %s", async (moment, { repo, guard, sandbox }) => {
  const pull = await repo.openPull({ "a.txt": "a\n" });
  sandbox.intercept(guards[moment], async (proceed) => {
    await repo.pushToMain({ "rival.txt": "rival\n" });
    return proceed();
  });

  await guard.land(pull);

  expect(await repo.files()).toEqual(["a.txt", "notes.txt", "rival.txt"]);
  expect(await repo.landed()).toEqual([1]);
  expect(await repo.lostCommits()).toEqual([]);
  expect(await repo.tip(pull.branch)).toBe(pull.head);
  expect(guard.errors()).toEqual([]);
});

test("judges again after a lost race, and blocks what now conflicts", async ({ repo, guard, sandbox }) => {
  const pull = await repo.openPull({ "notes.txt": ["line 5.", "ours"] });
  sandbox.intercept(guards.pushStart, async (proceed) => {
    await repo.pushToMain({ "notes.txt": ["line 5.", "theirs"] });
    return proceed();
  });

  await guard.land(pull);

  expect(await repo.landed()).toEqual([]);
  expect((await guard.card(pull)).state).toBe("blocked");
});

test.for(MOMENTS)("does not bring back a commit that is removed at %s", async (moment, { repo, guard, sandbox }) => {
  const start = await repo.tip();
  const pull = await repo.openPull({ "a.txt": "a\n" });
  await repo.pushToMain({ "leaked.txt": "secret\n" });
  sandbox.intercept(guards[moment], async (proceed) => {
    await repo.rewindMain(start);
    return proceed();
  });

  await guard.land(pull);

  expect(await repo.files()).toEqual(["a.txt", "notes.txt"]);
});

test("blocks a branch that holds a commit removed from the target, until it is rebased as told", async ({
  repo,
  guard,
}) => {
  const start = await repo.tip();
  const leak = await repo.pushToMain({ "leaked.txt": "secret\n" }, "Add a key");
  await guard.settle();
  await repo.rewindMain(start);
  await guard.settle();
  const pull = await repo.openPull({ "a.txt": "a\n" }, { from: leak });

  await guard.land(pull);

  expect(await repo.tip()).toBe(start);
  expect(withoutIds(await pull.comment())).toMatchInlineSnapshot(`
    "### Blocked from landing on \`main\`

    **target-rewritten**: This branch holds 1 commit that someone removed from \`main\` (commit <commit>). Landing it would bring that work back.

    - Cause: <commit> \`Add a key\`
    - Next: Run \`git fetch origin && git rebase --onto origin/main <commit>\`, check with \`git log origin/main..\` that your own commits are all there, and replace your branch with \`git push --force-with-lease\`.
    - If this is intended, a person with write access can comment \`/guard accept <id> <reason>\`.

    Each push is judged afresh, and the request to land stands."
  `);

  await repo.tree.git("fetch", "origin");
  await repo.tree.git(.../`git fetch origin && git (.*?)`/.exec(await pull.comment())[1].split(" "));
  await pull.publish();
  await guard.settle();
  expect(await repo.files()).toEqual(["a.txt", "notes.txt"]);
});

test("learns of a rewind from its webhook, though no fetch ever saw the removed commit", async ({
  repo,
  guard,
  sandbox,
}) => {
  const start = await repo.tip();
  sandbox.webhooks.paused = true;
  const leak = await repo.pushToMain({ "leaked.txt": "secret\n" });
  sandbox.webhooks.paused = false;
  await repo.rewindMain(start);
  await guard.settle();
  const pull = await repo.openPull({ "a.txt": "a\n" }, { from: leak });

  await guard.land(pull);

  expect((await pull.verdict()).findings).toMatchObject([{ rule: "target-rewritten", causes: [{ commit: leak }] }]);
});

test("learns of a rewind from a fetch, though its webhook was lost", async ({ repo, guard, sandbox }) => {
  const start = await repo.tip();
  await repo.pushToMain({ "leaked.txt": "secret\n" });
  const pull = await repo.openPull({ "a.txt": "a\n" });
  await guard.settle();
  sandbox.webhooks.paused = true;
  await repo.rewindMain(start);
  sandbox.webhooks.paused = false;

  await guard.land(pull);

  expect(await repo.tip()).toBe(start);
  expect((await pull.verdict()).findings).toMatchObject([{ rule: "target-rewritten" }]);
});

test("a push that is reported as accepted is not Done until a fetch shows it", async ({ repo, guard, sandbox }) => {
  const start = await repo.tip();
  const pull = await repo.openPull({ "a.txt": "a\n" });
  // A reply in git's own words, from a remote that then does nothing.
  const packet = (text: string) => `${(text.length + 4).toString(16).padStart(4, "0")}${text}`;
  const reply = `${packet(`\x01${packet("unpack ok\n")}${packet("ok refs/heads/main\n")}0000`)}0000`;
  const headers = { "content-type": "application/x-git-receive-pack-result" };
  sandbox.intercept(guards.pushUpload, async () => new Response(reply, { headers }));

  await guard.land(pull);

  expect(await repo.tip()).toBe(start);
  expect((await guard.card(pull)).state).toBe("blocked");
  expect(await pull.labels()).not.toContain("guard:landed");
});

test("a push whose reply is lost lands once", async ({ repo, guard, sandbox }) => {
  const pull = await repo.openPull({ "a.txt": "a\n" });
  sandbox.intercept(guards.pushUpload, async (proceed) => {
    await proceed();
    return "disconnect";
  });

  await guard.land(pull);

  expect(await repo.landed()).toEqual([1]);
  expect(await pull.labels()).toEqual(["guard:landed"]);
});

test("twenty cards land once each while another client pushes straight to main", { timeout: 300_000 }, async ({
  repo,
  guard,
  sandbox,
  folder,
}) => {
  sandbox.takeTurns(undefined);
  const pulls = [];
  for (let index = 0; index < 20; index++) pulls.push(await repo.openPull({ [`task-${index}.txt`]: "done\n" }));
  await gitIn(folder, "clone", "--quiet", sandbox.cloneUrl(repo.name, sandbox.admin), "rival");
  const rival = new WorkTree(join(folder, "rival"));
  const pushed: string[] = [];
  async function pushAgainAndAgain() {
    while (pushed.length < 12) {
      await rival.git("fetch", "--quiet", "origin");
      await rival.git("reset", "--quiet", "--hard", "origin/main");
      const commit = await rival.commit({ [`rival-${pushed.length}.txt`]: "rival\n" });
      await rival.git("push", "--quiet", "origin", "main").then(
        () => pushed.push(commit),
        () => {},
      );
    }
  }

  await Promise.all([pushAgainAndAgain(), ...pulls.map((pull) => pull.label("guard:ready"))]);
  await guard.settle();

  expect((await repo.landed()).sort((a, b) => a - b)).toEqual(pulls.map((pull) => pull.number));
  expect(await repo.tips()).toEqual(expect.arrayContaining(pushed));
  expect(await repo.lostCommits()).toEqual([]);
  expect(await repo.files()).toHaveLength(1 + 20 + 12);
  expect(guard.errors()).toEqual([]);
});

test("a worker that has lost its lease does not push", async ({ repo, guard, sandbox }) => {
  const pull = await repo.openPull({ "a.txt": "a\n" });
  const { lease } = guard.parts.store.db;
  sandbox.intercept(guards.listing, async (proceed) => {
    await lease.updateMany({
      data: { holder: "a newer worker", fence: { increment: 1 }, expiresAt: new Date("2999-01-01") },
    });
    return proceed();
  });

  await guard.land(pull);
  expect(await repo.landed()).toEqual([]);
  expect(guard.errors()).toContain("Another worker has taken the repository's lease.");

  await lease.updateMany({ data: { holder: null } });
  await guard.sweep();
  expect(await repo.landed()).toEqual([1]);
});

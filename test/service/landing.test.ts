import { expect } from "vitest";
import { writesBy } from "../support/requests.js";
import { guards, SETTINGS, test, withoutIds } from "../support/story.js";

test("lands two branches from one old commit, and rewrites neither", async ({ repo, guard }) => {
  const start = await repo.tip();
  const first = await repo.openPull({ "notes.txt": ["line 2.", "first"] });
  const second = await repo.openPull({ "notes.txt": ["line 20.", "second"] });
  await repo.pushToMain({ "later.txt": "later\n" });

  await guard.land(first);
  await guard.land(second);

  expect(await repo.landed()).toEqual([1, 2]);
  expect(await repo.file("notes.txt")).toMatch(/first.*second/s);
  for (const pull of [first, second]) {
    expect(await pull.isMerged()).toBe(true);
    expect(await repo.tip(pull.branch)).toBe(pull.head);
    expect(await pull.labels()).toEqual(["guard:landed"]);
    expect(await pull.comment()).toBeUndefined();
    expect(await guard.card(pull)).toMatchObject({ state: "done", branchPoint: start, mergeBase: start });
  }
  expect(guard.errors()).toEqual([]);
});

test("lands exactly the head, the tip and the tree that its verdict names", async ({ repo, guard }) => {
  const pull = await repo.openPull({ "a.txt": "a\n" }, { title: "Add a" });
  const tip = await repo.pushToMain({ "b.txt": "b\n" });

  await guard.land(pull);

  const verdict = await pull.verdict();
  expect(verdict).toMatchObject({ outcome: "clear", target: tip, head: pull.head });
  expect(await repo.remote("log", "-1", "--format=%P %T", "main")).toBe(`${tip} ${pull.head} ${verdict.tree}`);
  expect(await repo.remote("log", "-1", "--format=%an: %B", "main")).toMatch(
    /^integration-guard\[bot]: Merge pull request #1 from task-1\n\nAdd a\n\nGuard-Card: /,
  );
  // The address by which GitHub knows the App's bot.
  const { id, login } = (await repo.as().users.getByUsername({ username: "integration-guard[bot]" })).data;
  expect(await repo.remote("log", "-1", "--format=%ce", "main")).toBe(`${id}+${login}@users.noreply.github.com`);
});

test("judges every head, and lands nothing unasked", async ({ repo, guard }) => {
  const pull = await repo.openPull({ "a.txt": "a\n" });
  await guard.settle();
  expect(await pull.check()).toMatchObject({ conclusion: "success", title: "Clear, waiting for a request to land" });

  await pull.push({ "a.txt": "b\n" });
  await guard.sweep();

  expect((await pull.verdict()).head).toBe(pull.head);
  expect(await repo.landed()).toEqual([]);
  expect((await guard.card(pull)).state).toBe("working");
});

test("blocks a conflict, names its cause, and lands it once the comment's advice is followed", async ({
  repo,
  guard,
}) => {
  const winner = await repo.openPull({ "notes.txt": ["line 5.", "theirs"] }, { title: "Reword line five" });
  const bystander = await repo.openPull({ "notes.txt": ["line 25.", "elsewhere"] });
  const loser = await repo.openPull({ "notes.txt": ["line 5.", "ours"] });
  await guard.land(winner);
  await guard.land(bystander);
  const tip = await repo.tip();

  await guard.land(loser);

  expect(await repo.tip()).toBe(tip);
  expect(await loser.check()).toMatchObject({ conclusion: "failure", title: "Blocked: 1 problem" });
  expect(await loser.labels()).toEqual(["guard:blocked", "guard:ready"]);
  expect(await loser.annotations()).toMatchObject([{ path: "notes.txt", start_line: 5, end_line: 5 }]);
  expect(withoutIds(await loser.comment())).toMatchInlineSnapshot(`
    "### Blocked from landing on \`main\`

    **text-conflict** at \`notes.txt:5\`: This branch and #1 changed the same part of \`notes.txt\` (lines 5-9 of the merged file).

    - Cause: #1 (<commit>) \`Reword line five\`, at \`notes.txt:5\`
    - Next: Run \`git fetch origin && git merge origin/main\`, resolve the conflict in \`notes.txt\`, commit and push.

    At line 5, the target has:
    \`\`\`
    theirs
    \`\`\`

    At line 5, this branch has:
    \`\`\`
    ours
    \`\`\`

    Each push is judged afresh, and the request to land stands."
  `);

  await repo.tree.switchTo(loser.branch);
  await repo.tree.git("fetch", "origin");
  await expect(repo.tree.git("merge", "origin/main")).rejects.toThrow();
  await repo.tree.commit({ "notes.txt": "both\n" }, "Resolve the conflict");
  await loser.publish();
  await guard.settle();

  expect(await repo.landed()).toEqual([1, 2, 3]);
  expect(await loser.labels()).toEqual(["guard:landed"]);
  expect(withoutIds(await loser.comment())).toBe("Landed on `main` as <commit>.");
});

test("records the merge-base anew when the branch takes the target in, and never the branch point", async ({
  repo,
  guard,
}) => {
  const start = await repo.tip();
  const pull = await repo.openPull({ "a.txt": "a\n" });
  await guard.settle();
  const mistake = await repo.pushToMain({ "notes.txt": ["line 2.", "mistake"] });
  await repo.tree.switchTo(pull.branch);
  await repo.tree.git("merge", "--no-edit", "main");
  await pull.publish();
  await repo.pushToMain({ "notes.txt": ["mistake", "line 2."] }, "Take the mistake back");
  await guard.settle();
  expect(await guard.card(pull)).toMatchObject({ branchPoint: start, mergeBase: mistake });

  await guard.land(pull);

  expect(await repo.landed()).toEqual([1]);
  expect(await repo.file("notes.txt")).not.toContain("mistake");
});

test("lands cards that are ready together in one push, and skips the one that collides", async ({ repo, guard }) => {
  const pulls = [
    await repo.openPull({ "notes.txt": ["line 5.", "theirs"] }),
    await repo.openPull({ "notes.txt": ["line 5.", "ours"] }),
    await repo.openPull({ "c.txt": "c\n" }),
    await repo.openPull({ "d.txt": "d\n" }),
  ];

  await guard.landTogether(...pulls);

  expect(await repo.landed()).toEqual([1, 3, 4]);
  expect(await repo.tips()).toHaveLength(2);
  expect((await pulls[1].verdict()).findings).toMatchObject([{ rule: "text-conflict", causes: [{ pull: 1 }] }]);
});

test("unblocks a card by itself when the target moves out of its way", async ({ repo, guard }) => {
  const pull = await repo.openPull({ "notes.txt": ["line 5.", "ours"] });
  await repo.pushToMain({ "notes.txt": ["line 5.", "theirs"] });
  await guard.land(pull);
  expect(await pull.labels()).toContain("guard:blocked");

  await repo.pushToMain({ "notes.txt": ["theirs", "line 5."] });
  await guard.settle();

  expect(await repo.landed()).toEqual([1]);
});

test("brings a waiting card's verdict up to date, and writes only when it changes", async ({
  repo,
  guard,
  sandbox,
}) => {
  const pull = await repo.openPull({ "notes.txt": ["line 5.", "ours"] });
  await guard.settle();
  const mark = sandbox.requests.length;

  const tip = await repo.pushToMain({ "b.txt": "b\n" });
  await guard.sweep();
  expect((await guard.card(pull)).verdict.target).toBe(tip);
  expect(writesBy(sandbox, mark)).toEqual([]);

  await repo.pushToMain({ "notes.txt": ["line 5.", "theirs"] });
  await guard.settle();
  expect((await pull.check()).conclusion).toBe("failure");
});

test("a clean pull request costs five writes at most from opening to done", async ({ repo, guard, sandbox }) => {
  const mark = sandbox.requests.length;
  const pull = await repo.openPull({ "a.txt": "a\n" });
  await guard.settle();
  await guard.land(pull);
  await guard.sweep();

  expect(await repo.landed()).toEqual([1]);
  expect(writesBy(sandbox, mark).length).toBeLessThanOrEqual(5);
});

test("keeps each step in the card's history, with who took it", async ({ repo, guard }) => {
  const writer = await repo.addPerson("writer", "push");
  const pull = await repo.openPull({ "a.txt": "a\n" });
  await guard.settle();
  await pull.label("guard:ready", writer);
  await guard.settle();

  const history = (await guard.events(pull)).map(({ actor, kind, state }) => [actor, kind, state]);
  expect(history.slice(0, 6)).toEqual([
    ["admin", "opened", "working"],
    [null, "judged", "working"],
    ["writer", "requested", "queued"],
    [null, "staged", "integrating"],
    [null, "staged", "integrating"],
    [null, "landed", "done"],
  ]);
});

test("lands on the branch, not on a tag of the same name", async ({ repo, guard }) => {
  const pull = await repo.openPull({ "a.txt": "a\n" });
  const start = await repo.tip();
  await repo.pushToMain({ "b.txt": "b\n" });
  await repo.pushRef(`${start}:refs/tags/main`);

  await guard.land(pull);

  expect(await repo.files()).toEqual(["a.txt", "b.txt", "notes.txt"]);
  expect(await repo.remote("rev-parse", "refs/tags/main")).toBe(start);
});

test("makes a new card of commits that were pushed while the earlier head was landing", async ({
  repo,
  guard,
  sandbox,
}) => {
  const pull = await repo.openPull({ "a.txt": "a\n" });
  const firstHead = pull.head;
  sandbox.intercept(guards.pushUpload, async (proceed) => {
    await pull.push({ "b.txt": "b\n" });
    return proceed();
  });

  await guard.land(pull);

  expect(await repo.remote("log", "--first-parent", "--merges", "--reverse", "--format=%P", "main")).toMatch(
    new RegExp(`^\\w+ ${firstHead}\n\\w+ ${pull.head}$`),
  );
  expect(await guard.card(pull)).toMatchObject({ generation: 2, state: "done" });
  expect(await pull.isMerged()).toBe(true);
});

test("guards the targets that the settings name, and no other", async ({ repo, guard }) => {
  await repo.pushToMain({ [SETTINGS]: "targets: [main, release/1.10]\n" });
  await repo.pushRef("main:refs/heads/release/1.10");
  await repo.pushRef("main:refs/heads/scratch");
  const guarded = await repo.openPull({ "a.txt": "a\n" }, { target: "release/1.10" });
  const unguarded = await repo.openPull({ "b.txt": "b\n" }, { target: "scratch" });

  await guard.land(guarded, unguarded);

  expect(await repo.landed("release/1.10")).toEqual([1]);
  expect(await repo.landed("scratch")).toEqual([]);
  expect(await guard.card(unguarded)).toBeUndefined();
  expect(await unguarded.labels()).toEqual(["guard:ready"]);
});

test("creates its labels on installation", async ({ repo, guard: _ }) => {
  const { data } = await repo.as().issues.listLabelsForRepo(repo.address);
  expect(data.map((label) => label.name)).toEqual(
    expect.arrayContaining(["guard:blocked", "guard:hold", "guard:landed", "guard:priority", "guard:ready"]),
  );
});

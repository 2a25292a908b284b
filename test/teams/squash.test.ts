import { expect } from "vitest";
import { addRuleset, rules } from "../support/branch-rules.js";
import { approve } from "../support/reviews.js";
import { guards, SETTINGS, test, withoutIds } from "../support/story.js";

const badGateway = () => new Response("Bad gateway", { status: 502 });
const isMerge = guards.request("PUT", /\/merge$/);

test("squashes a stack: each child is retargeted before its base goes, and keeps its own changes", async ({
  repo,
  guard,
}) => {
  await repo.pushToMain({ [SETTINGS]: "strategy: squash\ndelete_branch: true\n" });
  const parent = await repo.openPull(
    { a: "a\n", scaffold: "temporary\n" },
    { title: "Add a [skip ci]", body: "Fixes #40" },
  );
  const child = await repo.openPull(
    { a: "a, improved\n", scaffold: null },
    { from: parent.branch, target: parent.branch },
  );
  const unasked = await repo.openPull({ c: "c\n" }, { from: child.branch, target: child.branch });
  await repo.tree.switchTo(parent.branch);
  await repo.tree.write({ b: "b\n" });
  await repo.tree.git("add", "b");
  await repo.tree.git(
    "commit",
    "--author",
    "Second <second@example.com>",
    "-m",
    "Add b\n\nCo-authored-by: Third <third@example.com>",
  );
  await parent.publish();
  await guard.settle();
  await guard.land(child);
  expect((await child.check()).title).toMatch(/waiting for #1, on which it is stacked$/);

  await guard.land(parent);

  expect(await repo.landed()).toEqual([1, 2]);
  expect([await repo.files(), await repo.file("a")]).toEqual([[SETTINGS, "a", "b", "notes.txt"], "a, improved"]);
  expect(await repo.remote("rev-list", "--merges", "main")).toBe("");
  const commit = await repo.remote("log", "-1", "--format=%an, %cn%n%B", "main~1");
  expect(commit.replace(/Guard-Card: .*/, "Guard-Card")).toMatchInlineSnapshot(`
    "Agent, integration-guard[bot]
    Add a (#1)

    * Add a 

    * Add b

    Closes #40

    Co-authored-by: Second <second@example.com>
    Co-authored-by: Third <third@example.com>
    Guard-Card"
  `);
  expect(await unasked.read()).toMatchObject({ state: "open", base: { ref: "main" } });
  expect(await parent.read()).toMatchObject({ state: "closed", labels: [{ name: "guard:landed" }] });
  expect(await repo.branches()).toEqual(["main", unasked.branch]);
  expect(guard.errors()).toEqual([]);
});

test("a parent and its child squash in one push, and a branch that has moved on is kept", async ({
  repo,
  guard,
  sandbox,
}) => {
  await repo.pushToMain({ [SETTINGS]: "strategy: squash\ndelete_branch: true\n" });
  const parent = await repo.openPull({ a: "a\n" });
  const child = await repo.openPull({ a: "a, improved\n" }, { from: parent.branch });
  const meanwhile = sandbox.intercept(guards.pushUpload, async (proceed) => {
    await child.unlabel("guard:ready");
    await child.push({ later: "text\n" });
    await proceed();
    return badGateway();
  });

  await Promise.all([guard.landTogether(parent, child), meanwhile]);

  expect([await repo.landed(), (await repo.tips()).length]).toEqual([[1, 2], 3]);
  expect(await repo.branches()).toEqual(["main", child.branch]);
  await guard.land(child);
  expect(await repo.remote("show", "--format=", "--name-only", "main")).toBe("later");
});

test("a squash whose push arrives late lands once", async ({ repo, guard, sandbox }) => {
  await repo.pushToMain({ [SETTINGS]: "strategy: squash\n" });
  const pull = await repo.openPull({ a: "a\n" });
  let arrive: () => Promise<unknown>;
  sandbox.intercept(guards.pushUpload, (proceed) => {
    arrive = proceed;
    sandbox.intercept(guards.listing, async (listing) => {
      await arrive();
      return listing();
    });
    return badGateway();
  });

  await guard.land(pull);
  await guard.sweep();

  expect(await repo.landed()).toEqual([1]);
  expect(await guard.card(pull)).toMatchObject({ state: "done", landing: { byGuard: true, squashed: true } });
});

test("a lasting branch is neither deleted nor taken for a stack", async ({ repo, guard }) => {
  await repo.pushToMain({ [SETTINGS]: "delete_branch: true\n" });
  const release = await repo.openPull({ a: "a\n" }, { branch: "develop" });
  await addRuleset(repo, [rules.restrictDeletions], { branches: ["develop"], guardBypass: "always" });
  await guard.settle();
  const feature = await repo.openPull({ b: "b\n" }, { from: "develop", target: "develop" });

  await guard.land(feature, release);

  expect([await repo.landed(), await guard.card(feature)]).toEqual([[1], undefined]);
  expect(await feature.read()).toMatchObject({ state: "open", base: { ref: "develop" } });
});

test("through the API, survives a lost reply and refuses a child that GitHub would merge wrongly", async ({
  repo,
  guard,
  sandbox,
}) => {
  await repo.pushToMain({ [SETTINGS]: "strategy: squash\nland_via: api\n" });
  const parent = await repo.openPull({ a: "a\n", scaffold: "temporary\n" });
  const child = await repo.openPull({ b: "b\n", scaffold: null }, { from: parent.branch });
  sandbox.intercept(isMerge, async (proceed) => {
    await proceed();
    return badGateway();
  });

  await guard.landTogether(parent, child);
  expect([await repo.landed(), await parent.labels()]).toEqual([[1], ["guard:landed"]]);
  expect((await child.check()).title).toBe("Blocked: GitHub would merge it differently");

  await repo.tree.switchTo(child.branch);
  await repo.tree.shell(/`(git fetch.*?)`/.exec(await child.comment())[1]);
  await child.publish();
  await guard.settle();
  expect(await repo.files()).toEqual([SETTINGS, "a", "b", "notes.txt"]);
  expect(await child.isMerged()).toBe(true);
});

test("through the API, pauses and says so when another tree lands than the one that was judged", async ({
  repo,
  guard,
  sandbox,
}) => {
  await repo.pushToMain({ [SETTINGS]: "land_via: api\n" });
  const [unlucky, next] = [await repo.openPull({ a: "a\n" }), await repo.openPull({ b: "b\n" })];
  const meanwhile = sandbox.intercept(isMerge, async (proceed) => {
    await repo.pushToMain({ unjudged: "text\n" });
    return proceed();
  });

  await Promise.all([guard.landTogether(unlucky, next), meanwhile]);
  expect(await repo.landed()).toEqual([1]);
  expect(withoutIds(await unlucky.comment())).toMatchInlineSnapshot(
    `"GitHub merged this as <commit>, but that is not what the Guard judged: most likely \`main\` moved, or became its base, in the last moment. The Guard paused landing. Check that \`main\` is sound, then comment \`/guard resume\` on any pull request."`,
  );
  expect(await next.comment()).toContain("The Guard has paused landing");

  await unlucky.say("/guard resume");
  await guard.settle();
  expect(await repo.landed()).toEqual([1, 2]);
});

test("through the API, judges again when the target has moved before the merge", async ({ repo, guard, sandbox }) => {
  await repo.pushToMain({ [SETTINGS]: "land_via: api\n" });
  const pull = await repo.openPull({ a: "a\n" });
  await guard.settle();
  sandbox.intercept(guards.listing, (listing) => {
    sandbox.intercept(guards.request("GET", /\/pulls\/1$/), async (proceed) => {
      sandbox.webhooks.paused = true;
      await repo.pushToMain({ other: "text\n" });
      sandbox.webhooks.paused = false;
      return proceed();
    });
    return listing();
  });

  await guard.land(pull);

  expect((await guard.events(pull)).map(({ why }) => why)).toContain("The target moved first.");
  expect([await pull.isMerged(), await pull.comment()]).toEqual([true, undefined]);
});

test("through the API, pauses when the base is changed in the last moment", async ({ repo, guard, sandbox }) => {
  await repo.pushToMain({ [SETTINGS]: "land_via: api\n" });
  await repo.pushRef("main:refs/heads/release");
  const pull = await repo.openPull({ a: "a\n" });
  const meanwhile = sandbox.intercept(isMerge, async (proceed) => {
    await pull.update({ base: "release" });
    return proceed();
  });

  await Promise.all([guard.land(pull), meanwhile]);

  expect([await repo.landed(), await repo.landed("release")]).toEqual([[], [1]]);
  expect(await pull.comment()).toContain("The Guard paused landing. Check that `release` is sound");
});

test("a child that removes what its squashed parent added needs that file's owner", async ({ repo, guard }) => {
  const owner = await repo.addPerson("owner", "push");
  await repo.pushToMain({
    [SETTINGS]: "strategy: squash\nrules.silent-revert: off\n",
    CODEOWNERS: "/billing/ @owner\n",
  });
  await addRuleset(repo, [rules.pullRequest({ require_code_owner_review: true })], { guardBypass: "always" });
  const parent = await repo.openPull({ "billing/limit": "100\n" });
  const child = await repo.openPull({ "billing/limit": null, b: "b\n" }, { from: parent.branch });
  await approve(parent, owner);
  await guard.land(parent);

  await guard.land(child);

  expect(await repo.landed()).toEqual([1]);
  expect((await child.check()).title).toContain("waiting for code owners: @owner");
});

test("a child that someone has just given another base keeps it", async ({ repo, guard, sandbox }) => {
  await repo.pushRef("main:refs/heads/release");
  const parent = await repo.openPull({ a: "a\n" });
  const child = await repo.openPull({ b: "b\n" }, { from: parent.branch, target: parent.branch });
  await guard.settle();
  sandbox.webhooks.paused = true;
  await child.update({ base: "release" });
  sandbox.webhooks.paused = false;

  await guard.land(parent);

  expect([await repo.landed(), (await child.read()).base.ref]).toEqual([[1], "release"]);
});

import { expect } from "vitest";
import { addRuleset, protect, rules } from "../support/branch-rules.js";
import { addTeam, approve, dismissReview, openThread, requestChanges, resolveThreads } from "../support/reviews.js";
import { guards, SETTINGS, test } from "../support/story.js";

test("enforces reviews, code owners and checks that it could bypass", async ({ repo, guard, sandbox }) => {
  const [reader, writer, owner] = [
    await repo.addPerson("reader", "pull"),
    await repo.addPerson("writer", "push"),
    sandbox.createAccount("owner"),
  ];
  await addTeam(repo, "billing", [owner]);
  await repo.pushToMain({ ".github/CODEOWNERS": "/billing/ @acme/billing\n", [SETTINGS]: "checks.required: []\n" });
  const review = rules.pullRequest({
    required_approving_review_count: 1,
    require_code_owner_review: true,
    require_last_push_approval: true,
    required_review_thread_resolution: true,
  });
  await addRuleset(repo, [review, rules.checks(["test"], { appId: sandbox.appIds.ci })], { guardBypass: "always" });
  sandbox.unverified.reviewDecisionSeesRulesets = false;
  const pull = await repo.openPull({ "billing/tax.txt": "1\n", ".github/CODEOWNERS": "" });
  const titleAfter = async (act: Promise<unknown>) => {
    await act;
    await guard.settle();
    return (await pull.check()).title.replace("Clear, waiting ", "");
  };

  await pull.reportStatus("test", "success");
  expect(await titleAfter(pull.label("guard:ready"))).toBe("for checks: test");
  await approve(pull, reader);
  expect(await titleAfter(pull.reportCheck("test", "success"))).toBe("for 1 approval");
  expect(await titleAfter(requestChanges(pull, writer))).toBe("on changes requested by writer");
  expect(await titleAfter(approve(pull, writer))).toBe("for code owners: @acme/billing");
  await pull.push({ "billing/tax.txt": "2\n" }, owner);
  await pull.reportCheck("test", "success");
  expect(await titleAfter(approve(pull, owner))).toContain("by someone who did not push it");
  await openThread(pull, writer, "billing/tax.txt");
  expect(await titleAfter(approve(pull, writer))).toBe("on 1 unresolved conversation");
  expect(await repo.landed()).toEqual([]);

  expect(await titleAfter(resolveThreads(pull))).toMatch(/^Landed/);
});

test("tells of all that stands in a card's way at once", async ({ repo, guard }) => {
  const writer = await repo.addPerson("writer", "push");
  const pull = await repo.openPull({ "notes.txt": "<<<<<<< ours\n1\n=======\n2\n>>>>>>> theirs\n" });
  await pull.reportCheck("test", "failure");
  await requestChanges(pull, writer);
  await pull.label("guard:hold");
  await guard.land(pull);

  for (const text of [(await pull.check()).summary, await pull.comment()]) {
    for (const part of ["conflict-marker", "guard:hold", "checks failed: `test`", "changes requested by `writer`"])
      expect(text).toContain(part);
  }
});

test("reads the reviews and the rules again just before the push", async ({ repo, guard, sandbox }) => {
  const writer = await repo.addPerson("writer", "push");
  await repo.pushToMain({ [SETTINGS]: "reviews.required: 1\n" });
  const pull = await repo.openPull({ "a.txt": "a\n" });
  const unheard = (change: () => Promise<unknown>) =>
    sandbox.intercept(guards.listing, async (proceed) => {
      sandbox.webhooks.paused = true;
      await change();
      sandbox.webhooks.paused = false;
      return proceed();
    });

  const approval = await approve(pull, writer);
  await guard.settle();
  await Promise.all([unheard(() => dismissReview(pull, approval)), guard.land(pull)]);
  expect((await pull.check()).title).toBe("Clear, waiting for 1 approval");

  const ruled = unheard(() => addRuleset(repo, [rules.checks(["audit"])], { guardBypass: "always" }));
  await approve(pull, writer);
  await Promise.all([ruled, guard.settle()]);
  expect((await pull.check()).title).toBe("Clear, waiting for checks: audit");
  expect(await repo.landed()).toEqual([]);
});

test("takes what it may not read for unmet, and posts its own required check first", async ({
  repo,
  guard,
  sandbox,
}) => {
  await repo.pushToMain({ [SETTINGS]: "land_via: api\n" });
  await protect(repo, { required_status_checks: { strict: false, contexts: ["Integration Guard"] } });
  sandbox.setPermissions(repo.name, { administration: null });
  const held = await repo.openPull({ "a.txt": "a\n" });
  await guard.land(held);
  expect(await held.comment()).toMatchInlineSnapshot(
    `"Branch protection applies, and the App may not read it. Grant the App read access to Administration."`,
  );

  sandbox.setPermissions(repo.name, { administration: "read", statuses: null });
  await guard.settle();
  expect(await held.comment()).toContain("Grant the App read access to Commit statuses");

  sandbox.setPermissions(repo.name, { statuses: "read" });
  await guard.settle();
  sandbox.webhooks.paused = true;
  const early = await repo.openPull({ "b.txt": "b\n" });
  sandbox.webhooks.paused = false;
  await guard.land(early);

  expect(await repo.landed()).toEqual([1, 2]);
  expect(sandbox.requests.filter(({ status }) => status === 405)).toEqual([]);
});

test("explains what GitHub refuses, asks once, and lands the rest", async ({ repo, guard, sandbox }) => {
  await repo.pushToMain({ [SETTINGS]: "checks.required: []\n" });
  sandbox.setPermissions(repo.name, { workflows: null });
  const workflow = await repo.openPull({ ".github/workflows/ci.yml": "on: push\n" });
  const plain = await repo.openPull({ "a.txt": "a\n" });
  await guard.landTogether(workflow, plain);
  expect(await repo.landed()).toEqual([2]);
  expect(await workflow.comment()).toContain("grant the App write access to Workflows, then comment `/guard retry`");
  const pushes = () =>
    sandbox.requests.filter((request) => guards.request("POST", /git-receive-pack$/)(request as never)).length;
  const tried = pushes();
  await guard.sweep();
  expect(pushes()).toBe(tried);

  sandbox.setPermissions(repo.name, { workflows: "write", contents: "read" });
  await guard.settle();
  await workflow.say("/guard retry");
  await guard.settle();
  expect(await workflow.comment()).toContain("grant the App write access to Contents");

  sandbox.setPermissions(repo.name, { contents: "write" });
  sandbox.refusePushes(repo.name, { ref: "refs/heads/main", reason: "Cannot update this protected ref." });
  await workflow.say("/guard retry");
  await guard.settle();
  expect(await workflow.comment()).toMatch(/Cannot update this protected ref.*add the App to those who may push/s);
});

test.for([
  [{ type: "code_scanning" }, "has the rule `code_scanning`, which the Guard cannot check"],
  [rules.restrictUpdates, "lets only listed actors update the target"],
])("tries nothing under %j while GitHub hides the App's bypass", async ([rule, reason], { repo, guard, sandbox }) => {
  sandbox.unverified.appsSeeTheirBypass = false;
  await addRuleset(repo, [rule], { guardBypass: "always" });
  const pull = await repo.openPull({ "a.txt": "a\n" });

  await guard.land(pull);

  expect(await repo.landed()).toEqual([]);
  expect(await pull.comment()).toContain(`${reason}. GitHub does not tell whether the App may bypass that`);
});

test.for([
  ["its picture names it", true, "always", [1]],
  ["GitHub enforces the rule", false, undefined, [1]],
  ["neither holds", false, "always", []],
])("a private App's required status, where %s", async ([, isNamed, guardBypass, landed], { repo, guard, sandbox }) => {
  sandbox.unverified.avatarsNameTheirApp = isNamed;
  const [builder, impostor] = ["builder", "impostor"].map((slug) => sandbox.createApp(slug, { isPrivate: true }));
  await addRuleset(repo, [rules.checks(["build"], { appId: builder.id })], { guardBypass });
  const [pull, other] = [await repo.openPull({ a: "a\n" }), await repo.openPull({ b: "b\n" })];
  await pull.reportStatus("build", "success", builder.bot);
  await other.reportStatus("build", "success", impostor.bot);

  await guard.landTogether(other, pull);

  expect(await repo.landed()).toEqual(landed);
});

test("auto_land lands agents' green pull requests unasked, and nobody else's", async ({ repo, guard, sandbox }) => {
  const [listed, unlisted] = ["listed[bot]", "unlisted[bot]"].map((login) =>
    sandbox.createAccount(login, { type: "Bot" }),
  );
  const writer = await repo.addPerson("writer", "push");
  await repo.pushToMain({ [SETTINGS]: "auto_land: agents\nagents.accounts: listed[bot]\nchecks.required: test\n" });
  const open = (name: string, options: object) => repo.openPull({ [name]: "text\n" }, options);
  const pulls = {
    bot: await open("bot", { by: listed }),
    writer: await open("writer", { by: writer, branch: "claude/writer" }),
    person: await open("person", { by: writer }),
    prefix: await open("prefix", { by: unlisted, branch: "claude/prefix" }),
    fork: await open("fork", { by: writer, branch: "claude/fork", fork: true }),
    draft: await open("draft", { by: listed, draft: true }),
    cancelled: await open("cancelled", { by: listed }),
    meddled: await open("meddled", { by: listed }),
  };
  await pulls.cancelled.say("/guard cancel");
  await pulls.meddled.push({ more: "text\n" }, unlisted);
  await pulls.meddled.push({ more: "again\n" }, listed);
  await guard.settle();
  expect(await repo.landed()).toEqual([]);

  for (const pull of Object.values(pulls)) await pull.reportCheck("test", "success");
  await guard.settle();
  expect(await repo.files()).toEqual([SETTINGS, "bot", "notes.txt", "writer"]);
  expect(await pulls.cancelled.labels()).toEqual(["guard:hold"]);
  expect(await pulls.meddled.comment()).toContain("`unlisted[bot]` has pushed since");
  expect(await pulls.draft.comment()).toBeUndefined();

  await pulls.cancelled.unlabel("guard:hold");
  await pulls.draft.setDraft(false);
  await guard.settle();
  await repo.pushToMain({ [SETTINGS]: ["auto_land: agents", "auto_land: all"] });
  await guard.settle();
  expect(await repo.files()).toEqual([SETTINGS, "bot", "cancelled", "draft", "notes.txt", "person", "writer"]);
});

test("a pause stops every target until a person resumes, and priority goes first", async ({ repo, guard, sandbox }) => {
  const bot = sandbox.createAccount("agent[bot]", { type: "Bot" });
  await repo.pushToMain({ [SETTINGS]: "targets: [main, release]\nagents.accounts: agent[bot]\n" });
  await repo.pushRef("main:refs/heads/release");
  const [first, urgent] = [await repo.openPull({ a: "a\n" }), await repo.openPull({ b: "b\n" })];
  const backport = await repo.openPull({ c: "c\n" }, { target: "release" });
  await guard.settle();
  const meanwhile = sandbox.intercept(guards.listing, async (proceed) => {
    await backport.say("/guard pause The build is red", bot);
    await expect.poll(() => backport.comment()).toContain("paused");
    return proceed();
  });
  await Promise.all([guard.land(first), meanwhile]);
  await urgent.label("guard:priority");
  await guard.land(urgent, backport);
  await first.say("/guard resume", bot);
  await guard.settle();
  expect([await repo.landed(), await repo.landed("release")]).toEqual([[], []]);
  expect(await urgent.comment()).toMatchInlineSnapshot(
    `"\`agent[bot]\` has paused landing in this repository: \`The build is red\`. To go on, comment \`/guard resume\` on any pull request."`,
  );

  await guard.withLeaseTaken(first, async () => {
    await first.say("/guard resume");
    await guard.settle();
  });

  expect([await repo.landed(), await repo.landed("release")]).toEqual([[2, 1], [3]]);
});

test("a card that tightens the settings binds the ones behind it in the same chain", async ({ repo, guard }) => {
  const stricter = await repo.openPull({ [SETTINGS]: "reviews.required: 1\n" });
  const behind = await repo.openPull({ "a.txt": "a\n" });

  await guard.landTogether(stricter, behind);

  expect(await repo.landed()).toEqual([1]);
});

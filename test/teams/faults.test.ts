import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect } from "vitest";
import { parse } from "yaml";
import { passTime } from "../support/clock.js";
import { readsBy, writesBy } from "../support/requests.js";
import { ScriptedCi } from "../support/scripted-ci.js";
import { guards, test } from "../support/story.js";

test("thirty cards end right though webhooks are lost, repeated and shuffled, and replies fail", {
  timeout: 600_000,
}, async ({ repo, guard, sandbox }) => {
  sandbox.takeTurns(undefined);
  const calm = sandbox.webhooks.disturb({ seed: 7, dropped: 1 / 3, repeated: 1, shuffled: 8 });
  const mend = sandbox.failRequests({ seed: 7, share: 0.1 });
  const fates = ["lands", "conflicts", "lands", "red", "lands", "cancelled", "lands", "unasked", "lands", "closed"];
  const pulls = [];
  for (let index = 0; index < 30; index++) {
    const fate = fates[index % fates.length];
    const pull = await repo.openPull(
      fate === "conflicts" ? { "notes.txt": ["line 5.", `by ${index}`] } : { [index]: "text\n" },
    );
    await pull.reportCheck("test", fate === "red" ? "failure" : undefined);
    pulls.push({ pull, fate, index });
  }
  await repo.pushToMain({ "notes.txt": ["line 5.", "on main"] });
  passTime(3);
  for (const { pull, fate, index } of pulls) {
    if (fate !== "unasked") await (index % 4 < 2 ? pull.label("guard:ready") : pull.say("/guard land"));
  }
  passTime(3);
  for (const { pull, fate } of pulls) {
    if (fate === "cancelled") await pull.say("/guard cancel");
    if (fate === "closed") await pull.update({ state: "closed" });
    if (fate !== "red") await pull.reportCheck("test", "success");
  }

  const { db } = guard.parts.store;
  const unfinished = [
    { reported: false },
    { state: "integrating" },
    { state: "queued", fault: { not: null } },
    { state: "done", closedAt: null },
  ];
  const isQuiet = async () => (await db.hint.count()) + (await db.card.count({ where: { OR: unfinished } })) === 0;
  for (let sweeps = 0, quiet = 0; quiet < 2 && sweeps < 20; sweeps++) {
    passTime(60);
    await guard.sweep();
    quiet = (await isQuiet()) ? quiet + 1 : 0;
  }
  calm();
  mend();

  const EXPECTED = {
    lands: { title: /^Landed/, labels: ["guard:landed"] },
    conflicts: { title: /^Blocked/, comment: /text-conflict/ },
    red: { title: /^Blocked: checks failed: test$/, comment: /These checks failed/ },
    cancelled: { title: /waiting for a request/, labels: [] },
    unasked: { title: /waiting for a request/, labels: [] },
  };
  expect((await repo.landed()).sort((a, b) => a - b)).toEqual(
    pulls.filter(({ fate }) => fate === "lands").map(({ pull }) => pull.number),
  );
  for (const { pull, fate } of pulls.filter(({ fate }) => fate !== "closed")) {
    const { title, labels, comment = /^$|^Nothing to act on|^Landed/ } = EXPECTED[fate];
    expect((await pull.check()).title, `#${pull.number}`).toMatch(title);
    // This throws on a second comment.
    expect((await pull.comment()) ?? "", `#${pull.number}`).toMatch(comment);
    if (labels) expect(await pull.labels(), `#${pull.number}`).toEqual(labels);
  }
  expect(await repo.lostCommits()).toEqual([]);
  expect(sandbox.requests.filter(({ status }) => status === 502).length).toBeGreaterThan(30);
});

test("a clean pull request costs the same few requests, however many others are open", { timeout: 300_000 }, async ({
  repo,
  guard,
  sandbox,
}) => {
  const ci = new ScriptedCi(repo, undefined, (branch) => branch.startsWith("task"));
  const cost = async (name: string) => {
    passTime(120);
    await guard.sweep();
    const mark = sandbox.requests.length;
    const pull = await repo.openPull({ [name]: "text\n" });
    await ci.start();
    await guard.settle();
    await guard.land(pull);
    await ci.settle(guard);
    expect(await pull.isMerged()).toBe(true);
    const reads = readsBy(sandbox, mark).filter(({ path }) => path.startsWith("/repos/") || path === "/graphql");
    expect(reads.length).toBeLessThanOrEqual(28);
    expect(writesBy(sandbox, mark).length).toBeLessThanOrEqual(5);
    return reads.filter(({ path }) => path.endsWith("/pulls")).length;
  };
  await cost("first");
  const alone = await cost("a");

  // More than a page of them, between branches that are not guarded.
  const names = (prefix: string) => Array.from({ length: 11 }, (_, index) => `${prefix}-${index}`);
  await repo.tree.shell(
    `git push -q origin ${names("main:refs/heads/base").concat(names("HEAD:refs/heads/head")).join(" ")}`,
  );
  sandbox.webhooks.paused = true;
  for (const base of names("base")) {
    for (const head of names("head").slice(1))
      await repo.as().pulls.create({ ...repo.address, base, head, title: "Other" });
  }
  sandbox.webhooks.paused = false;

  expect(await cost("b")).toBe(alone);
});

test("lands on the last of the budget, which reports leave alone, and repeats no read that has not changed", async ({
  repo,
  guard,
  sandbox,
}) => {
  const pull = await repo.openPull({ "a.txt": "a\n" });
  await guard.settle();
  await guard.sweep();
  const mark = sandbox.requests.length;
  await guard.sweep();
  expect(readsBy(sandbox, mark).filter(({ path, status }) => path.startsWith("/repos/") && status !== 304)).toEqual([]);

  sandbox.limitRate({ requestsPerHour: 100 });
  const spend = () =>
    fetch(`${sandbox.apiUrl}/repos/${repo.name}`, { headers: { authorization: `token ${sandbox.tokens().at(-1)}` } });
  for (let spent = 0; spent < 80; spent++) await (await spend()).text();
  await guard.land(pull);
  expect([await repo.landed(), writesBy(sandbox, mark)]).toEqual([[1], []]);
  expect(guard.log.join("")).toContain("The rest of GitHub's rate limit is kept for landing until");
  expect(guard.errors()).toEqual([]);

  passTime(3600);
  await guard.sweep();
  expect(await pull.labels()).toEqual(["guard:landed"]);
});

test("lands while writes are refused, and with a token that expires under way", async ({ repo, guard, sandbox }) => {
  sandbox.limitRate({ writesPerMinute: 0 });
  const pull = await repo.openPull({ "a.txt": "a\n" });
  await guard.settle();
  sandbox.intercept(guards.listing, async () => Response.json({ message: "Bad credentials" }, { status: 401 }));
  const tokens = sandbox.tokens().length;

  await guard.land(pull);

  expect([await repo.landed(), sandbox.tokens().length]).toEqual([[1], tokens + 1]);
  expect(writesBy(sandbox).filter(({ status }) => status === 403)).toHaveLength(1);
});

test("on an Enterprise Server, follows a repository through a rename, a transfer, a suspension and the archive", async ({
  repo,
  guard,
  sandbox,
}) => {
  await guard.stop();
  await guard.start({ GITHUB_API_URL: "", GHE_HOST: new URL(sandbox.apiUrl).host, GHE_PROTOCOL: "http" });
  await sandbox.createRepository("other/site");
  const pulls = [];
  for (const name of "abcd") pulls.push(await repo.openPull({ [name]: "text\n" }));
  const isGuarded = async () => {
    await guard.settle();
    return (await guard.parts.store.db.repository.findFirst({ orderBy: { id: "asc" } })).active;
  };

  await repo.as().repos.update({ ...repo.address, name: "shop" });
  await guard.land(pulls[0]);
  await repo.as().repos.transfer({ owner: "acme", repo: "shop", new_owner: "other" });
  sandbox.install("other/shop");
  await guard.settle();
  await guard.land(pulls[1]);
  expect(await repo.landed()).toEqual([1, 2]);

  sandbox.suspend("other/shop");
  expect(await isGuarded()).toBe(false);
  await guard.land(pulls[2]);
  sandbox.unsuspend("other/shop");
  await guard.settle();
  expect(await repo.landed()).toEqual([1, 2, 3]);

  await repo.as().repos.update({ owner: "other", repo: "shop", archived: true });
  expect(await isGuarded()).toBe(false);
  await repo.as().repos.update({ owner: "other", repo: "shop", archived: false });
  expect(await isGuarded()).toBe(true);
  await sandbox.deleteRepository("other/shop");
  expect(await isGuarded()).toBe(false);
});

test("accepts every real payload of the events that the App hears", async ({ guard, sandbox }) => {
  const heard = [...parse(readFileSync("app.yml", "utf8")).default_events, "installation", "installation_repositories"];
  const events = createRequire(import.meta.url)("@octokit/webhooks-examples").filter(({ name }) =>
    heard.includes(name),
  );
  // They name repositories on github.com, which no job may try to reach.
  await guard.parts.jobs.close();
  const refused = [];
  let sent = 0;

  for (const { name: event, examples } of events) {
    for (const example of examples) {
      // Some were recorded from a repository's own webhook. An App's always names its installation.
      const status = await sandbox.webhooks.send({
        id: `example-${sent++}`,
        event,
        payload: { installation: { id: 1 }, ...example },
      });
      if (status !== 200) refused.push(`${event} ${example.action}: ${status}`);
    }
  }

  expect(refused).toEqual([]);
  expect(sent).toBeGreaterThan(100);
  expect(await guard.parts.store.db.hint.count()).toBeGreaterThan(0);
});

import { expect } from "vitest";
import { addRuleset, allowMergeMethods, protect, removeRuleset, rules, unprotect } from "../support/branch-rules.js";
import type { Pull } from "../support/pull.js";
import type { Repo } from "../support/repo.js";
import { approve } from "../support/reviews.js";
import { ScriptedCi } from "../support/scripted-ci.js";
import { SETTINGS, test } from "../support/story.js";

const WAYS = {
  "merge, push": "strategy: merge\n",
  "merge, api": "land_via: api\n",
  "merge, tested": "test_merge: true\n",
  "squash, push": "strategy: squash\n",
  "squash, api": "strategy: squash\nland_via: api\n",
  "squash, tested": "strategy: squash\ntest_merge: true\n",
};

/** Each returns what lifts it. */
const ruleset = (list, options?) => async (repo: Repo) => {
  const id = await addRuleset(repo, list, options);
  return () => removeRuleset(repo, id);
};
const classic = (fields) => async (repo: Repo) => {
  await protect(repo, fields);
  return () => unprotect(repo);
};
const methods = (method) => async (repo: Repo) => {
  await allowMergeMethods(repo, method);
  return () => allowMergeMethods(repo, "merge", "squash");
};

const BYPASS = { guardBypass: "always" };
const strict = rules.checks(["test"], { strict: true });

// What the comment must tell someone to do.
const ok = "lands";
const mApi = "Set `strategy: merge` and `land_via: api`";
const sApi = "Set `strategy: squash` and `land_via: api`";
const mTest = "Set `strategy: merge`, `land_via: push` and `test_merge: true`";
const sTest = "Set `strategy: squash`, `land_via: push` and `test_merge: true`";
const queue = "Set `mode: check-only`";
const list = "Add the App to those who may push";
const sign = "Sign each of the branch's commits";
const unlock = "Unlock the branch";
const move = "Move that rule to a ruleset that the App does not bypass";

// Every pull request is approved, green, unsigned and behind. The columns are those of WAYS.
// biome-ignore format: a table
const TABLE = [
  ["approval",                  ruleset([rules.approvals()]),                                 [ok,    ok,    ok,    sApi,  ok,    sApi]],
  ["required check",            ruleset([rules.checks(["test"])]),                            [mApi,  ok,    ok,    sApi,  ok,    ok]],
  ["check, up to date",         ruleset([strict]),                                            [mTest, mTest, ok,    sTest, sTest, ok]],
  ["all three, bypassed",       ruleset([rules.approvals(), strict], BYPASS),                 [mTest, mTest, ok,    sTest, sTest, ok]],
  ["linear history, bypassed",  ruleset([rules.linearHistory], BYPASS),                       [sApi,  sApi,  sApi,  ok,    ok,    ok]],
  ["signed commits",            ruleset([rules.signedCommits]),                               [mApi,  sign,  mApi,  sApi,  sign,  sApi]],
  ["signed commits, bypassed",  ruleset([rules.signedCommits], BYPASS),                       [mApi,  sign,  mApi,  sApi,  ok,    sApi]],
  ["only squash, by rule",      ruleset([rules.mergeMethods("squash")]),                      [sApi,  sApi,  sApi,  sApi,  ok,    sApi]],
  ["merge queue, bypassed",     ruleset([rules.mergeQueue()], BYPASS),                        [queue, queue, queue, queue, queue, queue]],
  ["restricted",                ruleset([rules.restrictUpdates]),                             [list,  list,  list,  list,  list,  list]],
  ["restricted to merges",      ruleset([rules.restrictUpdates], { guardBypass: "pull_request" }), [mApi, ok, mApi, sApi,  ok,    sApi]],
  ["code scanning, bypassed",   ruleset([{ type: "code_scanning" }], BYPASS),                 [move,  move,  move,  move,  move,  move]],
  ["classic lock",              classic({ lock_branch: true }),                               [unlock, unlock, unlock, unlock, unlock, unlock]],
  ["only merges, by repository", methods("merge"),                                            [ok,    ok,    ok,    "Set `strategy: merge`", "Set `strategy: merge`", "Set `strategy: merge`"]],
  ["classic review and check",  classic({
    required_pull_request_reviews: { required_approving_review_count: 1 },
    required_status_checks: { strict: false, contexts: ["test"] },
    restrictions: { apps: ["integration-guard"] },
  }),                                                                                         [mApi,  ok,    ok,    sApi,  ok,    sApi]],
] as const;

test.for(Object.keys(WAYS))(
  "%s: under each rule it lands, or names the fix",
  { timeout: 400_000 },
  async (way, { repo, guard, sandbox }) => {
    const column = Object.keys(WAYS).indexOf(way);
    const reviewer = await repo.addPerson("reviewer", "push");
    const start = await repo.tip();
    await repo.pushToMain({ [SETTINGS]: WAYS[way] });
    const ci = new ScriptedCi(repo, undefined, (branch) => branch !== "main");
    const results = {};
    let pull: Pull | undefined;
    let lift: (() => Promise<void>) | undefined;

    for (const [name, impose, cells] of TABLE) {
      // A pull request that was held is used again. It hears of the change through the retry, which reads the rules anew.
      sandbox.webhooks.paused = true;
      const liftLast = lift;
      lift = await impose(repo);
      await liftLast?.();
      sandbox.webhooks.paused = false;
      if (pull) await pull.say("/guard retry");
      else {
        pull = await repo.openPull({ [`${name}.txt`]: "text\n" }, { from: start });
        await Promise.all([ci.finish(), approve(pull, reviewer)]);
        await pull.say("/guard retry\n/guard land");
      }
      await ci.settle(guard);

      const hasLanded = (await repo.landed()).includes(pull.number);
      const said = hasLanded ? ok : await pull.comment();
      results[name] = said?.includes(cells[column]) ? cells[column] : (said ?? (await pull.check()).title);
      if (hasLanded) {
        expect(await pull.read()).toMatchObject({ state: "closed", merged: !/squash, (push|tested)/.test(way) });
        pull = undefined;
      }
    }

    expect(results).toEqual(Object.fromEntries(TABLE.map(([name, , cells]) => [name, cells[column]])));
    expect(guard.errors()).toEqual([]);
  },
);

test("the events of a ruleset and of classic protection are enough to have a held card weighed again", async ({
  repo,
  guard,
}) => {
  const liftRuleset = await ruleset([rules.restrictUpdates])(repo);
  const unlockBranch = await classic({ lock_branch: true })(repo);
  const pull = await repo.openPull({ "a.txt": "a\n" });
  await guard.land(pull);

  await liftRuleset();
  await guard.settle();
  expect(await pull.comment()).toContain(unlock);
  expect(await pull.comment()).not.toContain(list);

  await unlockBranch();
  await guard.settle();
  expect([await repo.landed(), guard.errors()]).toEqual([[1], []]);
});

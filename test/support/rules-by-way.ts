// What each way of landing does under each branch rule.
import { classicRules, demandsOf, repositoryRule } from "../../src/github/rule-shapes.js";
import { addRuleset, allowMergeMethods, protect, removeRuleset, rules, unprotect } from "./branch-rules.js";
import type { Repo } from "./repo.js";

const SLUG = "integration-guard";

export const WAYS = {
  "merge, push": { strategy: "merge", land_via: "push", test_merge: false },
  "merge, api": { strategy: "merge", land_via: "api", test_merge: false },
  "merge, tested": { strategy: "merge", land_via: "push", test_merge: true },
  "squash, push": { strategy: "squash", land_via: "push", test_merge: false },
  "squash, api": { strategy: "squash", land_via: "api", test_merge: false },
  "squash, tested": { strategy: "squash", land_via: "push", test_merge: true },
} as const;

// Each of these three gives the rules as the Guard reads them, and `impose`, which returns what lifts them.
export function ruleset(inputs, options?) {
  const bypass = { always: "always", pull_request: "merges" }[options?.guardBypass] ?? "never";
  return {
    read: inputs.flatMap(demandsOf).map((demand) => ({ ...demand, source: "A ruleset", bypass })),
    async impose(repo: Repo) {
      const id = await addRuleset(repo, inputs, options);
      return () => removeRuleset(repo, id);
    },
  };
}

function classic(sent, answered) {
  return {
    read: classicRules(answered, SLUG),
    async impose(repo: Repo) {
      await protect(repo, sent);
      return () => unprotect(repo);
    },
  };
}

function methods(method) {
  return {
    read: [repositoryRule({ allow_merge_commit: method === "merge", allow_squash_merge: method === "squash" })],
    async impose(repo: Repo) {
      await allowMergeMethods(repo, method);
      return () => allowMergeMethods(repo, "merge", "squash");
    },
  };
}

const BYPASS = { guardBypass: "always" };
const strict = rules.checks(["test"], { strict: true });
export const locked = classic({ lock_branch: true }, { lock_branch: { enabled: true } });
const reviewAndCheck = {
  required_pull_request_reviews: { required_approving_review_count: 1 },
  required_status_checks: { strict: false, contexts: ["test"] },
};
const reviewedAndChecked = classic(
  { ...reviewAndCheck, restrictions: { apps: [SLUG] } },
  { ...reviewAndCheck, restrictions: { apps: [{ slug: SLUG }] } },
);

// What the comment must tell someone to do.
export const ok = "lands";
const mApi = "Set `strategy: merge` and `land_via: api`";
const sApi = "Set `strategy: squash` and `land_via: api`";
const mTest = "Set `strategy: merge`, `land_via: push` and `test_merge: true`";
const sTest = "Set `strategy: squash`, `land_via: push` and `test_merge: true`";
const queue = "Set `mode: check-only`";
export const list = "Add the App to those who may push";
const sign = "Sign each of the branch's commits";
export const unlock = "Unlock the branch";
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
  ["classic lock",              locked,                                                       [unlock, unlock, unlock, unlock, unlock, unlock]],
  ["only merges, by repository", methods("merge"),                                            [ok,    ok,    ok,    "Set `strategy: merge`", "Set `strategy: merge`", "Set `strategy: merge`"]],
  ["classic review and check",  reviewedAndChecked,                                           [mApi,  ok,    ok,    sApi,  ok,    sApi]],
] as const;

/** The table's rows, each with its one cell for this way. */
export function column(way: string) {
  const index = Object.keys(WAYS).indexOf(way);
  return TABLE.map(([name, rule, cells]) => ({ name, rule, outcome: cells[index] }));
}

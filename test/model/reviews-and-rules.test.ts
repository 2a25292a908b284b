import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { BranchRule } from "../../src/model/branch-rules.js";
import { couldMove } from "../../src/model/ci/news.js";
import { outstandingOf, requiredChecks } from "../../src/model/ci/required.js";
import { ownersOfPaths } from "../../src/model/code-owners.js";
import { BEST_SHAPE, LANDING_METHODS, landsSingly, violationsOf } from "../../src/model/landing-method.js";
import { reviewGaps } from "../../src/model/reviews.js";
import { settingsSchema } from "../../src/model/settings.js";
import { lines } from "../support/work-tree.js";

const rule = (fields: object) => ({ source: "A ruleset", bypass: "never", ...fields }) as BranchRule;
const review = (fields = {}) =>
  rule({ kind: "pull-request", approvals: 1, codeOwners: false, lastPush: false, dismissStale: false, ...fields });
const approval = (login: string, commit = "head") => ({ login, approves: true, commit });

describe("reviews", () => {
  const gap = (rules: BranchRule[], facts: object, required = 0) =>
    reviewGaps(
      { opinions: [], openThreads: 0, hostSays: null, lastPusher: null, owners: [], ...facts },
      "head",
      rules,
      required,
    )[0]?.kind;
  const team = [[{ name: "@acme/core", logins: null }]];
  const one = [approval("a")];

  test.for([
    ["no word from the host is no approval", [review()], {}, "approvals"],
    ["nor is the host's approval", [review({ approvals: 2 })], { opinions: one, hostSays: "approved" }, "approvals"],
    ["the host's objection holds", [], { hostSays: "wanting" }, "host-review"],
    ["requested changes hold with no rule", [], { opinions: [{ login: "a", approves: false }] }, "changes-requested"],
    ["an approval survives a push", [review()], { opinions: [approval("a", "old")] }, undefined],
    [
      "unless stale ones are dismissed",
      [review({ dismissStale: true })],
      { opinions: [approval("a", "old")] },
      "approvals",
    ],
    ["an unknown pusher may be the approver", [review({ lastPush: true })], { opinions: one }, "last-push"],
    ["but not both of two", [review({ lastPush: true })], { opinions: [approval("a"), approval("b")] }, undefined],
    [
      "an unknown team has not approved",
      [review({ codeOwners: true })],
      { opinions: one, owners: team },
      "code-owners",
    ],
    [
      "the host may say that it has",
      [review({ codeOwners: true })],
      { opinions: one, owners: team, hostSays: "approved" },
      undefined,
    ],
    [
      "but not under a bypass",
      [review({ codeOwners: true, bypass: "always" })],
      { opinions: one, owners: team, hostSays: "approved" },
      "code-owners",
    ],
    ["open threads hold only under a rule", [], { openThreads: 1 }, undefined],
  ] as [string, BranchRule[], object, string][])("%s", ([, rules, facts, expected]) => {
    expect(gap(rules, facts)).toBe(expected);
  });

  test("the settings and the rules must both be met", () => {
    expect([gap([review()], { opinions: one }, 2), gap([review()], { opinions: one }, 1)]).toEqual([
      "approvals",
      undefined,
    ]);
  });
});

test.for([
  ["*", "a/.b", true],
  ["*.js", "src/deep/a.js", true],
  ["/build/logs/", "build/logs/a/b.txt", true],
  ["/build/logs/", "x/build/logs/b.txt", false],
  ["docs/*", "docs/a.md", true],
  ["docs/*", "docs/deep/a.md", false],
  ["apps/", "x/apps/a.ts", true],
  ["apps/", "x/apps", false],
  ["**/logs", "a/b/logs/c.txt", true],
  ["/README.md", "docs/README.md", false],
  ["src/**", "src/a/b.ts", true],
  ["/app/(shop)/", "app/(shop)/page.tsx", true],
  ["c++/", "c++/a.cc", true],
  ["my\\ docs/", "my docs/a.md", true],
  ["Docs/", "docs/a.md", false],
  ["!a.md", "b.md", false],
  ["/billing/", "billing/a\nb/c.ts", true],
] as const)("CODEOWNERS: %s on %s is %s", ([pattern, path, isOwned]) => {
  expect(ownersOfPaths(`${pattern} @owner\n`, [path])).toEqual([isOwned ? ["@owner"] : []]);
});

test("CODEOWNERS: the last line that matches wins, however the file was saved", () => {
  const file = lines("* @all # everyone", "", "/free/", "*.sql @dba @acme/data");
  for (const saved of [file, `\uFEFF${file.replaceAll("\n", "\r\n")}`]) {
    expect(ownersOfPaths(saved, ["a.ts", "free/a.ts", "free/a.sql"])).toEqual([["@all"], [], ["@dba", "@acme/data"]]);
  }
});

test.for(["acme/billing", "@a, @b", "@a @"])("CODEOWNERS: a line that names %s frees no file", (owners) => {
  expect(ownersOfPaths(lines("* @all me@example.com", `/billing/ ${owners}`), ["billing/a.ts"])).toEqual([
    ["@all", "me@example.com"],
  ]);
});

test("the settings add to the checks that rules require, and the Guard never waits for its own", () => {
  const rules = [rule({ kind: "checks", checks: [{ name: "test", app: 7 }, { name: "Integration Guard" }] })];
  const reported = [
    { name: "test", state: "passed", app: 8 },
    { name: "lint", state: "failed" },
  ] as const;
  const outstanding = (required, inForce = rules) =>
    outstandingOf(
      { reported: [...reported], unfinishedSuites: [] },
      requiredChecks(settingsSchema.parse({ checks: { required } }), inForce),
      0,
    );

  expect(outstanding("auto")).toEqual({ failed: [], running: [], missing: ["test"] });
  expect(outstanding([])).toEqual({ failed: [], running: [], missing: ["test"] });
  expect(outstanding(["Lint", "integration guard"])).toEqual({ failed: [reported[1]], running: [], missing: ["test"] });
  expect(outstanding("auto", [])).toEqual({ failed: [reported[1]], running: [], missing: [] });
});

test("no bypass lets in what a rule is there to keep out", () => {
  const about = fc.constantFrom(
    { kind: "linear-history" },
    { kind: "signatures" },
    { kind: "merge-queue" },
    { kind: "locked" },
    { kind: "strategies", allowed: ["squash"] },
    { kind: "checks", checks: [], strict: true },
  );
  const bypass = fc.constantFrom("always", "merges", "unknown");
  fc.assert(
    fc.property(about, bypass, fc.constantFrom(...LANDING_METHODS), (demand, bypass, way) => {
      const isRefused = (fields: object) =>
        // GitHub signs its own squash, so that one brings nothing unsigned.
        violationsOf([rule(fields)], way, { isBehind: true, isUnsigned: way.strategy === "merge" }).length > 0;
      expect(isRefused({ ...demand, bypass })).toBe(isRefused(demand));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("a branch that is up to date may be pushed under required checks, but only by itself", () => {
  const rules = [rule({ kind: "checks", checks: [{ name: "test" }], strict: true })];
  expect([violationsOf(rules, LANDING_METHODS[0], BEST_SHAPE), landsSingly(rules, LANDING_METHODS[0])]).toEqual([
    [],
    true,
  ]);
  expect([
    landsSingly([review()], LANDING_METHODS[0]),
    landsSingly([review({ bypass: "always" })], LANDING_METHODS[0]),
  ]).toEqual([true, false]);
});

test.for([
  [{ isEvery: true }, { of: "run", name: "test", state: "passed" }, false],
  [{ isEvery: true }, { of: "run", name: "test", state: "failed" }, true],
  [{ isEvery: true }, { of: "suite", state: "passed" }, true],
  [{ isEvery: true }, { of: "status", name: "build", state: "passed" }, true],
  [{ isEvery: false }, { of: "run", name: "Test", state: "passed" }, true],
  [{ isEvery: false }, { of: "run", name: "lint", state: "passed" }, false],
  [{ isEvery: false }, { of: "suite", state: "passed" }, false],
  [{ kind: "failed-checks" }, { of: "run", name: "test", state: "pending" }, true],
  [{ kind: "approvals" }, { of: "run", name: "test", state: "passed" }, false],
] as const)("waiting for %j, the news %j is worth a look: %s", ([wait, news, isWorthIt]) => {
  const card = { request: {}, obstacles: [{ kind: "hold" }, { kind: "pending-checks", names: ["test"], ...wait }] };
  expect(couldMove(card as never, news, false)).toBe(isWorthIt);
});

import { expect, test } from "vitest";
import { checksOf } from "../../src/github/check-results.js";

const app = { id: 1, slug: "github-actions", name: "GitHub Actions" };
const at = (minute: number) => new Date(minute * 60_000).toISOString();
const suite = (id: number, minute: number, more = {}) => ({
  ...{ id, app, created_at: at(minute), status: "completed", conclusion: "success", latest_check_runs_count: 1 },
  ...{ head_sha: "abc", repository: { html_url: "https://github.example/acme/app" }, updated_at: at(minute) },
  ...more,
});
const run = (id: number, conclusion: string, minute: number, name = "test", suiteId = id) => ({
  ...{ id, app, name, check_suite: { id: suiteId } },
  ...{ status: "completed", conclusion, completed_at: at(minute) },
});
const states = (runs, suites, workflows?) => checksOf(runs, suites, workflows).reported.map((check) => check.state);

test("another workflow's job of the same name hides no failure", () => {
  expect(states([run(1, "failure", 2), run(2, "success", 3)], [suite(1, 0), suite(2, 0)])).toEqual([
    "failed",
    "passed",
  ]);
});

test("a workflow that was started again supersedes its failed or cancelled run", () => {
  expect(states([run(1, "failure", 2), run(2, "success", 6)], [suite(1, 0), suite(2, 5)])).toEqual(["passed"]);
  expect(states([run(1, "cancelled", 2), run(2, "success", 6)], [suite(1, 0), suite(2, 1)])).toEqual(["passed"]);
});

const ran = (...paths: string[]) => new Map(paths.map((path, index) => [index + 1, path]));

test("a cancelled matrix gives way to a later run of its own workflow, and of no other", () => {
  const runs = [run(1, "cancelled", 2, "test (18)"), run(2, "success", 6, "test (20)")];
  const suites = [suite(1, 0), suite(2, 1)];
  expect(states(runs, suites, ran("ci.yml", "ci.yml"))).toEqual(["passed"]);
  expect(states(runs, suites, ran("ci.yml", "docs.yml"))).toEqual(["failed", "passed"]);
  expect(states(runs, suites)).toEqual(["failed", "passed"]);
});

test("a job that failed because its run was cancelled gives way, and one that fail-fast cancelled does not", () => {
  const summed = [run(1, "cancelled", 2, "test (18)"), run(3, "failure", 2, "all", 1), run(4, "success", 6, "all", 2)];
  expect(states(summed, [suite(1, 0, { conclusion: "cancelled" }), suite(2, 1)], ran("ci.yml", "ci.yml"))).toEqual([
    "passed",
  ]);
  const failedFast = [run(1, "cancelled", 2, "test (18)"), run(2, "success", 2, "test (20)", 1)];
  expect(states(failedFast, [suite(1, 0)])).toEqual(["failed", "passed"]);
});

test("neither a later skip nor another workflow's later pass erases a failure", () => {
  const suites = [suite(1, 0, { conclusion: "failure" }), suite(2, 5)];
  expect(states([run(1, "failure", 2), run(2, "skipped", 6)], suites)).toEqual(["failed", "skipped"]);
  const passed = [run(1, "failure", 2), run(2, "success", 6)];
  expect(states(passed, suites, ran("ci.yml", "docs.yml"))).toEqual(["failed", "passed"]);
  expect(states(passed, suites, ran("ci.yml", "ci.yml"))).toEqual(["passed"]);
});

test("a failed job that a namesake in its own matrix hides still fails its suite", () => {
  const legs = [run(1, "failure", 2), run(2, "success", 2, "test", 1)];
  expect(states(legs, [suite(1, 0, { conclusion: "failure" })])).toEqual(["passed", "failed"]);
});

const PAGE = { name: "GitHub Actions", url: "https://github.example/acme/app/commit/abc/checks?check_suite_id=1" };

test.for([
  [{ conclusion: "action_required" }, [], [{ ...PAGE, state: "unapproved" }]],
  [{ conclusion: "startup_failure" }, [{ ...PAGE, state: "failed" }], []],
  [{ status: "queued" }, [], [{ ...PAGE, state: "idle" }]],
  [{ status: "in_progress" }, [], [{ ...PAGE, state: "running" }]],
  [{ status: "queued", app: { id: 2, slug: "idle" } }, [], []],
])("reads a suite with no runs: %j", ([state, reported, unfinishedSuites]) => {
  expect(checksOf([], [suite(1, 0, { latest_check_runs_count: 0, ...state })])).toMatchObject({
    reported,
    unfinishedSuites,
  });
});

test("a workflow that was never approved gives way to a later event's run, and not to one of its own event", () => {
  const unapproved = suite(1, 0, { latest_check_runs_count: 0, conclusion: "action_required" });
  expect([5, 0].map((minute) => checksOf([], [unapproved, suite(2, minute)]).unfinishedSuites.length)).toEqual([0, 1]);
});

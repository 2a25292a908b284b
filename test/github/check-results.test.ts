import { expect, test } from "vitest";
import { checksOf } from "../../src/github/check-results.js";

const app = { id: 1, slug: "github-actions", name: "GitHub Actions" };
const at = (minute: number) => new Date(minute * 60_000).toISOString();
const suite = (id: number, minute: number, more = {}) => ({
  ...{ id, app, created_at: at(minute), status: "completed", conclusion: "success", latest_check_runs_count: 1 },
  ...more,
});
const run = (id: number, conclusion: string, minute: number) => ({
  ...{ id, app, name: "test", check_suite: { id } },
  ...{ status: "completed", conclusion, completed_at: at(minute) },
});
const states = (runs, suites) => checksOf(runs, suites).reported.map((check) => check.state);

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

test.for([
  [{ conclusion: "action_required" }, { reported: [], unfinishedSuites: ["GitHub Actions"] }],
  [
    { conclusion: "startup_failure" },
    { reported: [{ name: "GitHub Actions", state: "failed" }], unfinishedSuites: [] },
  ],
  [{ status: "queued" }, { reported: [], unfinishedSuites: ["GitHub Actions"] }],
  [
    { status: "queued", app: { id: 2, slug: "idle" } },
    { reported: [], unfinishedSuites: [] },
  ],
])("reads a suite with no runs: %j", ([state, expected]) => {
  expect(checksOf([], [suite(1, 0, { latest_check_runs_count: 0, ...state })])).toEqual(expected);
});

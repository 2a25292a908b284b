// What a commit's check runs and suites amount to.

import type { RestEndpointMethodTypes } from "@octokit/rest";
import type { Check, Checks, HostTime, Suite } from "../model/facts.js";

type ChecksApi = RestEndpointMethodTypes["checks"];
export type Run = ChecksApi["listForRef"]["response"]["data"]["check_runs"][number];
export type CheckSuite = ChecksApi["listSuitesForRef"]["response"]["data"]["check_suites"][number];

/** The path of the workflow that each suite of Actions ran. */
export type WorkflowsBySuite = Map<number, string>;

interface PlacedRun extends Run {
  suiteId: number;
  suite: CheckSuite | undefined;
  workflow: string | undefined;
}

/** The suites of one event are all made within this time. */
const SAME_EVENT_MS = 60_000;

export function checksOf(runs: Run[], suites: CheckSuite[], workflows: WorkflowsBySuite = new Map()): Checks {
  const placed = runs.map((run): PlacedRun => {
    const suiteId = run.check_suite?.id ?? 0;
    return { ...run, suiteId, suite: suites.find(({ id }) => id === suiteId), workflow: workflows.get(suiteId) };
  });
  const current = placed.filter((run) => !placed.some((other) => supersedes(other, run)));
  const standing = suites.filter((suite) => !isReplaced(suite, suites));
  const broken = standing.filter((suite) => hasUnseenFailure(suite, placed));
  return {
    reported: [
      ...current.map(checkOf),
      ...broken.map((suite): Check => ({ ...pageOf(suite), state: "failed", source: sourceOf(suite) })),
    ],
    unfinishedSuites: standing.flatMap((suite) => {
      const state = stateOfSuite(suite, runs);
      return state ? { ...pageOf(suite), state } : [];
    }),
  };
}

function checkOf(run: PlacedRun): Check {
  return {
    name: run.name,
    state: stateOf(run),
    source: sourceOf(run),
    workflow: run.workflow,
    app: run.app?.id,
    url: run.details_url ?? run.html_url ?? undefined,
    at: timeOf(run.completed_at ?? run.started_at),
  };
}

/** GitHub drops an earlier run only within its own suite, and each start of a workflow has a suite of its own. */
function supersedes(newer: PlacedRun, older: PlacedRun): boolean {
  if (newer.app?.id !== older.app?.id || newer.workflow !== older.workflow) return false;
  const isNamesake = newer.name === older.name && newer.id > older.id;
  if (newer.suiteId === older.suiteId) return isNamesake;
  // A start by another event, such as a label, may skip the job. That tests nothing.
  if (newer.conclusion === "skipped" && older.conclusion !== "skipped") return false;
  // A job that sums up the others fails when they are cancelled, and a matrix that is cancelled early has other names.
  if (stateOf(older) === "failed" && [older, older.suite].some((part) => wasCancelled(part?.conclusion)))
    return isNamesake || (older.workflow !== undefined && newer.suiteId > older.suiteId);
  // The suites of one push all exist before any of their runs ends, and those count side by side.
  return isNamesake && Date.parse(newer.suite?.created_at ?? "") > Date.parse(older.completed_at ?? "");
}

function wasCancelled(conclusion: string | null | undefined): boolean {
  return conclusion === "cancelled" || conclusion === "stale";
}

/** A workflow that cannot start leaves no run, and of two jobs with one name only the last shows. */
function hasUnseenFailure(suite: CheckSuite, runs: PlacedRun[]): boolean {
  if (!["failure", "startup_failure", "timed_out"].includes(suite.conclusion ?? "")) return false;
  const own = runs.filter(({ suiteId }) => suiteId === suite.id);
  if (own.length === 0) return suite.latest_check_runs_count === 0;
  const standing = own.filter((run) => !runs.some((other) => supersedes(other, run)));
  const isRunAgain = own.some((run) => runs.some((other) => other.suiteId !== suite.id && supersedes(other, run)));
  const looksGreen = standing.every((run) => stateOf(run) === "passed" || stateOf(run) === "skipped");
  return sourceOf(suite) === "workflow" && looksGreen && !isRunAgain;
}

/** One that was never approved stays so for good, also when a later event has started its workflow again. */
function isReplaced(suite: CheckSuite, suites: CheckSuite[]): boolean {
  const isLater = ({ app, created_at, latest_check_runs_count: count }: CheckSuite): boolean =>
    app?.id === suite.app?.id && count > 0 && timeOf(created_at) > timeOf(suite.created_at) + SAME_EVENT_MS;
  return isUnapproved(suite) && suites.some(isLater);
}

export function stateOf({ status, conclusion }: Record<"status" | "conclusion", string | null>): Check["state"] {
  if (status !== "completed") return "pending";
  if (conclusion === "skipped") return "skipped";
  return conclusion === "success" || conclusion === "neutral" ? "passed" : "failed";
}

export function stateOfStatus(state: string): Check["state"] {
  if (state === "pending") return state;
  return state === "success" ? "passed" : "failed";
}

function stateOfSuite(suite: CheckSuite, runs: Run[]): Suite["state"] | undefined {
  if (isUnapproved(suite)) return "unapproved";
  // GitHub opens a suite for every App that may write checks, and it stays queued for ever if the App never does.
  const isUnused = suite.latest_check_runs_count === 0 && sourceOf(suite) !== "workflow";
  if (suite.status === "completed" || isUnused) return undefined;
  const isBusy = runs.some((run) => run.check_suite?.id === suite.id && run.status !== "completed");
  return isBusy || suite.status !== "queued" ? "running" : "idle";
}

function isUnapproved({ conclusion, latest_check_runs_count }: CheckSuite): boolean {
  return latest_check_runs_count === 0 && conclusion === "action_required";
}

export function sourceOf({ app }: Run | CheckSuite): Check["source"] {
  return app?.slug === "github-actions" ? "workflow" : "run";
}

function pageOf({ id, app, repository, head_sha, updated_at }: CheckSuite): Omit<Suite, "state"> {
  const url = `${repository.html_url}/commit/${head_sha}/checks?check_suite_id=${id}`;
  return { name: app?.name ?? "a check suite", url, at: timeOf(updated_at) };
}

function timeOf(time: string | null): HostTime {
  return time === null ? 0 : Date.parse(time);
}

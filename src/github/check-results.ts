// What a commit's check runs and suites amount to.
import type { Check, Checks, HostTime, Suite } from "../model/facts.js";

interface Progress {
  id: number;
  app: { id: number; slug?: string; name?: string } | null;
  status: string | null;
  conclusion: string | null;
}

export interface Run extends Progress {
  name: string;
  check_suite: { id: number } | null;
  started_at: string | null;
  completed_at: string | null;
  details_url?: string | null;
  html_url?: string | null;
}

export interface CheckSuite extends Progress {
  head_sha: string;
  repository: { html_url: string };
  created_at: string | null;
  updated_at: string | null;
  latest_check_runs_count: number;
}

/** The suites of one event are all made within this time. */
const SAME_EVENT_MS = 60_000;

export function checksOf(runs: Run[], suites: CheckSuite[]): Checks {
  const current = runs.filter((run) => !runs.some((other) => supersedes(other, run, runs, suites)));
  const standing = suites.filter((suite) => !isReplaced(suite, suites));
  // A workflow that cannot start leaves no run to show for it.
  const broken = standing.filter((suite) => isEmpty(suite, "failure", "startup_failure", "timed_out"));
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

function checkOf(run: Run): Check {
  return {
    name: run.name,
    state: stateOf(run),
    source: sourceOf(run),
    app: run.app?.id,
    url: run.details_url ?? run.html_url ?? undefined,
    at: timeOf(run.completed_at ?? run.started_at),
  };
}

/**
 * GitHub drops an earlier run only within its own suite. Across suites, a namesake may be the same workflow started
 * again, or another workflow's job. The suites of one push all exist before any of their runs ends.
 */
function supersedes(newer: Run, older: Run, runs: Run[], suites: CheckSuite[]): boolean {
  if (newer.app?.id !== older.app?.id) return false;
  const [ownId = 0, otherId = 0] = [older.check_suite?.id, newer.check_suite?.id];
  if (otherId === ownId) return newer.name === older.name && newer.id > older.id;
  if (older.conclusion === "cancelled" || older.conclusion === "stale") {
    // A matrix that is cancelled early has other names than when it runs.
    if (otherId > ownId) return runs.some((run) => run.check_suite?.id === ownId && isSameJob(run.name, newer.name));
    return newer.name === older.name && newer.id > older.id;
  }
  if (newer.name !== older.name) return false;
  const [own, other] = [ownId, otherId].map((id) => suites.find((suite) => suite.id === id));
  // A job that sums up the others fails when they are cancelled.
  if (otherId > ownId && own?.conclusion === "cancelled") return true;
  return newer.id > older.id && Date.parse(other?.created_at ?? "") > Date.parse(older.completed_at ?? "");
}

function isSameJob(cancelled: string, name: string): boolean {
  const stem = cancelled.replace(/( \(| ?\$\{\{| \/ ).*/s, "");
  return name === cancelled || name === stem || name.startsWith(`${stem} `);
}

/** One that was never approved stays so for good, also when a later event has started its workflow again. */
function isReplaced(suite: CheckSuite, suites: CheckSuite[]): boolean {
  const isLater = ({ app, created_at, latest_check_runs_count: count }: CheckSuite): boolean =>
    app?.id === suite.app?.id && count > 0 && timeOf(created_at) > timeOf(suite.created_at) + SAME_EVENT_MS;
  return isEmpty(suite, "action_required") && suites.some(isLater);
}

export function stateOf({ status, conclusion }: Pick<Progress, "status" | "conclusion">): Check["state"] {
  if (status !== "completed") return "pending";
  if (conclusion === "skipped") return "skipped";
  return conclusion === "success" || conclusion === "neutral" ? "passed" : "failed";
}

export function stateOfStatus(state: string): Check["state"] {
  if (state === "pending") return state;
  return state === "success" ? "passed" : "failed";
}

function stateOfSuite(suite: CheckSuite, runs: Run[]): Suite["state"] | undefined {
  if (isEmpty(suite, "action_required")) return "unapproved";
  // GitHub opens a suite for every App that may write checks, and it stays queued for ever if the App never does.
  const isUnused = suite.latest_check_runs_count === 0 && sourceOf(suite) !== "workflow";
  if (suite.status === "completed" || isUnused) return undefined;
  const isBusy = runs.some((run) => run.check_suite?.id === suite.id && run.status !== "completed");
  return isBusy || suite.status !== "queued" ? "running" : "idle";
}

function isEmpty({ conclusion, latest_check_runs_count }: CheckSuite, ...conclusions: string[]): boolean {
  return latest_check_runs_count === 0 && conclusions.includes(conclusion ?? "");
}

function sourceOf({ app }: Progress): Check["source"] {
  return app?.slug === "github-actions" ? "workflow" : "run";
}

function pageOf({ id, app, repository, head_sha, updated_at }: CheckSuite): Omit<Suite, "state"> {
  const url = `${repository.html_url}/commit/${head_sha}/checks?check_suite_id=${id}`;
  return { name: app?.name ?? "a check suite", url, at: timeOf(updated_at) };
}

function timeOf(time: string | null): HostTime {
  return time === null ? 0 : Date.parse(time);
}

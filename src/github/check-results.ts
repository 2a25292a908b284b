// What a commit's check runs and suites amount to.
import type { Check, Checks } from "../model/facts.js";

interface Progress {
  id: number;
  app: { id: number; slug?: string; name?: string } | null;
  status: string | null;
  conclusion: string | null;
}

export interface Run extends Progress {
  name: string;
  check_suite: { id: number } | null;
  completed_at: string | null;
  details_url?: string | null;
  html_url?: string | null;
}

export interface Suite extends Progress {
  created_at: string | null;
  latest_check_runs_count: number;
}

export function checksOf(runs: Run[], suites: Suite[]): Checks {
  const current = runs.filter((run) => !runs.some((other) => supersedes(other, run, suites)));
  // Awaiting a maintainer's approval, or unable to start: such a suite ends with no run to show for it.
  const neverRan = suites.filter((suite) => suite.status === "completed" && suite.latest_check_runs_count === 0);
  const ended = (...conclusions: string[]) => neverRan.filter((suite) => conclusions.includes(suite.conclusion ?? ""));
  return {
    reported: [
      ...current.map(
        (run): Check => ({
          name: run.name,
          state: stateOf(run),
          app: run.app?.id,
          url: run.details_url ?? run.html_url ?? undefined,
        }),
      ),
      ...ended("failure", "startup_failure", "timed_out").map(
        (suite): Check => ({ name: nameOf(suite), state: "failed" }),
      ),
    ],
    unfinishedSuites: [...suites.filter(isUnderWay), ...ended("action_required")].map(nameOf),
  };
}

/**
 * GitHub drops an earlier run only within its own suite. Across suites, a namesake may be the same workflow started
 * again, or another workflow's job. The suites of one push all exist before any of their runs ends.
 */
function supersedes(newer: Run, older: Run, suites: Suite[]): boolean {
  if (newer.id <= older.id || newer.name !== older.name || newer.app?.id !== older.app?.id) return false;
  if (newer.check_suite?.id === older.check_suite?.id) return true;
  if (older.conclusion === "cancelled" || older.conclusion === "stale") return true;
  const startedAgainAt = suites.find((suite) => suite.id === newer.check_suite?.id)?.created_at;
  return Date.parse(startedAgainAt ?? "") > Date.parse(older.completed_at ?? "");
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

/** GitHub opens a suite for every App that may write checks, and it stays queued for ever if the App never does. */
function isUnderWay({ status, app, latest_check_runs_count }: Suite): boolean {
  return status !== "completed" && (latest_check_runs_count > 0 || app?.slug === "github-actions");
}

function nameOf({ app }: Suite): string {
  return app?.name ?? "a check suite";
}

import { checkRunView, checkSuiteView } from "../views/checks.js";
import { emit } from "./events.js";
import { latestRuns } from "./latest-runs.js";
import type { Account, App, CheckRun, CheckSuite, Hub, Repository } from "./model.js";
import { nextRecordId, timestamp } from "./stamps.js";

/** A suite reports the first of these that any of its runs has. */
const CONCLUSIONS_BY_RANK = ["action_required", "cancelled", "timed_out", "failure", "success", "neutral", "skipped"];

export function ensureSuite(repository: Repository, app: App, sha: string): CheckSuite {
  const newest = repository.checkSuites.findLast((suite) => suite.app === app && suite.sha === sha);
  return newest ?? addSuite(repository, app, sha);
}

export interface WorkflowRun {
  app: App;
  sha: string;
  workflow: string;
  /** With one, it ends before any job has begun. */
  conclusion?: "action_required" | "startup_failure";
}

/** Only Actions has several suites on one commit: one for each run of a workflow. */
export function startWorkflowRun(hub: Hub, repository: Repository, run: WorkflowRun): void {
  const { app, sha, workflow, conclusion } = run;
  const suite = Object.assign(addSuite(repository, app, sha), { workflow });
  if (conclusion === undefined) return;
  Object.assign(suite, { status: "completed", conclusion });
  emit(hub, repository, "check_suite", app.bot, { action: "completed", check_suite: checkSuiteView(hub, suite) });
}

function addSuite(repository: Repository, app: App, sha: string): CheckSuite {
  const times = { createdAt: timestamp(), updatedAt: timestamp() };
  const suite: CheckSuite = { id: nextRecordId(), repository, app, sha, status: "queued", conclusion: null, ...times };
  repository.checkSuites.push(suite);
  return suite;
}

/** Brings the suite in line with a run that was just written, and sends the webhooks for `actions`. */
export function settleRun(hub: Hub, run: CheckRun, actions: ("created" | "completed")[], sender: Account): void {
  const { suite } = run;
  const runs = latestRuns(suite);
  const completed = runs.every(({ status }) => status === "completed");
  const started = runs.some(({ status }) => status !== "queued");
  const conclusion = CONCLUSIONS_BY_RANK.find((rank) => runs.some((other) => other.conclusion === rank));
  suite.status = completed ? "completed" : started ? "in_progress" : "queued";
  suite.conclusion = completed ? (conclusion ?? null) : null;
  suite.updatedAt = timestamp();

  for (const action of actions) announceRun(hub, run, action, sender);
  if (completed && actions.includes("completed")) {
    emit(hub, suite.repository, "check_suite", sender, {
      action: "completed",
      check_suite: checkSuiteView(hub, suite),
    });
  }
}

/** Resets the suite only: what becomes of the run is up to the App that owns it, which alone is told. */
export function rerequestRun(hub: Hub, run: CheckRun, sender: Account): void {
  run.suite.status = "queued";
  run.suite.conclusion = null;
  if (run.suite.app === hub.app) announceRun(hub, run, "rerequested", sender);
}

export function pressButton(hub: Hub, run: CheckRun, identifier: string, sender: Account): void {
  const shown = run.status === "completed" ? run.actions.map((action) => action.identifier) : [];
  if (!shown.includes(identifier)) {
    throw new Error(`Check run ${run.id} (${run.status}) has no button "${identifier}". It shows: [${shown}].`);
  }
  if (run.suite.app === hub.app)
    announceRun(hub, run, "requested_action", sender, { requested_action: { identifier } });
}

function announceRun(hub: Hub, run: CheckRun, action: string, sender: Account, details: object = {}): void {
  const checkRun = { ...checkRunView(hub, run), check_suite: checkSuiteView(hub, run.suite) };
  emit(hub, run.suite.repository, "check_run", sender, { action, check_run: checkRun, ...details });
}

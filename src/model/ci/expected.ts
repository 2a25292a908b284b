// The checks that have to come before the absence of a failure means anything.
import { fits } from "../declarations/wildcards.js";
import type { Check } from "../facts.js";
import { distinct } from "./required.js";
import { ANY_TEXT, isStartedBy, type Job, type Workflow, type WorkflowEvent } from "./workflow.js";

export interface ExpectedJob extends Job {
  workflow: Workflow;
  /** The events that start it. */
  on: WorkflowEvent["name"][];
}

/** The workflow files that bear on one pull request. */
export interface WorkflowVersions {
  head: Workflow[];
  tip: Workflow[];
  /** The target's, with the branch's own changes. One that it leaves alone is the very object that `tip` has. */
  merged: Workflow[];
}

export function jobsStartedBy(workflows: Workflow[], events: WorkflowEvent[]): ExpectedJob[] {
  return workflows.flatMap((workflow) => {
    const on = events.filter((event) => isStartedBy(workflow, event)).map(({ name }) => name);
    return on.length > 0 ? workflow.jobs.map((job) => ({ ...job, workflow, on })) : [];
  });
}

/**
 * The sets of jobs of which the head must show one, the likeliest first. GitHub reads a pull request's workflows from
 * its merge at the time of the push, so a job that the target has gained or renamed since is no reason to wait.
 */
export function jobSetsOf({ head, tip, merged }: WorkflowVersions, events: WorkflowEvent[]): ExpectedJob[][] {
  const eventsNamed = (name: WorkflowEvent["name"]) => events.filter((event) => event.name === name);
  const started = (workflows: Workflow[], name: WorkflowEvent["name"]) => jobsStartedBy(workflows, eventsNamed(name));
  const common = [...started(head, "push"), ...started(tip, "pull_request_target")];
  const [now = [], then = []] = [merged, head].map((version) => [...started(version, "pull_request"), ...common]);
  // A branch cannot excuse itself from all tests by deleting them.
  const replaced = tip.filter((workflow) => !merged.includes(workflow));
  if (!now.some(isSure)) return [[...now, ...jobsStartedBy(replaced, events)]];
  return then.some(isSure) ? [now, then] : [now];
}

/** Of the first set, unless any set is complete. */
export function missingJobs(sets: ExpectedJob[][], reported: Check[]): ExpectedJob[] {
  const missing = sets.map((jobs) => {
    const absent = jobs.filter((job) => !hasReported(job, reported));
    if (jobs.some(isSure)) return absent.filter(isSure);
    return absent.length === jobs.length ? absent : [];
  });
  return missing.some(({ length }) => length === 0) ? [] : (missing[0] ?? []);
}

export function isReportOf({ names, path }: Job, check: Pick<Check, "name" | "source" | "workflow">): boolean {
  const { name, source, workflow = path } = check;
  if (workflow !== path) return false;
  if (names.length === 0) return source !== "status";
  // A name that is all expressions would fit a preview deployment too.
  if (names[0]?.replaceAll(ANY_TEXT, "") === "") return source === "workflow";
  return names.some((pattern) => fits(pattern, name.toLowerCase(), ANY_TEXT, (a, b) => a === b));
}

/**
 * The checks of other CI systems, as earlier heads show them. Of `landed` heads most must have had one, since some
 * come only now and then. `unlanded` heads may be incomplete, so there any one is enough.
 */
export function usualChecks(landed: Check[][], unlanded: Check[][], workflows: Workflow[]): string[] {
  const jobs = workflows.flatMap((workflow) => workflow.jobs).filter(({ names }) => names.length > 0);
  const isOfOtherCi = (check: Check) => check.source !== "workflow" && !jobs.some((job) => isReportOf(job, check));
  const namesIn = (checks: Check[]): string[] => distinct(checks.filter(isOfOtherCi).map(({ name }) => name));
  const heads = landed.filter(({ length }) => length > 0).map(namesIn);
  const isUsual = (name: string): boolean => heads.filter((names) => names.includes(name)).length > heads.length / 2;
  return heads.length > 0 ? distinct(heads.flat()).filter(isUsual) : namesIn(unlanded.flat());
}

/** Whether any job of the workflows is among the checks. */
export function hasRun(workflows: Workflow[], checks: Check[]): boolean {
  return workflows.some(({ jobs }) => jobs.some((job) => checks.some((check) => isReportOf(job, check))));
}

export function hasCheckNamed(reported: Check[], name: string): boolean {
  return reported.some((check) => check.name.toLowerCase() === name.toLowerCase());
}

/** The rest may be deployments or labellers. They are awaited only where there is nothing else. */
function isSure({ onlyFor, on }: ExpectedJob): boolean {
  return onlyFor !== "ref" && (on.includes("push") || (onlyFor !== "push" && on.includes("pull_request")));
}

/** A matrix that is skipped, or that cannot be built, reports once and under its bare name. */
function hasReported(job: Job, reported: Check[]): boolean {
  const own = reported.filter((check) => isReportOf(job, check));
  if (own.length >= job.copies) return true;
  return own.some(({ name, state }) => state === "skipped" || job.names[0] === name.toLowerCase());
}

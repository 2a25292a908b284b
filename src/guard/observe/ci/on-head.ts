// Gathers what CI has said of a card's head, and what it has yet to say.
import { mergeBases } from "../../../git/history.js";
import type { RequiredCheck } from "../../../model/branch-rules.js";
import { headSeenAt } from "../../../model/card.js";
import {
  type ExpectedJob,
  hasCheckNamed,
  isReportOf,
  jobSetsOf,
  jobsStartedBy,
  missingJobs,
} from "../../../model/ci/expected.js";
import { type CiFacts, FIRST_CHECK_WAIT_MS } from "../../../model/ci/obstacle.js";
import { isRequired, outstandingOf } from "../../../model/ci/required.js";
import { isStartedBy, type Workflow, type WorkflowEvent, watchesBranch } from "../../../model/ci/workflow.js";
import type { Check } from "../../../model/facts.js";
import type { Forge } from "../../forge.js";
import type { Inspection } from "../inspection.js";
import { fetchCommits, knownTip } from "../targets.js";
import { usualChecksOf } from "./earlier-checks.js";
import { pathsBetween, versionsOf, workflowsAt } from "./workflows.js";

const MOST_EARLIER_HEADS = 5;

interface JobsOnHead {
  /** Every version of each. */
  workflows: Workflow[];
  /** Those that would run but for their path filters. */
  filteredOut: Workflow[];
  sets: ExpectedJob[][];
}

/** Each read costs a request, so it is made only where it could decide. */
export async function ciOnHead(
  inspection: Inspection,
  forge: Forge,
  required: RequiredCheck[] | "every",
): Promise<CiFacts> {
  const { context, facts, card, settings } = inspection;
  const isEvery = required === "every";
  const tip = (await knownTip(context, facts.target)) ?? facts.head;
  const { workflows, filteredOut, sets } = await jobsOnHead(inspection, tip);
  const checks = await forge.readChecks(facts.head, isEvery ? "every" : "named");

  // CI often skips its jobs on a draft, and starts again when that is marked as ready.
  const skipped = checks.reported.filter((check) => check.state === "skipped" && isRequired(check, required));
  const undrafted = skipped.length > 0 ? (await inspection.timeline()).undrafted : undefined;
  const isOfDraft = (check: Check): boolean => sets.flat().some((job) => job.skipsDrafts && isReportOf(job, check));
  const skippedDraft = skipped.filter((check) => undrafted && (check.at ?? 0) <= undrafted.at && isOfDraft(check));
  const reported = checks.reported.filter((check) => !skippedDraft.includes(check));
  if (isEvery) reported.push(...(await carriedOver(inspection, forge, missingJobs(sets, reported))));

  const { failed, running, missing } = outstandingOf({ ...checks, reported }, required, facts.readAt);
  const disabled = isEvery && missingJobs(sets, reported).length > 0 ? await forge.readDisabledWorkflows() : [];
  const enabled = sets.map((jobs) => jobs.filter(({ workflow }) => !disabled.includes(workflow.path)));
  const absent = missingJobs(enabled, reported).filter(
    (job) => isEvery || missing.some((name) => isReportOf(job, { name, source: "status" })),
  );
  // A CI system that does not depend on those workflows has spoken up by then.
  const skippedWorkflows = facts.readAt >= headSeenAt(card) + FIRST_CHECK_WAIT_MS ? filteredOut : [];
  const subject = {
    target: facts.target,
    tip,
    workflows,
    skipped: skippedWorkflows,
    ownHeads: earlierHeads(inspection),
    head: facts.head,
  };
  const usual = isEvery && failed.length + running.length === 0 ? await usualChecksOf(context, forge, subject) : [];
  const missingUsual = usual.filter((name) => !hasCheckNamed(reported, name));

  const isSilent = missing.length + absent.length + missingUsual.length > 0;
  const mayBeLate = running.length > 0 && facts.readAt >= headSeenAt(card) + settings.checks.timeout_minutes * 60_000;
  const needsSuites = !isEvery && (isSilent || undrafted !== undefined);
  return {
    reported,
    unfinishedSuites: (needsSuites ? await forge.readChecks(facts.head, "every") : checks).unfinishedSuites,
    ...{ missingJobs: absent, missingUsual, skippedDraft },
    headSeenAt: headSeenAt(card),
    timeline: isSilent || mayBeLate || undrafted ? await inspection.timeline() : {},
    accepted: card.acceptances.map(({ finding }) => finding),
  };
}

async function jobsOnHead(inspection: Inspection, tip: string): Promise<JobsOnHead> {
  const { context, facts, card } = inspection;
  const { dir } = context.clone;
  await fetchCommits(context, [facts.head]);
  const [onTip, onHead] = [await workflowsAt(dir, tip), await workflowsAt(dir, facts.head)];
  const workflows = [...onTip, ...onHead];
  if (workflows.length === 0) return { workflows, filteredOut: [], sets: [] };

  const [base = tip] = await mergeBases(dir, tip, facts.head);
  const paths = await pathsBetween(dir, base, facts.head);
  const pull = { branch: facts.target, paths, isLaterHead: card.heads.length > 1 };
  const events: WorkflowEvent[] = [
    { name: "pull_request", ...pull },
    { name: "pull_request_target", ...pull },
    // A fork's pushes run in the fork.
    ...(facts.fork ? [] : [{ name: "push", branch: facts.branch, paths } as const]),
  ];
  const sets = jobSetsOf(versionsOf(onTip, onHead, paths), events);
  // Where tests run on pushes alone, a fork's code gets none, and must not land as if it needed none.
  const isUntested = facts.fork && !sets.flat().some(({ on }) => on.includes("pull_request"));
  const owed = isUntested ? jobsStartedBy(onTip, [{ name: "push", branch: `fork/${facts.branch}`, paths }]) : [];
  const filteredOut = onTip.filter(
    (workflow) =>
      events.some((event) => watchesBranch(workflow, event)) && !events.some((event) => isStartedBy(workflow, event)),
  );
  return { workflows, filteredOut, sets: owed.length > 0 ? [owed] : sets };
}

/** A push's path filter sees that push alone. Where it skipped the workflow, the result on an earlier head stands. */
async function carriedOver(inspection: Inspection, forge: Forge, missing: ExpectedJob[]): Promise<Check[]> {
  const { context, facts } = inspection;
  const carried: Check[] = [];
  const skips = ({ workflow }: ExpectedJob, paths: string[]): boolean =>
    !isStartedBy(workflow, { name: "push", branch: facts.branch, paths });
  let jobs = missing.filter((job) => !facts.fork && job.on.includes("push") && skips(job, []));
  // The branch may have had heads before it was a card.
  const pushed = jobs.length > 0 ? (await inspection.listedPushes()).map(({ after }) => after) : [];
  const heads = [...new Set([...pushed, ...earlierHeads(inspection)])].filter((head) => head !== facts.head);
  for (const head of heads.slice(0, MOST_EARLIER_HEADS)) {
    if (jobs.length === 0 || (await fetchCommits(context, [head])).length > 0) break;
    const paths = await pathsBetween(context.clone.dir, head, facts.head);
    jobs = jobs.filter((job) => skips(job, paths));
    const reported = jobs.length > 0 ? (await forge.readChecks(head, "named")).reported : [];
    carried.push(...reported.filter((check) => jobs.some((job) => isReportOf(job, check))));
    jobs = jobs.filter((job) => !carried.some((check) => isReportOf(job, check)));
  }
  return carried;
}

/** Newest first. */
function earlierHeads({ card }: Inspection): string[] {
  return card.heads
    .slice(-1 - MOST_EARLIER_HEADS, -1)
    .map(({ commit }) => commit)
    .reverse();
}

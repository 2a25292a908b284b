// Gathers what CI has said of a card's head, and what it has yet to say.
import { mergeBases } from "../../git/history.js";
import type { RequiredCheck } from "../../model/branch-rules.js";
import { headSeenAt } from "../../model/card.js";
import { type ExpectedJob, hasCheckNamed, isReportOf, jobSetsOf, missingJobs } from "../../model/ci/expected.js";
import type { CiFacts } from "../../model/ci/obstacle.js";
import { isRequired, outstandingOf } from "../../model/ci/required.js";
import { isStartedBy, type Workflow, type WorkflowEvent } from "../../model/ci/workflow.js";
import type { Check } from "../../model/facts.js";
import type { Forge } from "../forge.js";
import type { Look } from "../look.js";
import { fetchCommits, knownTip } from "../targets.js";
import { usualChecksOf } from "./earlier-checks.js";
import { pathsBetween, versionsOf, workflowsAt } from "./workflows.js";

const MOST_EARLIER_HEADS = 5;

/** Each read costs a request, so it is made only where it could decide. */
export async function ciOnHead(look: Look, forge: Forge, required: RequiredCheck[] | "every"): Promise<CiFacts> {
  const { site, facts, card, settings } = look;
  const isEvery = required === "every";
  const tip = (await knownTip(site, facts.target)) ?? facts.head;
  const { workflows, sets } = await jobsOnHead(look, tip);
  const checks = await forge.readChecks(facts.head, isEvery ? "every" : "named");

  // CI often skips its jobs on a draft, and starts again when that is marked as ready.
  const skipped = checks.reported.filter((check) => check.state === "skipped" && isRequired(check, required));
  const undrafted = skipped.length > 0 ? (await look.timeline()).undrafted : undefined;
  const isOfDraft = (check: Check): boolean => sets.flat().some((job) => job.skipsDrafts && isReportOf(job, check));
  const skippedDraft = skipped.filter((check) => undrafted && (check.at ?? 0) <= undrafted.at && isOfDraft(check));
  const reported = checks.reported.filter((check) => !skippedDraft.includes(check));
  if (isEvery) reported.push(...(await carriedOver(look, forge, missingJobs(sets, reported))));

  const { failed, running, missing } = outstandingOf({ ...checks, reported }, required, facts.readAt);
  const disabled = isEvery && missingJobs(sets, reported).length > 0 ? await forge.readDisabledWorkflows() : [];
  const enabled = sets.map((jobs) => jobs.filter(({ workflow }) => !disabled.includes(workflow.path)));
  const absent = missingJobs(enabled, reported).filter(
    (job) => isEvery || missing.some((name) => isReportOf(job, { name, source: "status" })),
  );
  const subject = { target: facts.target, tip, workflows, ownHeads: earlierHeads(look), head: facts.head };
  const usual = isEvery && failed.length + running.length === 0 ? await usualChecksOf(site, forge, subject) : [];
  const missingUsual = usual.filter((name) => !hasCheckNamed(reported, name));

  const isSilent = missing.length + absent.length + missingUsual.length > 0;
  const mayBeLate = running.length > 0 && facts.readAt >= headSeenAt(card) + settings.checks.timeout_minutes * 60_000;
  const needsSuites = !isEvery && (isSilent || undrafted !== undefined);
  return {
    reported,
    unfinishedSuites: (needsSuites ? await forge.readChecks(facts.head, "every") : checks).unfinishedSuites,
    ...{ missingJobs: absent, missingUsual, skippedDraft },
    headSeenAt: headSeenAt(card),
    timeline: isSilent || mayBeLate || undrafted ? await look.timeline() : {},
    accepted: card.acceptances.map(({ finding }) => finding),
  };
}

async function jobsOnHead(look: Look, tip: string): Promise<{ workflows: Workflow[]; sets: ExpectedJob[][] }> {
  const { site, facts, card } = look;
  const { dir } = site.clone;
  await fetchCommits(site, [facts.head]);
  const [onTip, onHead] = [await workflowsAt(dir, tip), await workflowsAt(dir, facts.head)];
  const workflows = [...onTip, ...onHead];
  if (workflows.length === 0) return { workflows, sets: [] };

  const [base = tip] = await mergeBases(dir, tip, facts.head);
  const paths = await pathsBetween(dir, base, facts.head);
  const pull = { branch: facts.target, paths, isLaterHead: card.heads.length > 1 };
  const events: WorkflowEvent[] = [
    { name: "pull_request", ...pull },
    { name: "pull_request_target", ...pull },
    // A fork's pushes run in the fork.
    ...(facts.fork ? [] : [{ name: "push", branch: facts.branch, paths } as const]),
  ];
  return { workflows, sets: jobSetsOf(versionsOf(onTip, onHead, paths), events) };
}

/** A push's path filter sees that push alone. Where it skipped the workflow, the result on an earlier head stands. */
async function carriedOver(look: Look, forge: Forge, missing: ExpectedJob[]): Promise<Check[]> {
  const { site, facts } = look;
  const carried: Check[] = [];
  let jobs = missing.filter(({ on }) => on.includes("push"));
  for (const head of earlierHeads(look)) {
    if (jobs.length === 0 || (await fetchCommits(site, [head])).length > 0) break;
    const paths = await pathsBetween(site.clone.dir, head, facts.head);
    jobs = jobs.filter(({ workflow }) => !isStartedBy(workflow, { name: "push", branch: facts.branch, paths }));
    const reported = jobs.length > 0 ? (await forge.readChecks(head, "named")).reported : [];
    carried.push(...reported.filter((check) => jobs.some((job) => isReportOf(job, check))));
    jobs = jobs.filter((job) => !carried.some((check) => isReportOf(job, check)));
  }
  return carried;
}

/** Newest first. */
function earlierHeads({ card }: Look): string[] {
  return card.heads
    .slice(-1 - MOST_EARLIER_HEADS, -1)
    .map(({ commit }) => commit)
    .reverse();
}

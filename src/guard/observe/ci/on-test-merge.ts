import { type Attempt, endOf, testBranchOf } from "../../../model/attempt.js";
import { hasCheckNamed, jobsStartedBy, missingJobs } from "../../../model/ci/expected.js";
import { type WorkflowEvent, watchesBranch } from "../../../model/ci/workflow.js";
import type { Check } from "../../../model/facts.js";
import type { RepositoryContext } from "../../context.js";
import type { Forge } from "../../forge.js";
import { fetchCommits } from "../targets.js";
import { usualChecksOf } from "./earlier-checks.js";
import { pathsBetween, workflowsAt } from "./workflows.js";

const ANY_OTHER_PUSH: WorkflowEvent = { name: "push", branch: "any/other", paths: [] };

export interface Expectation {
  missing: string[];
  /** The workflows watch the test branch, and their path filters skip this chain. Nothing else is known to run. */
  isExempt: boolean;
}

/** What CI has yet to report on the end of a chain, where no rule or setting names the checks. */
export async function expectedOnTestMerge(
  context: RepositoryContext,
  forge: Forge,
  attempt: Attempt,
  reported: Check[],
): Promise<Expectation> {
  const { target, tip, links } = attempt;
  const { dir } = context.clone;
  await fetchCommits(context, [tip, endOf(attempt)]);
  const paths = await pathsBetween(dir, tip, endOf(attempt));
  const push = { name: "push", branch: testBranchOf(attempt), paths } as const;
  const all = await workflowsAt(dir, endOf(attempt));
  const disabled = all.length > 0 ? await forge.readDisabledWorkflows() : [];
  const workflows = all.filter(({ path }) => !disabled.includes(path));
  // One that runs on every push and on no pull request may be a scanner, and then the tests have yet to be set up.
  const isWatched = workflows.some(
    (workflow) =>
      watchesBranch(workflow, push) && ("pull_request" in workflow.on || !watchesBranch(workflow, ANY_OTHER_PUSH)),
  );
  const jobs = jobsStartedBy(workflows, isWatched ? [push] : [push, { name: "pull_request", branch: target, paths }]);
  const isBuilt = workflows.some((workflow) => watchesBranch(workflow, push));

  const usual = await usualChecksOf(context, forge, {
    target,
    tip,
    workflows: all,
    ownHeads: links.map(({ head }) => head),
  });
  // Some report on pull requests only, such as a licence agreement. One that builds pushes has built the target's tip.
  const onTip = usual.length > 0 ? (await forge.readChecks(tip, "named")).reported : [];
  const builders = usual.filter((name) => hasCheckNamed(onTip, name));
  const others = isBuilt || builders.length > 0 ? builders : usual;
  return {
    missing: [
      ...missingJobs([jobs], reported).map(({ label }) => label),
      ...others.filter((name) => !hasCheckNamed(reported, name)),
    ],
    isExempt: isBuilt && jobs.length + others.length === 0,
  };
}

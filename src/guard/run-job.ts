import type { Job } from "../model/job.js";
import { mendClone } from "./clones.js";
import { contextOf, type Guard, type RepositoryContext } from "./context.js";
import { RateLimited } from "./host.js";
import { finish } from "./integrate/finish.js";
import { integrate } from "./integrate/integrate.js";
import { updateBranches } from "./integrate/update-branches.js";
import { preview } from "./observe/preview.js";
import { refresh } from "./observe/refresh.js";
import { fetchTargets, survey } from "./observe/survey.js";
import { catchUp, sweep } from "./observe/sweep.js";
import { prune } from "./prune.js";
import { answerQueue } from "./report/merge-queue.js";
import { report } from "./report/report.js";
import { tidy } from "./reserve/tidy.js";

/** Whatever a job logs, its failure included, names the job, its repository and its card. */
export async function runJob(guard: Guard, job: Job): Promise<void> {
  const about = { job: job.kind, ...("subject" in job && { card: job.subject }) };
  let log = guard.log.child(about);
  try {
    if (!("repositoryId" in job)) return await (job.kind === "sweep" ? sweep : prune)(guard);
    if ("subject" in job) await guard.backpressure.giveWay();
    const context = await contextOf(guard, job.repositoryId);
    if (!context) return;
    log = context.log.child(about);
    const againInMs = await runInRepository({ ...context, log }, job, guard.stopping);
    if (typeof againInMs === "number") guard.jobs.wake(job, againInMs);
  } catch (err) {
    if (err instanceof RateLimited) log.warn({ reason: err.message }, "Job put off and will be retried");
    else log.error({ err }, "Job failed and will be retried");
    if ("repositoryId" in job) await mendClone({ ...guard, log }, job.repositoryId, err);
    throw err;
  }
}

/** A job that answers with a number sets a timer to run again after that many milliseconds. */
async function runInRepository(
  context: RepositoryContext,
  job: Extract<Job, { repositoryId: string }>,
  stopping: AbortSignal,
): Promise<unknown> {
  switch (job.kind) {
    case "catch-up":
      return catchUp(context);
    case "fetch":
      return fetchTargets(context);
    case "survey":
      return survey(context);
    case "tidy":
      return tidy(context);
    case "integrate":
      return integrate(context, stopping);
    case "update":
      return updateBranches(context);
    case "finish":
      return finish(context);
    case "answer-queue":
      return answerQueue(context, job.subject);
    case "refresh":
      return refresh(context, job.subject);
    case "preview":
      return preview(context, job.subject);
    case "report":
      return report(context, job.subject);
  }
}

import type { Job } from "../jobs/jobs.js";
import { mendClone } from "./clones.js";
import { finish } from "./finish.js";
import { type Guard, type Site, siteOf } from "./guard.js";
import { integrate } from "./landing/integrate.js";
import { preview } from "./preview.js";
import { prune } from "./prune.js";
import { answerQueue } from "./queue-groups.js";
import { refresh } from "./refresh.js";
import { report } from "./report.js";
import { tidy } from "./reserve/tidy.js";
import { fetchTargets, survey } from "./survey.js";
import { catchUp, sweep } from "./sweep.js";
import { updateBranches } from "./update-branches.js";

/** Whatever a job logs, its failure included, names the job, its repository and its card. */
export async function runJob(guard: Guard, job: Job): Promise<void> {
  const about = { job: job.kind, ...("subject" in job && { card: job.subject }) };
  let log = guard.log.child(about);
  try {
    if (!("repositoryId" in job)) return await (job.kind === "sweep" ? sweep : prune)(guard);
    if ("subject" in job) await guard.rush.giveWay();
    const site = await siteOf(guard, job.repositoryId);
    if (!site) return;
    log = site.log.child(about);
    await runAt({ ...site, log }, job, guard.stopping);
  } catch (err) {
    log.error({ err }, "Job failed and will be retried");
    if ("repositoryId" in job) await mendClone({ ...guard, log }, job.repositoryId, err);
    throw err;
  }
}

async function runAt(site: Site, job: Extract<Job, { repositoryId: string }>, stopping: AbortSignal): Promise<void> {
  switch (job.kind) {
    case "catch-up":
      return catchUp(site);
    case "fetch":
      return void (await fetchTargets(site));
    case "survey":
      return survey(site);
    case "tidy":
      return tidy(site);
    case "integrate":
      return integrate(site, stopping);
    case "update":
      return updateBranches(site);
    case "finish":
      return finish(site);
    case "answer-queue":
      return answerQueue(site, job.subject);
    case "refresh":
      return refresh(site, job.subject);
    case "preview":
      return preview(site, job.subject);
    case "report":
      return report(site, job.subject);
  }
}

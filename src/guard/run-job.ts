import type { Job } from "../jobs/jobs.js";
import { finish } from "./finish.js";
import { type Guard, siteOf } from "./guard.js";
import { integrate } from "./landing/integrate.js";
import { preview } from "./preview.js";
import { answerQueue } from "./queue-groups.js";
import { refresh } from "./refresh.js";
import { report } from "./report.js";
import { tidy } from "./reserve/tidy.js";
import { fetchTargets, survey } from "./survey.js";
import { catchUp, sweep } from "./sweep.js";

export async function runJob(guard: Guard, job: Job): Promise<void> {
  if (job.kind === "sweep") return sweep(guard);
  const site = await siteOf(guard, job.repositoryId);
  if (!site) return;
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
      return integrate(site);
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

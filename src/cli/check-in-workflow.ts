import { appendFile } from "node:fs/promises";
import { prepareWorkflowCheck, type WorkflowCheck } from "../github/workflow-check.js";
import { type CheckRequest, checkNamed } from "../guard/observe/check.js";
import { queueGroupDiffers } from "../messages/merge-commits.js";
import { annotation, verdictInJobSummary, verdictInWorkflowLog } from "../messages/workflow.js";
import { errorText } from "../model/redact.js";
import { EXIT } from "./exit-codes.js";

/** `check --format github`. Unless a head is named, the workflow's event says what to judge. Answers the exit code. */
export async function checkInWorkflow(typed: CheckRequest): Promise<number> {
  try {
    const prepared: WorkflowCheck =
      typed.head === "HEAD" ? await prepareWorkflowCheck(typed.repo, process.env) : { request: typed, warnings: [] };
    for (const warning of prepared.warnings) console.log(annotation("warning", warning));
    const { request, queued } = prepared;
    const { target = request.target, declared = request.declared } = typed;
    const verdict = await checkNamed({ ...typed, ...request, target, declared });

    // The queue will land its own commit, so a clear verdict on any other tree would vouch for nothing.
    if (queued && verdict.outcome === "clear" && verdict.tree !== queued.tree) {
      console.log(annotation("error", queueGroupDiffers({ pull: queued.pull, branch: request.head })));
      return EXIT.refused;
    }
    console.log(verdictInWorkflowLog(verdict));
    const summary = process.env.GITHUB_STEP_SUMMARY;
    if (summary) await appendFile(summary, verdictInJobSummary(verdict));
    return verdict.outcome === "clear" ? EXIT.ok : EXIT.refused;
  } catch (error) {
    console.log(annotation("error", errorText(error)));
    return EXIT.broken;
  }
}

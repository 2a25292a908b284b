// What a run of GitHub Actions is about.
import { readFile } from "node:fs/promises";
import { z } from "zod";
import { unreadableEvent } from "../messages/workflow.js";
import { errorText } from "../model/redact.js";
import { UserError } from "../model/user-error.js";

const commit = z.string().regex(/^[0-9a-f]{40,64}$/);
const repository = z.object({ id: z.number().optional() }).nullish();

export const pullSchema = z.object({
  number: z.int(),
  title: z.string().nullish(),
  body: z.string().nullish(),
  head: z.object({ sha: commit, repo: repository }),
  base: z.object({ ref: z.string(), repo: repository }),
});

const eventSchema = z.object({
  pull_request: pullSchema.optional(),
  merge_group: z.object({ head_sha: commit, head_ref: z.string(), base_sha: commit, base_ref: z.string() }).optional(),
  repository: z.object({ default_branch: z.string().optional() }).optional(),
});

export type WorkflowEvent = z.infer<typeof eventSchema>;
export type WorkflowPull = z.infer<typeof pullSchema>;

/** Empty outside a workflow. */
export async function readEvent({ GITHUB_EVENT_PATH: path }: NodeJS.ProcessEnv): Promise<WorkflowEvent> {
  try {
    return path ? eventSchema.parse(JSON.parse(await readFile(path, "utf8"))) : {};
  } catch (error) {
    throw new UserError(unreadableEvent(String(path), errorText(error)));
  }
}

/** A merge queue's event has no description, and a job that is run again gets the first one. */
export async function readPull(env: NodeJS.ProcessEnv, number: number): Promise<WorkflowPull | undefined> {
  const { GITHUB_API_URL, GITHUB_TOKEN, GITHUB_REPOSITORY = "" } = env;
  if (!GITHUB_API_URL || !GITHUB_TOKEN) return undefined;
  const [owner = "", repo = ""] = GITHUB_REPOSITORY.split("/");
  const { clientFor } = await import("./http.js");
  const { data } = await clientFor(GITHUB_API_URL, GITHUB_TOKEN).pulls.get({ owner, repo, pull_number: number });
  return pullSchema.parse(data);
}

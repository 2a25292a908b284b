import { z } from "zod";
import { ApiError } from "../http/api-error.js";
import type { CheckRun } from "../state/model.js";
import { timestamp } from "../state/stamps.js";

const time = z.iso.datetime({ offset: true }).transform((text) => timestamp(Date.parse(text)));

const annotation = z
  .object({
    path: z.string().min(1),
    start_line: z.int(),
    end_line: z.int(),
    start_column: z.int().optional(),
    end_column: z.int().optional(),
    annotation_level: z.enum(["notice", "warning", "failure"]),
    message: upToBytes(65_536),
    title: upToCharacters(255).optional(),
    raw_details: upToBytes(65_536).optional(),
  })
  .refine((value) => value.end_line >= value.start_line, "end_line must not be before start_line.")
  .refine(
    (value) => value.start_line === value.end_line || (value.start_column ?? value.end_column) === undefined,
    "Columns are allowed only when start_line and end_line are the same.",
  );

const output = z.object({
  title: z.string(),
  // Documented in characters, but reported to be counted in bytes, which is the stricter reading.
  summary: upToBytes(65_535),
  text: upToBytes(65_535).optional(),
  annotations: z.array(annotation).max(50, "No more than 50 items are allowed.").optional(),
});

const action = z.object({ label: upToCharacters(20), description: upToCharacters(40), identifier: upToCharacters(20) });

export const checkRunEdit = z
  .object({
    name: z.string().min(1),
    details_url: z.string(),
    external_id: z.string(),
    status: z.enum(["queued", "in_progress", "completed"]),
    conclusion: z.enum(["action_required", "cancelled", "failure", "neutral", "success", "skipped", "timed_out"]),
    started_at: time,
    completed_at: time,
    output: output.partial({ title: true }),
    actions: z.array(action).max(3, "No more than 3 items are allowed."),
  })
  .partial();

export const newCheckRun = checkRunEdit.extend({
  name: z.string().min(1),
  head_sha: z.string().regex(/^[0-9a-f]{40}$/i),
  output: output.optional(),
});

type Edit = z.infer<typeof checkRunEdit>;

export function requireConclusion(edit: Edit): void {
  if (!edit.conclusion && (edit.status === "completed" || edit.completed_at)) {
    throw new ApiError(422, `Invalid request.\n\n"conclusion" wasn't supplied.`);
  }
}

/** A conclusion completes the run whatever `status` says. Annotations add up; everything else is replaced. */
export function applyEdit(run: CheckRun, edit: Edit): void {
  run.name = edit.name ?? run.name;
  run.detailsUrl = edit.details_url ?? run.detailsUrl;
  run.externalId = edit.external_id ?? run.externalId;
  run.startedAt = edit.started_at ?? run.startedAt;
  run.actions = edit.actions ?? run.actions;
  if (edit.conclusion) {
    run.status = "completed";
    run.conclusion = edit.conclusion;
    run.completedAt = edit.completed_at ?? timestamp();
  } else if (edit.status) {
    run.status = edit.status;
    run.conclusion = null;
    run.completedAt = null;
  }
  if (edit.output) {
    const { title = run.output.title, summary, text = run.output.text, annotations = [] } = edit.output;
    run.output = { title, summary, text };
    run.annotations.push(...annotations);
  }
}

function upToBytes(limit: number) {
  return z.string().refine((text) => Buffer.byteLength(text) <= limit, `Only ${limit} bytes are allowed.`);
}

function upToCharacters(limit: number) {
  return z.string().refine((text) => [...text].length <= limit, `Only ${limit} characters are allowed.`);
}

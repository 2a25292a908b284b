import { createRoute, type OpenAPIHono } from "@hono/zod-openapi";
import { z } from "zod";
import { requesterFor } from "../../github/requester.js";
import { readSettings } from "../../guard/observe/settings.js";
import { editSettings, settingsLayersOf } from "../../guard/request/page-settings.js";
import { notSaved, SAVED_MEANWHILE } from "../../messages/settings.js";
import { notConfirmed } from "../../messages/target-change.js";
import { Rejection } from "../../model/rejection.js";
import { targetsOf, usualTarget } from "../../model/settings.js";
import { looksMisspelt } from "../../model/target-change.js";
import { targetsSchema } from "../../model/views.js";
import { requireAdmin } from "../admission.js";
import { REASON_LIMIT } from "../forms.js";
import type { ApiEnv } from "./access.js";
import { body, params, REPOSITORY, replies, SERVICE } from "./shapes.js";

const layer = z.object({
  values: z
    .record(z.string(), z.unknown())
    .describe("What the settings page has set, by key, such as `checks.required`"),
  version: z.int().describe("Of `values`. A change names the one that it replaces"),
});

const edit = z.strictObject({
  ...layer.shape,
  reason: z.string().trim().max(REASON_LIMIT).default(""),
  confirm: z.boolean().default(false).describe("Needed to replace a guarded branch with one that does not exist"),
});

const put = createRoute({
  method: "put",
  path: `${REPOSITORY}/settings`,
  operationId: "putSettings",
  summary: "Replace what the settings page has set. It takes an admin",
  request: { params, body: body(edit) },
  responses: replies(layer.shape, "What is stored now"),
});

const get = createRoute({
  method: "get",
  path: `${REPOSITORY}/settings`,
  operationId: "getSettings",
  summary: "Get the settings in force",
  request: { params },
  responses: replies(
    { ...targetsSchema.shape, settings: z.record(z.string(), z.unknown()), ...layer.shape },
    "The settings, with their defaults",
  ),
});

export function settingsRoutes(api: OpenAPIHono<ApiEnv>): void {
  api.openapi(get, async (c) => {
    const settings = await readSettings(c.var.context);
    const { defaultBranch } = c.var.context.repository;
    const targets = { targets: targetsOf(settings, defaultBranch), usualTarget: usualTarget(settings, defaultBranch) };
    return c.json({ ...SERVICE, ...targets, settings, ...layer.parse(await settingsLayersOf(c.var.context)) }, 200);
  });

  api.openapi(put, async (c) => {
    const { context, caller } = c.var;
    requireAdmin(caller);
    const { confirm, ...sent } = c.req.valid("json");
    const outcome = await editSettings(context, requesterFor(caller), {
      ...sent,
      // A program that drops a target, or names one ahead of its creation, is taken at its word.
      needsConfirming: (change) => !confirm && looksMisspelt(change),
    });
    if (outcome.kind === "invalid") throw new Rejection("invalid", notSaved(outcome.problems));
    if (outcome.kind === "stale") throw new Rejection("conflict", SAVED_MEANWHILE);
    if (outcome.kind === "unconfirmed") throw new Rejection("conflict", notConfirmed(outcome.change));
    return c.json({ ...SERVICE, ...layer.parse(await settingsLayersOf(context)) }, 200);
  });
}

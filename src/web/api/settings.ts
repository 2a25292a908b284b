import { createRoute, type OpenAPIHono } from "@hono/zod-openapi";
import { z } from "zod";
import { readSettings } from "../../guard/observe/settings.js";
import { editSettings, settingsLayersOf } from "../../guard/request/page-settings.js";
import { notSaved } from "../../messages/settings.js";
import { Rejection } from "../../model/rejection.js";
import { targetsOf, usualTarget } from "../../model/settings.js";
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

const put = createRoute({
  method: "put",
  path: `${REPOSITORY}/settings`,
  operationId: "putSettings",
  summary: "Replace what the settings page has set. It takes an admin",
  request: { params, body: body(layer.extend({ reason: z.string().trim().max(REASON_LIMIT).default("") }).strict()) },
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
    const problems = await editSettings(context, { ...c.req.valid("json"), by: caller.actor.login });
    if (problems) throw new Rejection("invalid", notSaved(problems));
    return c.json({ ...SERVICE, ...layer.parse(await settingsLayersOf(context)) }, 200);
  });
}

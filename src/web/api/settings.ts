import { createRoute, type OpenAPIHono } from "@hono/zod-openapi";
import { z } from "zod";
import { settingsBy } from "../../guard/settings.js";
import { knownTip } from "../../guard/targets.js";
import { targetsOf, usualTarget } from "../../model/settings.js";
import { targetsSchema } from "../../model/views.js";
import type { ApiEnv } from "./access.js";
import { params, REPOSITORY, replies, SERVICE } from "./shapes.js";

const get = createRoute({
  method: "get",
  path: `${REPOSITORY}/settings`,
  operationId: "getSettings",
  summary: "Get the settings in force",
  request: { params },
  responses: replies(
    { ...targetsSchema.shape, settings: z.record(z.string(), z.unknown()) },
    "The settings, with their defaults",
  ),
});

export function settingsRoutes(api: OpenAPIHono<ApiEnv>): void {
  api.openapi(get, async (c) => {
    const settings = await settingsBy(c.var.site, knownTip);
    const { defaultBranch } = c.var.site.repository;
    const targets = { targets: targetsOf(settings, defaultBranch), usualTarget: usualTarget(settings, defaultBranch) };
    return c.json({ ...SERVICE, ...targets, settings }, 200);
  });
}

import { OpenAPIHono } from "@hono/zod-openapi";
import { HTTPException } from "hono/http-exception";
import { gitHubFailureIn } from "../../github/failures.js";
import { gitHubFailed } from "../../messages/api.js";
import { Rejection, STATUS_OF } from "../../model/rejection.js";
import { limitBody } from "../body-limit.js";
import { logFailure } from "../failure-page.js";
import type { Wiring } from "../wiring.js";
import { type ApiEnv, authorise } from "./access.js";
import { cardRoutes } from "./cards.js";
import { declarationRoutes } from "./declarations.js";
import { historyRoutes } from "./history.js";
import { settingsRoutes } from "./settings.js";

export const API_ROOT = "/api/v1";
const BODY_LIMIT_MB = 1;

export function jsonApi(wiring: Wiring): OpenAPIHono<ApiEnv> {
  const api = new OpenAPIHono<ApiEnv>({
    defaultHook(result, c) {
      if (result.success) return;
      const problems = result.error.issues.map(({ path, message }) => `${path.join(".") || "body"}: ${message}`);
      const lead = c.req.method === "GET" ? "" : "Nothing was changed. ";
      throw new Rejection("invalid", lead + problems.slice(0, 10).join("; "));
    },
  });
  api.use(limitBody(BODY_LIMIT_MB), (c, next) => {
    // A cookie can ask too, and a shared cache would hand that answer to anyone.
    c.header("cache-control", "no-store");
    c.header("x-content-type-options", "nosniff");
    return next();
  });
  api.use("/repos/:owner/:repo/*", authorise(wiring));
  cardRoutes(api);
  declarationRoutes(api);
  settingsRoutes(api);
  historyRoutes(api);

  api.openAPIRegistry.registerComponent("securitySchemes", "github", {
    type: "http",
    scheme: "bearer",
    description: "A GitHub token",
  });
  api.doc31("/openapi.json", {
    openapi: "3.1.0",
    info: { title: "Integration Guard", version: "1" },
    servers: [{ url: API_ROOT }],
    security: [{ github: [] }],
  });
  api.all("*", (c) => c.json({ error: `No such route. ${API_ROOT}/openapi.json lists them.` }, 404));

  api.onError((error, c) => {
    if (error instanceof Rejection) return c.json({ error: error.message }, STATUS_OF[error.kind]);
    const failure = gitHubFailureIn(error);
    if (failure) {
      logFailure(wiring.guard.log, c, error);
      return c.json({ error: gitHubFailed(failure.cause) }, 503);
    }
    if (!(error instanceof HTTPException)) throw error;
    return c.json({ error: `${error.message}. Send JSON, with Content-Type: application/json.` }, error.status);
  });
  return api;
}

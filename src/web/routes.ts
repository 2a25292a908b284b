import { Hono } from "hono";
import type { Logger } from "pino";
import type { App } from "../github/app.js";
import type { CallerDirectory } from "../github/caller.js";
import { receive } from "../github/deliveries.js";
import type { Guard } from "../guard/guard.js";
import { API_ROOT, jsonApi } from "./api/api.js";
import { limitBody } from "./body-limit.js";

const WEBHOOK_PATH = "/api/github/webhooks";
const WEBHOOK_LIMIT_MB = 25;

/** With no App, `advice` says what to set. */
export type Setup = { app: App; guard: Guard; callers: CallerDirectory } | { advice: string };

export function routes(setup: Setup, log: Logger): Hono {
  const web = new Hono();
  web.get("/healthz", (c) => c.json({ status: "ok", configured: "app" in setup }));
  web.get("/", (c) => c.text(`${"app" in setup ? "Integration Guard is running." : setup.advice}\n`));

  web.post(WEBHOOK_PATH, limitBody(WEBHOOK_LIMIT_MB), async (c) => {
    if (!("app" in setup)) return c.json({ error: "No webhook is accepted until the App is set up." }, 403);
    const [id, event, signature = ""] = ["x-github-delivery", "x-github-event", "x-hub-signature-256"].map((name) =>
      c.req.header(name),
    );
    if (!id || !event) return c.json({ error: "X-GitHub-Delivery and X-GitHub-Event are required." }, 400);

    const reception = await receive(setup.app, { id, event, signature, body: await c.req.text() });
    if (reception === "bad-signature") return c.json({ error: "The signature does not match WEBHOOK_SECRET." }, 401);
    if (reception === "malformed") return c.json({ error: "The body is not that event's JSON." }, 400);
    return c.json({ status: "stored" });
  });

  if ("app" in setup) web.route(API_ROOT, jsonApi(setup.guard, setup.callers));
  else web.all(`${API_ROOT}/*`, (c) => c.json({ error: "The App is not set up yet." }, 503));

  web.onError((err, c) => {
    log.error({ err, path: c.req.path }, "Request failed");
    return c.json({ error: "Internal error. The service's log has the cause." }, 500);
  });
  return web;
}

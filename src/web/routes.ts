import { Hono } from "hono";
import type { Logger } from "pino";
import { receive } from "../github/deliveries.js";
import { API_ROOT, jsonApi } from "./api/api.js";
import { limitBody } from "./body-limit.js";
import { guardPages } from "./pages/pages.js";
import { type FirstRun, setupPages } from "./pages/setup.js";
import type { Wiring } from "./wiring.js";

const WEBHOOK_PATH = "/api/github/webhooks";
const WEBHOOK_LIMIT_MB = 25;

export function routes(wiring: Wiring, log: Logger): Hono {
  const web = bareRoutes(true, log);
  web.post(WEBHOOK_PATH, limitBody(WEBHOOK_LIMIT_MB), async (c) => {
    const [id, event, signature = ""] = ["x-github-delivery", "x-github-event", "x-hub-signature-256"].map((name) =>
      c.req.header(name),
    );
    if (!id || !event) return c.json({ error: "X-GitHub-Delivery and X-GitHub-Event are required." }, 400);

    const reception = await receive(wiring.app, { id, event, signature, body: await c.req.text() });
    if (reception === "bad-signature") return c.json({ error: "The signature does not match WEBHOOK_SECRET." }, 401);
    if (reception === "malformed") return c.json({ error: "The body is not that event's JSON." }, 400);
    return c.json({ status: "stored" });
  });
  return web.route(API_ROOT, jsonApi(wiring)).route("/", guardPages(wiring, log));
}

export function routesWithoutApp(firstRun: FirstRun, log: Logger): Hono {
  const web = bareRoutes(false, log);
  web.post(WEBHOOK_PATH, (c) => c.json({ error: "No webhook is accepted until the App is set up." }, 403));
  web.all(`${API_ROOT}/*`, (c) => c.json({ error: "The App is not set up yet." }, 503));
  return web.route("/", setupPages(firstRun, log));
}

function bareRoutes(configured: boolean, log: Logger): Hono {
  const web = new Hono();
  web.get("/healthz", (c) => c.json({ status: "ok", configured }));
  web.onError((err, c) => {
    log.error({ err, path: c.req.path }, "Request failed");
    return c.json({ error: "Internal error. The service's log has the cause." }, 500);
  });
  return web;
}

import type { Hono } from "hono";
import { except } from "hono/combine";
import { receive } from "../github/app.js";
import { mendClone } from "../guard/clones.js";
import type { RepositoryContext } from "../guard/context.js";
import { isBrowsing } from "./admission.js";
import { API_ROOT, jsonApi } from "./api/api.js";
import { limitBody } from "./body-limit.js";
import { failurePage } from "./failure-page.js";
import { pageHeaders } from "./page-shell.js";
import { guardPages } from "./pages/pages.js";
import { type FirstRun, setupPages } from "./pages/setup.js";
import { probes, type Vitals } from "./probes.js";
import type { Wiring } from "./wiring.js";

const WEBHOOK_PATH = "/api/github/webhooks";
const WEBHOOK_LIMIT_MB = 25;

export function routes(wiring: Wiring, vitals: Vitals): Hono {
  const web = probes(vitals);
  web.use(async (c, next) => {
    await next();
    // A web process runs no job that would come upon the damage.
    const { context } = c.var as { context?: RepositoryContext };
    if (c.error && context) void mendClone(wiring.guard, context.repository.id, c.error);
  });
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
  // A person who follows a link to an export gets pages, where a program gets JSON.
  web.use(
    `${API_ROOT}/repos/*`,
    except(
      (c) => !isBrowsing(c),
      pageHeaders(wiring.webUrl),
      async (c, next) => {
        await next();
        if (c.error) c.res = await failurePage(c, c.error);
      },
    ),
  );
  return web.route(API_ROOT, jsonApi(wiring)).route("/", guardPages(wiring, vitals.log));
}

export function routesWithoutApp(firstRun: FirstRun, vitals: Vitals): Hono {
  const web = probes(vitals);
  web.post(WEBHOOK_PATH, (c) => c.json({ error: "No webhook is accepted until the App is set up." }, 403));
  web.all(`${API_ROOT}/*`, (c) => c.json({ error: "The App is not set up yet." }, 503));
  return web.route("/", setupPages(firstRun, vitals.log));
}

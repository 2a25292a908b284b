// What an operator's tools ask of every process, whatever its role.
import { setTimeout as sleep } from "node:timers/promises";
import { Hono } from "hono";
import { bearerAuth } from "hono/bearer-auth";
import { HTTPException } from "hono/http-exception";
import type { Logger } from "pino";
import type { Queue } from "../jobs/jobs.js";
import type { Environment } from "../model/environment.js";
import { liveCardTotals } from "../store/cards.js";
import type { Store } from "../store/store.js";
import type { Metrics } from "./metrics.js";

const ANSWER_WITHIN_MS = 3000;
const NO_METRICS_TOKEN = "Set GUARD_METRICS_TOKEN, and send it as a bearer token.";

export interface Vitals {
  metrics: Metrics;
  env: Pick<Environment, "GUARD_METRICS_TOKEN">;
  stopping: AbortSignal;
  log: Logger;
  /** Absent until the App is set up. */
  running?: { store: Store; jobs: Queue };
}

export function probes({ metrics, env, stopping, log, running }: Vitals): Hono {
  const web = new Hono();
  web.get("/healthz", (c) => c.json({ status: "ok", configured: running !== undefined }));
  web.get("/readyz", async (c) => {
    const lacking = running ? await lackingIn(running) : ["credentials"];
    if (stopping.aborted) return c.json({ status: "stopping" }, 503);
    return lacking.length === 0 ? c.json({ status: "ready" }) : c.json({ status: "unready", lacking }, 503);
  });
  // Behind a proxy every request comes from loopback, so its address proves nothing.
  const token = env.GUARD_METRICS_TOKEN;
  web.use("/metrics", token ? bearerAuth({ token }) : async (c) => c.json({ error: NO_METRICS_TOKEN }, 403));
  web.get("/metrics", async () => metrics.scrape(running && (await promptly(liveCardTotals(running.store.db)))));
  web.onError((err, c) => {
    if (err instanceof HTTPException) return err.getResponse();
    log.error({ err, path: c.req.path }, "Request failed");
    return c.json({ error: "Internal error. The service's log has the cause." }, 500);
  });
  return web;
}

async function lackingIn({ store, jobs }: Required<Vitals>["running"]): Promise<string[]> {
  const [now, isQueueReady] = await Promise.all([promptly(store.now()), jobs.isReady()]);
  return [...(now === undefined ? ["database"] : []), ...(isQueueReady ? [] : ["redis"])];
}

/** Undefined where it fails or takes too long. */
function promptly<T>(answer: Promise<T>): Promise<T | undefined> {
  return Promise.race([answer.catch(() => undefined), sleep(ANSWER_WITHIN_MS, undefined, { ref: false })]);
}

// What an operator's tools ask of every process, whatever its role.
import { setTimeout as sleep } from "node:timers/promises";
import { Hono } from "hono";
import type { Logger } from "pino";
import type { Queue } from "../jobs/jobs.js";
import { liveCardTotals } from "../store/cards.js";
import type { Store } from "../store/store.js";
import type { Metrics } from "./metrics.js";

const ANSWER_WITHIN_MS = 3000;

export interface Vitals {
  metrics: Metrics;
  stopping: AbortSignal;
  log: Logger;
  /** Absent until the App is set up. */
  running?: { store: Store; jobs: Queue };
}

export function probes({ metrics, stopping, log, running }: Vitals): Hono {
  const web = new Hono();
  web.get("/healthz", (c) => c.json({ status: "ok", configured: running !== undefined }));
  web.get("/readyz", async (c) => {
    const lacking = running ? await lackingIn(running) : ["credentials"];
    if (stopping.aborted) return c.json({ status: "stopping" }, 503);
    return lacking.length === 0 ? c.json({ status: "ready" }) : c.json({ status: "unready", lacking }, 503);
  });
  web.get("/metrics", async () => metrics.scrape(running && (await promptly(liveCardTotals(running.store.db)))));
  web.onError((err, c) => {
    log.error({ err, path: c.req.path }, "Request failed");
    return c.json({ error: "Internal error. The service's log has the cause." }, 500);
  });
  return web;
}

async function lackingIn({ store, jobs }: Required<Vitals>["running"]): Promise<string[]> {
  const hasDatabase = (await promptly(store.now())) !== undefined;
  return [...(hasDatabase ? [] : ["database"]), ...(jobs.isReachable() ? [] : ["redis"])];
}

/** Undefined where it fails or takes too long. */
function promptly<T>(answer: Promise<T>): Promise<T | undefined> {
  return Promise.race([answer.catch(() => undefined), sleep(ANSWER_WITHIN_MS, undefined, { ref: false })]);
}

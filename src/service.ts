import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdir } from "node:fs/promises";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { resolve } from "node:path";
import { createAdaptorServer } from "@hono/node-server";
import type { Hono } from "hono";
import { type DestinationStream, type Logger, pino } from "pino";
import { type Analyst, startAnalyst } from "./analysis/analyst.js";
import { requireGit } from "./git/run.js";
import { App } from "./github/app.js";
import { callersOf } from "./github/caller.js";
import { type Credentials, credentialsIn } from "./github/credentials.js";
import { registerHandlers } from "./github/handlers.js";
import { gitHubDirectory } from "./github/host.js";
import { createGuard, type Guard } from "./guard/guard.js";
import { runJob } from "./guard/run-job.js";
import { inProcessJobs } from "./jobs/in-process.js";
import { setupAdvice } from "./messages/setup.js";
import { apiUrlOf, type Environment, parseEnvironment, webUrlOf } from "./model/environment.js";
import { errorText, redact } from "./model/redact.js";
import { UserError } from "./model/user-error.js";
import { databaseUrlOf } from "./store/location.js";
import { openStore, type Store } from "./store/store.js";
import { routes, routesWithoutApp } from "./web/routes.js";
import { sessionsFor } from "./web/sessions.js";
import type { Wiring } from "./web/wiring.js";

export interface Service {
  url: string;
  /** What to set, while the App's credentials are missing. */
  advice?: string;
  /** Absent likewise. */
  guard?: Guard;
  close(): Promise<void>;
}

/** What a process that runs one service after another can keep between them. */
export interface Borrowed {
  logTo?: DestinationStream;
  analyst?: Analyst;
}

/** Wires the server from its environment, which nothing else reads. */
export async function startService(variables: NodeJS.ProcessEnv, { logTo, analyst }: Borrowed = {}): Promise<Service> {
  const env = parseEnvironment(variables);
  // Errors from HTTP clients carry whole requests, so only their text is logged.
  const log = pino({ level: env.LOG_LEVEL, serializers: { err: errorText }, hooks: { streamWrite: redact } }, logTo);
  await requireGit();
  let guarding: Guarding | undefined;
  let web: Hono;

  /** First-run set-up ends here too, with no restart. */
  async function startWith(credentials: Credentials): Promise<void> {
    guarding = await startGuarding(credentials, env, analyst, log);
    web = routes(guarding, log);
  }

  const credentials = await credentialsIn(env);
  const lacking = "missing" in credentials ? credentials : undefined;
  const token = lacking?.isUnset ? randomBytes(24).toString("base64url") : undefined;
  if ("missing" in credentials) web = routesWithoutApp({ env, missing: credentials.missing, token, startWith }, log);
  else await startWith(credentials);

  const server = await listen((request, node) => web.fetch(request, node), env, log).catch(async (error: unknown) => {
    await guarding?.close();
    throw error;
  });
  // Browsers refuse the address that stands for every interface.
  const address = env.GUARD_PUBLIC_URL ?? server.url.replace(/\/\/(0\.0\.0\.0|\[::\]):/, "//localhost:");
  return {
    url: server.url,
    advice: lacking && setupAdvice(lacking.missing, token && `${address}/setup?token=${token}`),
    get guard() {
      return guarding?.guard;
    },
    async close() {
      await server.close();
      await guarding?.close();
    },
  };
}

interface Guarding extends Wiring {
  close(): Promise<void>;
}

async function startGuarding(
  credentials: Credentials,
  env: Environment,
  analyst: Analyst | undefined,
  log: Logger,
): Promise<Guarding> {
  await mkdir(env.GUARD_DATA_DIR, { recursive: true, mode: 0o700 });
  const store = await openStore(databaseUrlOf(env));
  const apiUrl = apiUrlOf(env);
  const app = new App({ ...credentials, apiUrl, writeIntervalMs: env.GUARD_WRITE_INTERVAL_MS, log });
  const guard = guardFor(app, store, analyst ?? startAnalyst(), env, log);
  registerHandlers(app, guard);

  const sweep = (): void => guard.jobs.wake({ kind: "sweep" });
  const timer = setInterval(sweep, env.GUARD_SWEEP_SECONDS * 1000);
  sweep();
  return {
    ...{ app, guard, webUrl: webUrlOf(apiUrl), callers: callersOf(apiUrl), sessions: sessionsFor(credentials, apiUrl) },
    async close() {
      clearInterval(timer);
      await guard.jobs.close();
      await guard.analyst.close();
      await store.close();
    },
  };
}

function guardFor(app: App, store: Store, analyst: Analyst, env: Environment, log: Logger): Guard {
  const guard: Guard = createGuard({
    store,
    log,
    hosts: gitHubDirectory(app, store),
    analyst,
    jobs: inProcessJobs({
      run: (job) => runJob(guard, job),
      onFailure: (job, err) => log.error({ job, err }, "Job failed and will be retried"),
    }),
    clonesFolder: resolve(env.GUARD_DATA_DIR, "clones"),
    leaseMs: env.GUARD_LEASE_SECONDS * 1000,
  });
  return guard;
}

async function listen(
  fetch: Hono["fetch"],
  { HOST, PORT }: Environment,
  log: Logger,
): Promise<Pick<Service, "url" | "close">> {
  const server = createAdaptorServer({ fetch, overrideGlobalObjects: false }) as Server;
  await once(server.listen(PORT, HOST), "listening").catch((error: Error) => {
    throw new UserError(`Cannot listen on ${HOST}:${PORT} (${error.message}). Set HOST or PORT to another.`);
  });
  const url = `http://${HOST.includes(":") ? `[${HOST}]` : HOST}:${(server.address() as AddressInfo).port}`;
  log.info({ url }, "Listening");
  return {
    url,
    async close() {
      // A delivery that is cut off here is repaired by the next start's sweep.
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

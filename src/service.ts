import { randomBytes } from "node:crypto";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { Hono } from "hono";
import { type DestinationStream, pino } from "pino";
import { type Analyst, startAnalyst } from "./analysis/analyst.js";
import { requireGit } from "./git/run.js";
import { App } from "./github/app.js";
import { callersOf } from "./github/caller.js";
import { type Credentials, credentialsIn } from "./github/credentials.js";
import { registerHandlers } from "./github/handlers.js";
import { gitHubDirectory } from "./github/host.js";
import { removeLeftClonesFolders, takeClonesFolder } from "./guard/clone-folders.js";
import { tendClones } from "./guard/clones.js";
import { createGuard, type Guard } from "./guard/context.js";
import { runJob } from "./guard/run-job.js";
import { inProcessJobs } from "./jobs/in-process.js";
import type { Queue, Worker } from "./jobs/jobs.js";
import type { Clock } from "./jobs/scheduler.js";
import { setupAdvice } from "./messages/setup.js";
import { type Role, requireSafeDeployment } from "./model/deployment.js";
import { apiUrlOf, type Environment, parseEnvironment, webUrlOf } from "./model/environment.js";
import { errorText, redact } from "./model/redact.js";
import { databaseUrlOf } from "./store/location.js";
import { openStore, type Store } from "./store/store.js";
import { listen } from "./web/listen.js";
import { Metrics } from "./web/metrics.js";
import { probes, type Vitals } from "./web/probes.js";
import { routes, routesWithoutApp } from "./web/routes.js";
import { sessionsFor } from "./web/sessions.js";

const HOUR_MS = 3_600_000;
/** After the first sweep has said what is needed, yet soon enough for a process that is often restarted. */
const FIRST_TENDING_MS = 10 * 60_000;

export interface Service {
  url: string;
  /** What to set, while the App's credentials are missing. */
  advice?: string;
  /** Absent likewise. */
  guard?: Guard;
  /** Lets the requests and jobs that have begun finish. */
  close(): Promise<void>;
}

export interface ServiceOptions {
  role?: Role;
  logTo?: DestinationStream;
  /** A process that runs one service after another can keep these two between them. */
  analyst?: Analyst;
  store?: Store;
  /** For the delays and retries of the in-process queue. */
  clock?: Clock;
}

/** What the parts of one process share. */
interface Process extends Vitals, Pick<ServiceOptions, "analyst" | "store" | "clock"> {
  env: Environment;
  /** As they were given. npm's configuration is among them. */
  variables: NodeJS.ProcessEnv;
  role: Role;
  /** Its steps run last first. */
  teardown: (() => unknown)[];
}

/** Wires the server from its environment, which nothing else reads. */
export async function startService(variables: NodeJS.ProcessEnv, options: ServiceOptions = {}): Promise<Service> {
  const { role = "all", logTo, ...given } = options;
  const env = parseEnvironment(variables);
  const credentials = await credentialsIn(env);
  const lacking = "missing" in credentials ? credentials : undefined;
  requireSafeDeployment(role, env, lacking?.missing ?? []);
  await requireGit();
  // Errors from HTTP clients carry whole requests, so only their text is logged.
  const log = pino({ level: env.LOG_LEVEL, serializers: { err: errorText }, hooks: { streamWrite: redact } }, logTo);
  const stop = new AbortController();
  const vitals = { log, metrics: new Metrics(), stopping: stop.signal };
  const own: Process = { env, variables, role, ...given, ...vitals, teardown: [] };
  const token = lacking?.isUnset ? randomBytes(24).toString("base64url") : undefined;
  let serving: { web: Hono; guard?: Guard };

  /** First-run set-up ends here too, with no restart. */
  async function startWith(credentials: Credentials): Promise<void> {
    serving = await startGuarding(credentials, own);
  }

  async function tearDown(): Promise<void> {
    stop.abort();
    for (const step of own.teardown.splice(0).reverse()) await step();
  }

  try {
    if ("missing" in credentials) serving = { web: routesWithoutApp({ env, ...credentials, token, startWith }, own) };
    else await startWith(credentials);
    const server = await listen((request, node) => serving.web.fetch(request, node), env);
    log.info({ url: server.url, role }, "Listening");
    // Browsers refuse the address that stands for every interface.
    const address = env.GUARD_PUBLIC_URL ?? server.url.replace(/\/\/(0\.0\.0\.0|\[::\]):/, "//localhost:");
    return {
      url: server.url,
      advice: lacking && setupAdvice(lacking.missing, token && `${address}/setup?token=${token}`),
      get guard() {
        return serving.guard;
      },
      async close() {
        stop.abort();
        await server.close();
        await tearDown();
        log.info("Stopped");
      },
    };
  } catch (error) {
    await tearDown();
    throw error;
  }
}

async function startGuarding(credentials: Credentials, own: Process): Promise<{ web: Hono; guard: Guard }> {
  const { env, role, log, metrics: meter, stopping, teardown } = own;
  await mkdir(env.GUARD_DATA_DIR, { recursive: true, mode: 0o700 });
  const store = own.store ?? (await openStore(databaseUrlOf(env)));
  teardown.push(() => store.close());
  const clones = await takeClonesFolder(env.GUARD_DATA_DIR);
  teardown.push(clones.leave);
  const cacheFolder = env.GUARD_CACHE_DIR ?? join(env.GUARD_DATA_DIR, "cache");
  const packages = { env: own.variables, cacheFolder, trusted: env.GUARD_REGISTRY_INSTALLATIONS };
  const analyst = own.analyst ?? startAnalyst({ packages, throwsOutage: true }, meter);
  teardown.push(() => analyst.close());

  const apiUrl = apiUrlOf(env);
  const app = new App({ ...credentials, apiUrl, writeIntervalMs: env.GUARD_WRITE_INTERVAL_MS, log, meter });
  const jobs = await queueFor(own, app.id, () => guard);
  teardown.push(() => jobs.close());
  const guard = createGuard({
    ...{ store, log, analyst, jobs, meter, stopping },
    hosts: gitHubDirectory(app, store),
    clonesFolder: clones.path,
    leaseMs: env.GUARD_LEASE_SECONDS * 1000,
    historyDays: env.GUARD_HISTORY_DAYS,
  });
  startTimers(own, guard, jobs);

  const vitals = { ...own, running: { store, jobs } };
  if (role === "worker") return { guard, web: probes(vitals) };
  registerHandlers(app, guard);
  const people = { webUrl: webUrlOf(apiUrl), callers: callersOf(apiUrl), sessions: sessionsFor(credentials, apiUrl) };
  return { guard, web: routes({ app, guard, ...people }, vitals) };
}

async function queueFor(own: Process, appId: number, guard: () => Guard): Promise<Queue> {
  const { env, role, log, metrics, clock } = own;
  const worker: Worker = {
    async run(job, waitedMs) {
      const start = performance.now();
      await runJob(guard(), job).finally(() => metrics.jobRan(job, waitedMs, performance.now() - start));
    },
    onFailure: (job) => metrics.jobFailed(job),
  };
  if (env.REDIS_URL === undefined) return inProcessJobs(worker, clock);
  const { bullJobs } = await import("./jobs/bull.js");
  return bullJobs({
    url: env.REDIS_URL,
    namespace: String(appId),
    lockMs: env.GUARD_LEASE_SECONDS * 1000,
    worker: role === "web" ? undefined : worker,
    onError: (err) => log.warn({ err }, "The job queue failed; the next sweep makes up for it"),
  });
}

function startTimers({ env, role, log, teardown }: Process, guard: Guard, jobs: Queue): void {
  if (role !== "web") {
    jobs.repeat({ kind: "sweep" }, env.GUARD_SWEEP_SECONDS * 1000);
    jobs.repeat({ kind: "prune" }, 6 * HOUR_MS);
  }
  function tend(): void {
    removeLeftClonesFolders(env.GUARD_DATA_DIR)
      .then(() => tendClones(guard, env.GUARD_CLONES_GB * 1024 ** 3))
      .catch((err: unknown) => log.error({ err }, "The clones could not be tended"));
  }
  const timers = [setTimeout(tend, FIRST_TENDING_MS), setInterval(tend, HOUR_MS)];
  teardown.push(() => timers.map(clearTimeout));
}

import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startService } from "../../src/service.js";
import { pendingMigrations } from "../../src/store/store.js";
import { scene } from "../support/story.js";
import { Visitor } from "../web/visitor.js";
import { hasServers, startPostgres, startRedis } from "./servers.js";

/** Two web services and a worker, with one data folder. */
const scaled = scene.extend<{ cluster }>({
  cluster: async ({ sandbox, folder, repo: _ }, use) => {
    const [postgres, redis] = await Promise.all([startPostgres(), startRedis()]);
    const env = {
      ...{ ...sandbox.env, HOST: "127.0.0.1", PORT: "0", LOG_LEVEL: "silent", GUARD_DATA_DIR: join(folder, "data") },
      ...{
        GUARD_WRITE_INTERVAL_MS: "0",
        GUARD_SWEEP_SECONDS: "86400",
        GUARD_METRICS_TOKEN: "scraper",
        DATABASE_URL: postgres.url,
        REDIS_URL: redis.url,
      },
    };
    const services = await Promise.all((["web", "web", "worker"] as const).map((role) => startService(env, { role })));
    await use({ postgres, redis, services });
    await Promise.all(services.map((service) => service.close()));
    await Promise.all([postgres.stop(), redis.stop()]);
  },
});

scaled.runIf(hasServers)("two web processes and a worker act as one service", async ({ sandbox, repo, cluster }) => {
  const { postgres, redis, services } = cluster;
  const [door, window, worker] = services;
  sandbox.webhooks.url = `${door.url}/api/github/webhooks`;
  await worker.guard.jobs.idle();
  const readiness = async () => (await fetch(`${window.url}/readyz`)).json();

  const headers = { authorization: `Bearer ${sandbox.admin.token}`, "last-event-id": "0" };
  const events = await fetch(`${window.url}/api/v1/repos/acme/app/events`, { headers });
  const pull = await repo.openPull({ "notes.txt": ["line 3.", "landed"] });
  const rival = await repo.openPull({ "notes.txt": ["line 3.", "rival"] });
  await pull.label("guard:ready");
  let heard = "";
  for await (const text of events.body.pipeThrough(new TextDecoderStream())) {
    heard += text;
    if (heard.includes('"kind":"landed"')) break;
  }

  expect(await repo.landed()).toEqual([1]);
  await expect.poll(() => rival.labels()).toContain("guard:blocked");
  const visitor = await Visitor.signIn(window.url, "admin");
  expect((await visitor.get("/repos/acme/app/cards/2")).text).toContain("line 4.");
  expect(new Set(services.map(({ guard }) => guard.clonesFolder)).size).toBe(3);
  expect((await fetch(`${worker.url}/api/github/webhooks`, { method: "POST" })).status).toBe(404);
  const [atDoor, atWorker] = await Promise.all(
    [door, worker].map(async ({ url }) =>
      (await fetch(`${url}/metrics`, { headers: { authorization: "Bearer scraper" } })).text(),
    ),
  );
  expect(atDoor).not.toContain("guard_job_seconds_count");
  expect(atWorker).toContain('guard_verdict_rule_seconds_count{rule="text-conflict"}');

  await redis.restart(() =>
    postgres.restart(() => expect.poll(readiness).toEqual({ status: "unready", lacking: ["database", "redis"] })),
  );
  await expect.poll(readiness).toEqual({ status: "ready" });
});

test.runIf(hasServers)("a certificate that the driver does not trust gets two fixes, and each works", async () => {
  const { url, certificate, stop } = await startPostgres({ tls: true });
  onTestFinished(stop);
  const hosted = `${url.replace("127.0.0.1", "localhost")}?sslmode=require`;

  await expect(pendingMigrations(hosted)).rejects.toThrow(/self-signed.*&sslrootcert=<file>.*&uselibpqcompat=true/);
  for (const fix of [`&sslrootcert=${certificate}`, "&uselibpqcompat=true"])
    expect(await pendingMigrations(hosted + fix)).not.toEqual([]);
});

const POSTGRES = { DATABASE_URL: "postgresql://guard:secret@127.0.0.1:1/guard" };
const REDIS = { REDIS_URL: "redis://:secret@127.0.0.1:1" };

test.for([
  ["worker", POSTGRES, "--role worker needs REDIS_URL"],
  ["web", {}, "--role web needs REDIS_URL"],
  ["all", REDIS, "REDIS_URL needs PostgreSQL"],
  ["web", { ...POSTGRES, ...REDIS }, "set APP_ID, PRIVATE_KEY_PATH, WEBHOOK_SECRET"],
  ["all", { DATABASE_URL: `${POSTGRES.DATABASE_URL}?schema=other` }, "no schema but public"],
  ["all", { DATABASE_URL: "postgresql://guard:a/b@host/guard" }, "percent-encoded"],
  ["all", { REDIS_URL: "localhost:6379" }, "REDIS_URL: must be a Redis URL"],
] as const)("as %s with %o, it refuses to start", async ([role, env, reason]) => {
  await expect(startService({ ...env, GUARD_DATA_DIR: import.meta.dirname }, { role })).rejects.toThrow(reason);
});

import { randomUUID } from "node:crypto";
import { Redis } from "ioredis";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { bullJobs } from "../../src/jobs/bull.js";
import { inProcessJobs } from "../../src/jobs/in-process.js";
import { keyOf, LANE_WIDTHS } from "../../src/jobs/jobs.js";
import { SharedRuns } from "../../src/jobs/shared-runs.js";
import { hasServers, startRedis } from "../scaled/servers.js";
import { run } from "../support/cli.js";

let server: ReturnType<typeof startRedis> | undefined;
afterAll(async () => (await server)?.stop());

/** With no `run` it only wakes jobs, as a web process does. */
async function onBull(namespace: string, run?) {
  server ??= startRedis();
  const worker = run && { run, onFailure() {} };
  const jobs = await bullJobs({ url: (await server).url, namespace, lockMs: 60_000, worker, onError() {} });
  onTestFinished(() => jobs.close());
  return jobs;
}

function gate() {
  let open: () => void;
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { open, opened };
}

const preview = (repositoryId: string, pull: number) =>
  ({ kind: "preview", repositoryId, subject: `pull/${pull}` }) as const;

describe.for([
  { name: "in one process", start: async (run) => inProcessJobs({ run, onFailure() {} }), isThere: true },
  { name: "on Bull", start: (run) => onBull(randomUUID(), run), isThere: hasServers },
])("$name", ({ start, isThere }) => {
  test.runIf(isThere)("wakes during a run cause one more run, never a second at once", async () => {
    const steps: string[] = [];
    const other = gate();
    const jobs = await start(async (job) => {
      if (job.kind === "sweep") return other.open();
      steps.push("start");
      if (steps.length === 1) {
        for (let index = 0; index < 3; index++) jobs.wake(job);
        jobs.wake({ kind: "sweep" });
        await other.opened;
      }
      steps.push("end");
    });

    jobs.wake({ kind: "integrate", repositoryId: "a" });
    await jobs.idle();

    expect(steps).toEqual(["start", "end", "start", "end"]);
  });

  test.runIf(isThere)("a repository whose jobs all hang leaves room for the next", async () => {
    const quietRan = gate();
    const done: string[] = [];
    const jobs = await start(async ({ repositoryId }) => {
      if (repositoryId === "busy") await quietRan.opened;
      done.push(repositoryId);
      quietRan.open();
    });

    for (let pull = 0; pull < 5 * LANE_WIDTHS.preview; pull++) jobs.wake(preview("busy", pull));
    jobs.wake(preview("quiet", 1));
    await jobs.idle();

    expect(done).toEqual(["quiet", ...Array(5 * LANE_WIDTHS.preview).fill("busy")]);
  });
});

describe.runIf(hasServers)("several processes on Bull", () => {
  test("each wake is followed by a run, and no job runs in two workers at once", async () => {
    const namespace = randomUUID();
    const [running, owed, doubled] = [new Set<string>(), new Set<string>(), []];
    let wakesLeft = 300;
    function wakeAnother() {
      const job = preview(`repository ${wakesLeft % 2}`, (wakesLeft * 7) % 9);
      owed.add(keyOf(job));
      web.wake(job);
    }
    async function run(job) {
      const key = keyOf(job);
      if (running.has(key)) doubled.push(key);
      running.add(key);
      owed.delete(key);
      for (let count = 0; count < 3 && wakesLeft-- > 0; count++) wakeAnother();
      await new Promise(setImmediate);
      running.delete(key);
    }
    const [web] = await Promise.all([onBull(namespace), onBull(namespace, run), onBull(namespace, run)]);

    wakeAnother();
    await expect.poll(() => wakesLeft).toBeLessThan(0);
    await web.idle();

    expect({ owed: [...owed], doubled }).toEqual({ owed: [], doubled: [] });
  });

  test("a worker that stops finishes its job, and hands over what that woke", async () => {
    const namespace = randomUUID();
    const [started, mayFinish, ran] = [gate(), gate(), []];
    const leaving = await onBull(namespace, async (job) => {
      ran.push(["leaving", job]);
      started.open();
      await mayFinish.opened;
      leaving.wake(preview("a", 1));
    });
    leaving.wake({ kind: "sweep" });
    await started.opened;

    const closed = leaving.close();
    mayFinish.open();
    await closed;
    await (await onBull(namespace, async (job) => void ran.push(["next", job]))).idle();

    expect(ran).toEqual([
      ["leaving", { kind: "sweep" }],
      ["next", preview("a", 1)],
    ]);
  });

  test("a worker that stops while Redis is away finishes its job", async () => {
    const [started, mayFinish, steps] = [gate(), gate(), []];
    const jobs = await onBull(randomUUID(), async () => {
      started.open();
      await mayFinish.opened;
      steps.push("finished");
    });
    jobs.wake({ kind: "sweep" });
    await started.opened;

    await (await server).restart(async () => {
      await expect.poll(jobs.isReady).toBe(false);
      const closed = jobs.close().then(() => steps.push("closed"));
      mayFinish.open();
      await closed;
    });

    expect(steps).toEqual(["finished", "closed"]);
  });

  test("a worker that has stopped leaves nothing that keeps its process alive", async () => {
    server ??= startRedis();
    const program = `
      const { bullJobs } = await import(${JSON.stringify(new URL("../../dist/jobs/bull.js", import.meta.url).href)});
      const worker = { run: async () => {}, onFailure() {} };
      const jobs = await bullJobs({ url: "${(await server).url}", namespace: "exit", lockMs: 60000, worker, onError() {} });
      jobs.repeat({ kind: "sweep" }, 60000);
      await jobs.idle();
      await jobs.close();`;

    expect(await run([], { script: ["--input-type=module", "-e", program] })).toMatchObject({ code: 0, stderr: "" });
  });

  test("a Redis that refuses writes is not ready", async () => {
    const jobs = await onBull(randomUUID(), async () => {});
    const redis = new Redis((await server).url);
    onTestFinished(() => redis.config("SET", "maxmemory", "0").then(() => redis.disconnect()));
    expect(await jobs.isReady()).toBe(true);

    await redis.config("SET", "maxmemory", "1");

    expect(await jobs.isReady()).toBe(false);
    await expect(onBull(randomUUID(), async () => {})).rejects.toThrow(/REDIS_URL: cannot use Redis.*OOM/);
  });

  test("when Redis comes back empty, the sweep and the wakes of the outage run", async () => {
    const ran: string[] = [];
    const jobs = await onBull(randomUUID(), async ({ kind }) => void ran.push(kind));
    jobs.repeat({ kind: "sweep" }, 3_600_000);
    await jobs.idle();

    await (await server).restart(async () => {
      await expect.poll(jobs.isReady).toBe(false);
      jobs.wake(preview("a", 1));
    });

    await expect.poll(() => ran.toSorted()).toEqual(["preview", "sweep", "sweep"]);
  });
});

test.runIf(hasServers)(
  "when Redis is emptied under a job, a wake runs it once more and not beside itself",
  async () => {
    const steps: string[] = [];
    const [started, mayFinish] = [gate(), gate()];
    const job = { kind: "integrate", repositoryId: "a" } as const;
    const jobs = await onBull(randomUUID(), async (woken) => {
      if (keyOf(woken) !== keyOf(job)) return mayFinish.open();
      steps.push("start");
      started.open();
      await mayFinish.opened;
      steps.push("end");
    });
    const redis = new Redis((await server).url);
    onTestFinished(() => redis.disconnect());
    jobs.wake(job);
    await started.opened;

    await redis.flushall();
    jobs.wake(job);
    // It is behind that wake in the same lane, and ends the first run.
    jobs.wake({ ...job, repositoryId: "b" });
    await jobs.idle();
    jobs.wake(job);
    await jobs.idle();

    expect(steps).toEqual(["start", "end", "start", "end", "start", "end"]);
  },
);

test("a failing job is retried ever more slowly, until it succeeds", async ({ onTestFinished }) => {
  vi.useFakeTimers({ now: 0 });
  onTestFinished(() => void vi.useRealTimers());
  const runs: number[] = [];
  const jobs = inProcessJobs({
    async run() {
      if (runs.push(Date.now()) < 4) throw new Error("Not yet");
    },
    onFailure() {},
  });

  jobs.wake({ kind: "sweep" });
  await vi.runAllTimersAsync();

  expect(runs).toEqual([0, 1000, 3000, 7000]);
});

test("callers share a run, but never one that began before they asked", async () => {
  const shared = new SharedRuns<number>();
  let runs = 0;
  const task = async () => ++runs;

  expect(await Promise.all([1, 2, 3, 4].map(() => shared.run("key", task)))).toEqual([1, 2, 2, 2]);
  expect(await shared.run("key", task)).toBe(3);
});

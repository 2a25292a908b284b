// Bull alone would drop a wake for a job that is running. So woken jobs wait in shards, which are sorted sets in Redis,
// and a Bull job is a ticket to run the oldest job of one shard. A shard has one ticket at a time: no job runs beside
// itself, and a repository with a thousand jobs takes no more places in the queue than it has shards.
import { createHash, randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import Bull from "bull";
import type { Redis } from "ioredis";
import type { Job } from "../model/job.js";
import { groupOf, KINDS, keyOf, LANE_WIDTHS, type Queue, shareOf, type Worker } from "./jobs.js";
import { connectRedis } from "./redis.js";
import { Scheduler } from "./scheduler.js";
import { SharedRuns } from "./shared-runs.js";

/** A shard whose ticket was lost is revived by the next wake, or expires. */
const SHARD_TTL_MS = 24 * 3_600_000;
const IDLE_POLL_MS = 20;
/** Shutting down waits this long for a Redis that does not answer. */
const CLOSE_TIMEOUT_MS = 2000;

export interface BullOptions {
  url: string;
  /** Keeps two installations on one Redis apart. */
  namespace: string;
  /** How long a dead worker keeps its tickets. */
  lockMs: number;
  /** Absent in a process that only wakes jobs. */
  worker?: Worker;
  onError(error: unknown): void;
}

interface Ticket {
  shard: string;
  /** Stored before it runs, so that the ticket of a worker that died repeats it. */
  taken?: { job: Job; since: number };
}

export async function bullJobs({ url, namespace, lockMs, worker, onError }: BullOptions): Promise<Queue> {
  const prefix = `integration-guard:${namespace}`;
  const redis = await connectRedis(url, onError);
  const lanes = new Map(KINDS.map((kind) => [kind, laneFor(kind)]));
  const scheduler = new Scheduler(enqueue);
  // While Redis is away, a burst of wakes for one job waits as two commands.
  const sends = new SharedRuns<void>();
  // A Redis that has lost its data no longer knows which jobs this process is running.
  const runs = new SharedRuns<void>();
  const [running, sending] = [new Set<Promise<unknown>>(), new Set<Promise<unknown>>()];
  let isClosing = false;

  function laneFor(kind: Job["kind"]): Bull.Queue<Ticket> {
    const lane = new Bull<Ticket>(kind, {
      prefix,
      createClient: (type): Redis => (type === "bclient" ? redis.another() : redis[type]),
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
      settings: { lockDuration: lockMs, stalledInterval: lockMs / 2, maxStalledCount: 100, retryProcessDelay: 1000 },
    });
    // The connection reports its own errors once, and not through every lane.
    lane.on("error", (error) => redis.isConnected() && onError(error));
    if (!worker) return lane;
    lane.on("completed", ({ data }) => send(continueShard(lane, data.shard)));
    lane.process(LANE_WIDTHS[kind], (ticket) => runTicket(worker, ticket)).catch(onError);
    return lane;
  }

  function enqueue(job: Job): void {
    const [key, shard] = [keyOf(job), shardOf(job)];
    send(
      sends.run(key, async () => {
        const lane = lanes.get(job.kind);
        if (!lane) return;
        await redis.client.multi().zadd(setOf(shard), "NX", Date.now(), key).pexpire(setOf(shard), SHARD_TTL_MS).exec();
        await addTicket(lane, shard);
      }),
    );
  }

  async function runTicket(worker: Worker, ticket: Bull.Job<Ticket>): Promise<void> {
    const { shard } = ticket.data;
    // Bull still hands out tickets while it closes. One that takes no job is added again, for another worker.
    const taken = ticket.data.taken ?? (isClosing ? undefined : await takeOldest(shard));
    if (!taken) return;
    await ticket.update({ shard, taken });
    const run = () => scheduler.run(worker, taken.job, Math.max(0, Date.now() - taken.since));
    await track(running, runs.run(keyOf(taken.job), run));
  }

  async function takeOldest(shard: string): Promise<Ticket["taken"]> {
    const [key, since] = await redis.client.zpopmin(setOf(shard));
    return key === undefined ? undefined : { job: JSON.parse(key) as Job, since: Number(since) };
  }

  /** A wake that came during the run has left its job in the shard, and got no ticket. */
  async function continueShard(lane: Bull.Queue<Ticket>, shard: string): Promise<void> {
    if (await redis.client.exists(setOf(shard))) await addTicket(lane, shard);
  }

  async function enqueueIfDue(job: Job, periodMs: number): Promise<void> {
    // It expires a little early, or the process that set it would miss its own next tick.
    const [key, ttlMs] = [`${prefix}:repeated:${keyOf(job)}`, Math.ceil(periodMs * 0.9)];
    const isFirst = await redis.client.set(key, "", "PX", ttlMs, "NX");
    if (isFirst) enqueue(job);
  }

  function send(command: Promise<unknown>): void {
    void track(sending, command.catch(onError));
  }

  function setOf(shard: string): string {
    return `${prefix}:shard:${shard}`;
  }

  async function isIdle(): Promise<boolean> {
    const isQuiet = async () => (await redis.client.keys(setOf("*"))).length + running.size + sending.size === 0;
    if (!(await isQuiet())) return false;
    const counts = await Promise.all([...lanes.values()].map((lane) => lane.getJobCounts()));
    // A job that ended meanwhile may have woken another.
    return counts.every(({ waiting, active }) => waiting + active === 0) && isQuiet();
  }

  return {
    wake: (job, delayMs) => scheduler.wake(job, delayMs),
    repeat(job, periodMs) {
      enqueue(job);
      scheduler.repeat(() => redis.isConnected() && send(enqueueIfDue(job, periodMs)), periodMs);
      // Redis may have come back empty.
      redis.client.on("ready", () => enqueue(job));
    },
    isReady: redis.takesWrites,
    async idle() {
      while (!(await isIdle())) await sleep(IDLE_POLL_MS);
    },
    async close() {
      isClosing = true;
      scheduler.close();
      // With Redis away, Bull's own wait for its tickets would never end, and would leave a rejection unhandled.
      const closing = [...lanes.values()].map((lane) => lane.close(!redis.isConnected()));
      // What the last jobs have woken is for the other workers.
      const handedOver = Promise.allSettled(closing).then(async () => {
        while (sending.size > 0) await Promise.all(sending);
      });
      do {
        await Promise.allSettled(running);
        await Promise.race([handedOver, sleep(CLOSE_TIMEOUT_MS, undefined, { ref: false })]);
      } while (running.size > 0);
      redis.close();
    },
  };
}

/**
 * Debouncing drops the ticket while the shard has one that waits or runs. A fixed job id would do that too, but after
 * Redis has lost its data Bull can leave a record under that id, which would shut the shard out for ever.
 */
async function addTicket(lane: Bull.Queue<Ticket>, shard: string): Promise<void> {
  await lane.add({ shard }, { jobId: randomUUID(), debounce: { id: shard } });
}

/** A subject always has the same shard, and a repository as many shards as its share of the lane. */
function shardOf(job: Job): string {
  const spread = "subject" in job ? createHash("sha256").update(job.subject).digest().readUInt16BE() : 0;
  return `${groupOf(job)}:${spread % shareOf(job)}`;
}

function track<T>(pending: Set<Promise<unknown>>, work: Promise<T>): Promise<T> {
  const tracked = work.finally(() => pending.delete(tracked));
  pending.add(tracked);
  return tracked;
}

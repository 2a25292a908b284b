// Jobs wait in lines, which are sorted sets in Redis, and a Bull job is one line's turn to run its oldest. Bull admits
// one job with each id, so a line has one turn at a time: no job runs beside itself, a wake during a run is kept, and a
// repository with a thousand jobs takes no more places in the queue than it has lines.
import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import Bull from "bull";
import type { Redis } from "ioredis";
import { groupOf, type Job, KINDS, keyOf, LANE_WIDTHS, type Queue, shareOf, type Worker } from "./jobs.js";
import { connectRedis } from "./redis.js";
import { SharedRuns } from "./shared-runs.js";
import { Timetable } from "./timetable.js";

/** A line whose turn was lost is revived by the next wake, or expires. */
const LINE_LIFE_MS = 24 * 3_600_000;
const IDLE_POLL_MS = 20;
/** Shutting down waits this long for a Redis that does not answer. */
const FAREWELL_MS = 2000;
// Bull writes to a turn's record even after Redis has lost it, and then never removes it. While it stands, every new turn
// with that id is dropped as a duplicate. The keys are the record, the waiting turns and the running ones.
const DROP_STRAY_RECORD = `
  if redis.call("EXISTS", KEYS[1]) == 1 and not redis.call("LPOS", KEYS[3], ARGV[1])
    and not redis.call("LPOS", KEYS[2], ARGV[1]) then redis.call("DEL", KEYS[1]) end`;

export interface BullOptions {
  url: string;
  /** Keeps two installations on one Redis apart. */
  namespace: string;
  /** How long a dead worker keeps its turns. */
  lockMs: number;
  /** Absent in a process that only wakes jobs. */
  worker?: Worker;
  onError(error: unknown): void;
}

interface Turn {
  line: string;
  /** Stored before it runs, so that the turn of a worker that died repeats it. */
  taken?: { job: Job; since: number };
}

export async function bullJobs({ url, namespace, lockMs, worker, onError }: BullOptions): Promise<Queue> {
  const prefix = `integration-guard:${namespace}`;
  const redis = await connectRedis(url, onError);
  const lanes = new Map(KINDS.map((kind) => [kind, laneFor(kind)]));
  const timetable = new Timetable(enqueue);
  // While Redis is away, a burst of wakes for one job waits as two commands.
  const sends = new SharedRuns<void>();
  const [running, sending] = [new Set<Promise<unknown>>(), new Set<Promise<unknown>>()];
  let isClosing = false;

  function laneFor(kind: Job["kind"]): Bull.Queue<Turn> {
    const lane = new Bull<Turn>(kind, {
      prefix,
      createClient: (type): Redis => (type === "bclient" ? redis.another() : redis[type]),
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
      settings: { lockDuration: lockMs, stalledInterval: lockMs / 2, maxStalledCount: 100, retryProcessDelay: 1000 },
    });
    // The connection reports its own errors once, and not through every lane.
    lane.on("error", (error) => redis.isConnected() && onError(error));
    if (!worker) return lane;
    lane.on("completed", ({ data }) => send(lineUpAgain(lane, data.line)));
    lane.process(LANE_WIDTHS[kind], (turn) => track(running, takeTurn(worker, turn))).catch(onError);
    return lane;
  }

  function enqueue(job: Job): void {
    const [key, line] = [keyOf(job), lineOf(job)];
    send(
      sends.run(key, async () => {
        const lane = lanes.get(job.kind);
        if (!lane) return;
        await redis.client
          .multi()
          .zadd(setOf(line), "NX", Date.now(), key)
          .pexpire(setOf(line), LINE_LIFE_MS)
          .eval(DROP_STRAY_RECORD, 3, lane.toKey(line), lane.toKey("wait"), lane.toKey("active"), line)
          .exec();
        await lane.add({ line }, { jobId: line });
      }),
    );
  }

  async function takeTurn(worker: Worker, turn: Bull.Job<Turn>): Promise<void> {
    const { line } = turn.data;
    // Bull still hands out turns while it closes. One that takes no job lines up again, for another worker.
    const taken = turn.data.taken ?? (isClosing ? undefined : await takeOldest(line));
    if (!taken) return;
    await turn.update({ line, taken });
    await timetable.run(worker, taken.job, Math.max(0, Date.now() - taken.since));
  }

  async function takeOldest(line: string): Promise<Turn["taken"]> {
    const [key, since] = await redis.client.zpopmin(setOf(line));
    return key === undefined ? undefined : { job: JSON.parse(key) as Job, since: Number(since) };
  }

  /** Only now is the turn's id free. A wake that came earlier has left its job in the line. */
  async function lineUpAgain(lane: Bull.Queue<Turn>, line: string): Promise<void> {
    if (await redis.client.exists(setOf(line))) await lane.add({ line }, { jobId: line });
  }

  async function enqueueIfDue(job: Job, periodMs: number): Promise<void> {
    // It expires a little early, or the process that set it would miss its own next tick.
    const isFirst = await redis.client.set(
      `${prefix}:repeated:${keyOf(job)}`,
      "",
      "PX",
      Math.ceil(periodMs * 0.9),
      "NX",
    );
    if (isFirst) enqueue(job);
  }

  function send(command: Promise<unknown>): void {
    void track(sending, command.catch(onError));
  }

  function setOf(line: string): string {
    return `${prefix}:line:${line}`;
  }

  async function isIdle(): Promise<boolean> {
    const wasQuiet = running.size + sending.size === 0;
    const check = redis.client.multi().keys(setOf("*"));
    for (const lane of lanes.values()) check.keys(lane.toKey("wait")).keys(lane.toKey("active"));
    const found = (await check.exec())?.flatMap(([, keys]) => keys as string[]) ?? [];
    return wasQuiet && found.length + running.size + sending.size === 0;
  }

  return {
    wake: (job, delayMs) => timetable.wake(job, delayMs),
    repeat(job, periodMs) {
      enqueue(job);
      timetable.repeat(() => redis.isConnected() && send(enqueueIfDue(job, periodMs)), periodMs);
      // Redis may have come back empty.
      redis.client.on("ready", () => enqueue(job));
    },
    isReady: redis.takesWrites,
    async idle() {
      while (!(await isIdle())) await sleep(IDLE_POLL_MS);
    },
    async close() {
      isClosing = true;
      timetable.close();
      // What the last jobs have woken is for the other workers.
      const handedOver = Promise.allSettled([...lanes.values()].map((lane) => lane.close())).then(async () => {
        while (sending.size > 0) await Promise.all(sending);
      });
      do {
        await Promise.allSettled(running);
        await Promise.race([handedOver, sleep(FAREWELL_MS, undefined, { ref: false })]);
      } while (running.size > 0);
      redis.close();
    },
  };
}

/** A subject always has the same line, and a repository as many lines as its share of the lane. */
function lineOf(job: Job): string {
  const spread = "subject" in job ? createHash("sha256").update(job.subject).digest().readUInt16BE() : 0;
  return `${groupOf(job)}:${spread % shareOf(job)}`;
}

function track<T>(pending: Set<Promise<unknown>>, work: Promise<T>): Promise<T> {
  const tracked = work.finally(() => pending.delete(tracked));
  pending.add(tracked);
  return tracked;
}

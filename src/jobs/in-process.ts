import PQueue from "p-queue";
import type { Job } from "../model/job.js";
import { groupOf, KINDS, keyOf, LANE_WIDTHS, type Queue, shareOf, type Worker } from "./jobs.js";
import { type Clock, Scheduler } from "./scheduler.js";

export function inProcessJobs(worker: Worker, clock?: Clock): Queue {
  const lanes = new Map(KINDS.map((kind) => [kind, new PQueue({ concurrency: LANE_WIDTHS[kind] })]));
  /** Where a repository's jobs wait for its share of the lane. */
  const groups = new Map<string, PQueue>();
  const phases = new Map<string, "waiting" | "running" | "woken-again">();
  const scheduler = new Scheduler(enqueue, clock);
  let isClosed = false;

  function enqueue(job: Job): void {
    if (isClosed) return;
    const key = keyOf(job);
    if (phases.get(key) === "running") phases.set(key, "woken-again");
    else if (!phases.has(key)) {
      phases.set(key, "waiting");
      const since = performance.now();
      void groupFor(job).add(async () => lanes.get(job.kind)?.add(() => run(job, key, since)));
    }
  }

  function groupFor(job: Job): PQueue {
    const name = groupOf(job);
    const group = groups.get(name) ?? new PQueue({ concurrency: shareOf(job) }).on("idle", () => groups.delete(name));
    groups.set(name, group);
    return group;
  }

  async function run(job: Job, key: string, since: number): Promise<void> {
    if (isClosed) return;
    phases.set(key, "running");
    await scheduler.run(worker, job, performance.now() - since);
    const isWokenAgain = phases.get(key) === "woken-again";
    phases.delete(key);
    if (isWokenAgain) enqueue(job);
  }

  async function idle(): Promise<void> {
    while (groups.size > 0) await Promise.all([...groups.values()].map((group) => group.onIdle()));
  }

  return {
    idle,
    wake: (job, delayMs) => scheduler.wake(job, delayMs),
    repeat(job, periodMs) {
      enqueue(job);
      scheduler.repeat(() => enqueue(job), periodMs);
    },
    isReady: async () => true,
    async close() {
      isClosed = true;
      scheduler.close();
      await idle();
    },
  };
}

import PQueue from "p-queue";
import type { Job, Jobs, Worker } from "./jobs.js";

// Each kind has its own lane, so that a landing never waits behind reports or previews.
const CONCURRENCY: Record<Job["kind"], number> = {
  sweep: 1,
  "catch-up": 4,
  fetch: 4,
  survey: 4,
  tidy: 4,
  integrate: 8,
  finish: 4,
  "answer-queue": 4,
  refresh: 8,
  preview: 4,
  report: 4,
};

const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 300_000;

export function inProcessJobs(worker: Worker): Jobs {
  const lanes = new Map(Object.entries(CONCURRENCY).map(([kind, concurrency]) => [kind, new PQueue({ concurrency })]));
  const phases = new Map<string, "waiting" | "running" | "woken-again">();
  const timers = new Map<string, { due: number; timer: NodeJS.Timeout }>();
  const failures = new Map<string, number>();
  let isClosed = false;

  function wake(job: Job, delayMs = 0): void {
    if (isClosed) return;
    const key = keyOf(job);
    if (delayMs > 0) wakeLater(job, key, delayMs);
    else if (phases.get(key) === "running") phases.set(key, "woken-again");
    else if (!phases.has(key)) {
      phases.set(key, "waiting");
      void lanes.get(job.kind)?.add(() => run(job, key));
    }
  }

  function wakeLater(job: Job, key: string, delayMs: number): void {
    const due = performance.now() + delayMs;
    const earlier = timers.get(key);
    if (earlier && earlier.due <= due) return;
    clearTimeout(earlier?.timer);
    const timer = setTimeout(() => {
      timers.delete(key);
      wake(job);
    }, delayMs);
    timers.set(key, { due, timer });
  }

  async function run(job: Job, key: string): Promise<void> {
    phases.set(key, "running");
    try {
      await worker.run(job);
      failures.delete(key);
    } catch (error) {
      worker.onFailure(job, error);
      const earlier = failures.get(key) ?? 0;
      failures.set(key, earlier + 1);
      wake(job, Math.min(FIRST_RETRY_MS * 2 ** earlier, LONGEST_RETRY_MS));
    }
    const isWokenAgain = phases.get(key) === "woken-again";
    phases.delete(key);
    if (isWokenAgain) wake(job);
  }

  async function idle(): Promise<void> {
    const busyLanes = () => [...lanes.values()].filter((lane) => lane.size + lane.pending > 0);
    while (busyLanes().length > 0) await Promise.all(busyLanes().map((lane) => lane.onIdle()));
  }

  async function close(): Promise<void> {
    isClosed = true;
    for (const { timer } of timers.values()) clearTimeout(timer);
    for (const lane of lanes.values()) lane.clear();
    await idle();
  }

  return { wake, idle, close };
}

function keyOf(job: Job): string {
  return JSON.stringify(job, ["kind", "repositoryId", "subject"]);
}

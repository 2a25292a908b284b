import { LRUCache } from "lru-cache";
import type { Job } from "../model/job.js";
import { keyOf, type Worker } from "./jobs.js";

const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 300_000;

/** What delayed jobs wait on. */
export interface Clock {
  /** In milliseconds, from any start. */
  now(): number;
  /** Returns what cancels the call. */
  after(delayMs: number, call: () => void): () => void;
}

const systemClock: Clock = {
  now: () => performance.now(),
  after(delayMs, call) {
    const timer = setTimeout(call, delayMs);
    return () => clearTimeout(timer);
  },
};

/** The jobs that are due later: delayed, repeated or failed. It dies with its process, which the sweep makes up for. */
export class Scheduler {
  readonly #timers = new Map<string, { due: number; cancel: () => void }>();
  readonly #repeats: NodeJS.Timeout[] = [];
  /** They expire, since the run that succeeds may be another process's. */
  readonly #failures = new LRUCache<string, number>({ max: 100_000, ttl: 3 * LONGEST_RETRY_MS });
  #isClosed = false;

  constructor(
    private readonly enqueue: (job: Job) => void,
    private readonly clock: Clock = systemClock,
  ) {}

  wake(job: Job, delayMs = 0): void {
    if (delayMs > 0) this.#wakeLater(job, delayMs);
    else this.enqueue(job);
  }

  repeat(tick: () => void, periodMs: number): void {
    this.#repeats.push(setInterval(tick, periodMs));
  }

  /** It never throws: a job that fails is woken again, ever more slowly. */
  async run(worker: Worker, job: Job, waitedMs: number): Promise<void> {
    const key = keyOf(job);
    try {
      await worker.run(job, waitedMs);
      this.#failures.delete(key);
    } catch (error) {
      worker.onFailure(job, error);
      const earlier = this.#failures.get(key) ?? 0;
      this.#failures.set(key, earlier + 1);
      this.#wakeLater(job, Math.min(FIRST_RETRY_MS * 2 ** earlier, LONGEST_RETRY_MS));
    }
  }

  close(): void {
    this.#isClosed = true;
    for (const { cancel } of this.#timers.values()) cancel();
    for (const timer of this.#repeats) clearInterval(timer);
  }

  #wakeLater(job: Job, delayMs: number): void {
    const key = keyOf(job);
    const due = this.clock.now() + delayMs;
    const earlier = this.#timers.get(key);
    if (this.#isClosed || (earlier && earlier.due <= due)) return;
    earlier?.cancel();
    const cancel = this.clock.after(delayMs, () => {
      this.#timers.delete(key);
      this.enqueue(job);
    });
    this.#timers.set(key, { due, cancel });
  }
}

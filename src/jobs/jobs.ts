import type { Job } from "../model/job.js";

export interface Jobs {
  /** Has the job run once more, starting after this call. One job never runs beside itself. */
  wake(job: Job, delayMs?: number): void;
  /** Resolves when no job runs or waits for its turn. Delayed jobs do not count. */
  idle(): Promise<void>;
  /** Starts no further job in this process, and waits for those that it runs. */
  close(): Promise<void>;
}

/** Jobs, as the service that owns them sees them. */
export interface Queue extends Jobs {
  /** Wakes the job now, and then once in each period, however many processes ask for that. */
  repeat(job: Job, periodMs: number): void;
  /** Whether a wake would be stored now. */
  isReady(): Promise<boolean>;
}

export interface Worker {
  run(job: Job, waitedMs: number): Promise<void>;
  onFailure(job: Job, error: unknown): void;
}

/** How many of a kind one process runs at once. Each kind has its own lane, so a landing never waits behind reports. */
export const LANE_WIDTHS: Record<Job["kind"], number> = {
  sweep: 1,
  prune: 1,
  "catch-up": 4,
  fetch: 4,
  survey: 4,
  tidy: 4,
  integrate: 8,
  update: 2,
  finish: 4,
  "answer-queue": 8,
  refresh: 16,
  preview: 8,
  report: 8,
};

export const KINDS = Object.keys(LANE_WIDTHS) as Job["kind"][];

/** How many places in a lane one repository may take, running or waiting. So the next one finds room at once. */
export function shareOf({ kind }: Job): number {
  return Math.ceil(LANE_WIDTHS[kind] / 2);
}

/** The same for all of one repository's jobs of one kind. */
export function groupOf(job: Job): string {
  return "repositoryId" in job ? `${job.kind}:${job.repositoryId}` : job.kind;
}

export function keyOf(job: Job): string {
  return JSON.stringify(job, ["kind", "repositoryId", "subject"]);
}

/** A job says only where to look. What there is to do stands in the database, so a lost job loses nothing. */
export type Job =
  | { kind: "sweep" }
  | { kind: "catch-up" | "fetch" | "survey" | "tidy" | "integrate" | "finish"; repositoryId: string }
  | { kind: "refresh" | "preview" | "report"; repositoryId: string; subject: string }
  /** Its subject is a branch of the host's merge queue. */
  | { kind: "answer-queue"; repositoryId: string; subject: string };

export interface Jobs {
  /** Has the job run once more, starting after this call. One job never runs beside itself. */
  wake(job: Job, delayMs?: number): void;
  /** Resolves when no job runs or waits for its turn. Delayed jobs do not count. */
  idle(): Promise<void>;
  /** Drops the jobs that have not started, and waits for the rest. */
  close(): Promise<void>;
}

export interface Worker {
  run(job: Job): Promise<void>;
  onFailure(job: Job, error: unknown): void;
}

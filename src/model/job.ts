/** A job says only where to look. What there is to do stands in the database, so a lost job loses nothing. */
export type Job =
  | { kind: "sweep" | "prune" }
  | { kind: "catch-up" | "fetch" | "survey" | "tidy" | "integrate" | "update" | "finish"; repositoryId: string }
  | { kind: "refresh" | "preview" | "report"; repositoryId: string; subject: string }
  /** Its subject is a branch of the host's merge queue. */
  | { kind: "answer-queue"; repositoryId: string; subject: string };

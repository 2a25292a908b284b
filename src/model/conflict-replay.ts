/** How a settled file compares with the one that the merge's author committed. */
export type Likeness = "same" | "reordered" | "different";

export interface ReplayedConflict {
  commit: string;
  title: string;
  target: string;
  head: string;
  files: { path: string; outcome: Likeness | "declined"; reason?: string }[];
}

/** Each figure counts merges. One that is settled whole has the likeness of its least like file. */
export interface ConflictSummary extends Record<Likeness, number> {
  merges: number;
  /** Those with no merge-base, or for which the clone lacks objects. */
  skipped: number;
  conflicted: number;
  settled: number;
  /** The commonest first. A merge counts under each of its reasons. */
  declined: { reason: string; merges: number }[];
}

export interface ConflictReplay {
  schema: "conflict-replay/v1";
  /** Newest first. */
  conflicts: ReplayedConflict[];
  summary: ConflictSummary;
  isInterrupted: boolean;
  seconds: number;
}

/** `reordered` is the same words and signs, apart from their order and what a formatter changes. */
export function likenessOf(settled: string, committed: string): Likeness {
  const tokensOf = (text: string) => (text.match(/\w+|[^\s,;'"|]/g) ?? []).sort().join(" ");
  if (settled === committed) return "same";
  return tokensOf(settled) === tokensOf(committed) ? "reordered" : "different";
}

export function outcomeOf({ files }: ReplayedConflict): Likeness | "declined" {
  const outcomes = ["declined", "different", "reordered"] as const;
  return outcomes.find((worst) => files.some(({ outcome }) => outcome === worst)) ?? "same";
}

export function summaryOf(merges: number, skipped: number, conflicts: ReplayedConflict[]): ConflictSummary {
  const ending = (outcome: string) => conflicts.filter((conflict) => outcomeOf(conflict) === outcome).length;
  const reasons = conflicts.flatMap(({ files }) => [...new Set(files.flatMap(({ reason }) => reason ?? []))]);
  return {
    merges,
    skipped,
    conflicted: conflicts.length,
    settled: conflicts.length - ending("declined"),
    same: ending("same"),
    reordered: ending("reordered"),
    different: ending("different"),
    declined: [...new Set(reasons)]
      .map((reason) => ({ reason, merges: reasons.filter((other) => other === reason).length }))
      .sort((a, b) => b.merges - a.merges),
  };
}

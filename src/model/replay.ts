import type { RuleName } from "./rules.js";
import { blocks, type Verdict } from "./verdict.js";

export type MergeKind = "merge" | "back-merge" | "octopus" | "squash";
export type SkipReason = "head-not-fetched" | "other-head" | "shallow-clone" | "partial-clone";

/** A commit by which a branch once reached the target. */
export interface Landed {
  commit: string;
  pull?: number;
  title: string;
  kind: MergeKind;
}

export interface Replayed extends Landed {
  seconds: number;
  verdict: Verdict;
}

export interface Skipped extends Landed {
  reason: SkipReason;
}

/** Each figure counts merges. A merge is one of `clear`, `warned`, `blocked` and `conflicted`. */
export interface ReplaySummary {
  merges: number;
  /** Those whose head had not seen the target's tip. No other can hide a conflict. */
  diverged: number;
  clear: number;
  warned: number;
  blocked: number;
  /** Those with a text conflict that the Guard does not settle. */
  conflicted: number;
  /** Those that git merges, and of which something was not analysed. */
  unchecked: number;
  rules: { rule: RuleName; blocked: number; warned: number }[];
}

export type ReplayOutcome = "clear" | "warned" | "blocked" | "conflicted";

export interface Replay {
  schema: "replay/v1";
  target: string;
  /** Newest first. */
  merges: Replayed[];
  skipped: Skipped[];
  summary: ReplaySummary;
  isShallow: boolean;
  isInterrupted: boolean;
  seconds: number;
}

export function outcomeOf({ outcome, findings }: Verdict): ReplayOutcome {
  if (findings.some(({ rule }) => rule === "text-conflict")) return "conflicted";
  if (outcome === "blocked") return "blocked";
  return findings.length > 0 ? "warned" : "clear";
}

export function isPartlyUnchecked({ tree, unchecked }: Verdict): boolean {
  return tree !== null && unchecked.length > 0;
}

export function summaryOf(verdicts: Verdict[]): ReplaySummary {
  const count = (counts: (verdict: Verdict) => boolean): number => verdicts.filter(counts).length;
  const ending = (outcome: ReplayOutcome): number => count((verdict) => outcomeOf(verdict) === outcome);
  const finding = (rule: RuleName, isBlock: boolean): number =>
    count(({ findings }) => findings.some((found) => found.rule === rule && blocks(found) === isBlock));
  const rules = new Set(verdicts.flatMap(({ findings }) => findings.map(({ rule }) => rule)));
  return {
    merges: verdicts.length,
    diverged: count(({ base, target }) => base !== null && base !== target),
    clear: ending("clear"),
    warned: ending("warned"),
    blocked: ending("blocked"),
    conflicted: ending("conflicted"),
    unchecked: count(isPartlyUnchecked),
    rules: [...rules].sort().map((rule) => ({ rule, blocked: finding(rule, true), warned: finding(rule, false) })),
  };
}

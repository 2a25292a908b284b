// What a host demands of every change to one branch, whatever it calls its kinds of protection.
import type { Settings } from "./settings.js";

/** Whether the host would let the Guard past a rule: `merges` only through its merge API. */
export type Bypass = "always" | "merges" | "never" | "unknown";

export interface RequiredCheck {
  name: string;
  /** The only App whose report counts. */
  app?: number;
  /** The host would refuse a landing without it, so a report whose App it hides can be left to it. */
  isEnforced?: boolean;
}

export interface ReviewRule {
  approvals: number;
  codeOwners: boolean;
  /** Someone other than the last pusher must approve the head. */
  lastPush: boolean;
  /** A push voids earlier approvals. */
  dismissStale: boolean;
}

export type Demand =
  | ({ kind: "pull-request" } & ReviewRule)
  /** `strict` wants them passed on a head that holds the target's tip. */
  | { kind: "checks"; checks: RequiredCheck[]; strict: boolean }
  | { kind: "strategies"; allowed: Settings["strategy"][] }
  | { kind: "resolved-threads" | "linear-history" | "signatures" | "merge-queue" | "restricted" | "locked" }
  | { kind: "no-creation" | "no-deletion" }
  /** There are rules, and the host does not show them. */
  | { kind: "unreadable" }
  /** One that only the host can evaluate. */
  | { kind: "other"; name: string };

export type BranchRule = Demand & {
  /** Where a person finds it. */
  source: string;
  bypass: Bypass;
};

export function rulesOfKind<Kind extends BranchRule["kind"]>(
  rules: BranchRule[],
  kind: Kind,
): (BranchRule & { kind: Kind })[] {
  return rules.filter((rule): rule is BranchRule & { kind: Kind } => rule.kind === kind);
}

export function hasRule(rules: BranchRule[], kind: BranchRule["kind"]): boolean {
  return rules.some((rule) => rule.kind === kind);
}

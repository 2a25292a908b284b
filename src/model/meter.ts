import type { Outcome } from "./attempt.js";
import type { RuleName } from "./rules.js";

/** What the Guard measures about itself. Times are in milliseconds. */
export interface Meter {
  ruleRan(rule: RuleName, ms: number): void;
  /** `ms` runs from when the attempt was stored, or found by this process. */
  attemptEnded(outcome: Outcome["kind"], ms: number): void;
  /** From the request to land, to Done. */
  cardLanded(waitedMs: number): void;
  budgetSeen(installationId: number, resource: string, remaining: number): void;
}

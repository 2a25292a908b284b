import type { Check } from "./facts.js";
import type { Way } from "./ways.js";

/** What a host's words for a refusal come down to. */
export type RefusalCause =
  | "workflows"
  | "permission"
  | "archived"
  | "secret"
  | "large-file"
  | "locked"
  | "merge-queue"
  | "restricted"
  | "creation"
  | "name-taken"
  | "signatures"
  | "linear-history"
  | "strategy"
  | "reviews"
  | "pull-request"
  | "checks"
  | "conflict";

export type Setback =
  /** `reason` is the remote's own words. `branch` is what was pushed to, where that is not the target. */
  | { kind: "refused"; reason: string; cause?: RefusalCause; branch?: string }
  | { kind: "tests-failed"; commit: string; checks: Pick<Check, "name" | "url">[] }
  /** With no `pending`, nothing reported at all. */
  | { kind: "tests-timed-out"; commit: string; minutes: number; pending: string[]; hasStarted: boolean };

/** Why a card with a clear verdict did not land. It stands until a push, a retry or another way of landing. */
export type Refusal = { way: Way } & (
  | Setback
  /** The host's own merge would not give the judged tree, because the commits up to `base` have landed as a squash. */
  | { kind: "other-merge"; base: string }
  /** It can land only together with others, and the host merges one at a time. */
  | { kind: "entangled"; pulls: number[] }
);

import type { BranchRule } from "./branch-rules.js";
import type { Checks, Facts, HostTime } from "./facts.js";
import type { CardName } from "./notice.js";
import type { Pause } from "./pause.js";
import { distinct, outstandingOf, requiredChecks } from "./required-checks.js";
import { type ReviewFacts, type ReviewGap, reviewGapOf } from "./reviews.js";
import type { Settings } from "./settings.js";
import { BEST_SHAPE, type Misfit, misfitsOf, openWays, type Shape, type Way } from "./ways.js";

const FIRST_CHECK_WAIT_MS = 120_000;

/** Why the host's facts keep a card from landing. With `until`, time alone will change that. */
export type Obstacle =
  | { kind: "draft" | "hold" | "check-only" | "own-check" }
  | { kind: "stacked"; parent: CardName }
  | { kind: "paused"; by: string | null; reason: string }
  | { kind: "not-permitted"; permission: string }
  | { kind: "needs-forge"; setting: string }
  /** `ways` would land it. */
  | { kind: "branch-rules"; misfits: Misfit[]; ways: Way[] }
  | { kind: "failed-checks"; names: string[] }
  /** With `isEvery`, the wait is for whole suites, and so for more than `names`. */
  | { kind: "pending-checks"; names: string[]; isEvery: boolean }
  | { kind: "first-check" | "unknown-pusher"; until: HostTime }
  | ReviewGap;

export interface CiFacts extends Checks {
  /** Since when a first check has been due, or a first run of a job that a draft may have skipped. */
  dueSince: HostTime | null;
}

/** What is known beside the facts. Each optional part costs requests, so it is read only once the rest has passed. */
export interface Evidence {
  isRequested: boolean;
  isHoldOwed: boolean;
  /** Whether the host has reviews, CI and a merge API. Plain git has none. */
  hasForge: boolean;
  pause: Pause | null;
  rules?: BranchRule[];
  shape?: Shape;
  ci?: CiFacts;
  reviews?: ReviewFacts;
  /** The rules require the Guard's own check, which has yet to be posted. */
  lacksOwnCheck?: boolean;
}

/** Null means that nothing in the evidence stands in the way. */
export function obstacleTo(facts: Facts, settings: Settings, evidence: Evidence): Obstacle | null {
  const { isRequested, isHoldOwed, hasForge, pause, rules = [], shape = BEST_SHAPE, ci, reviews } = evidence;
  if (settings.mode === "check-only") return { kind: "check-only" };
  if (facts.stackedOn) return { kind: "stacked", parent: facts.stackedOn };
  if (facts.draft) return { kind: "draft" };
  if (facts.held || isHoldOwed) return { kind: "hold" };
  if (!isRequested) return null;
  if (pause?.isOn) return { kind: "paused", by: pause.by, reason: pause.reason };
  const setting = hasForge ? undefined : forgeSettingIn(settings);
  if (setting) return { kind: "needs-forge", setting };

  const misfits = misfitsOf(rules, settings, shape);
  if (misfits.length > 0) return { kind: "branch-rules", misfits, ways: openWays(rules, settings) };
  const unmet =
    (ci && checksObstacle(facts, settings, rules, ci)) ??
    (reviews && reviewGapOf(reviews, facts.head, rules, settings.reviews.required));
  return unmet ?? (evidence.lacksOwnCheck ? { kind: "own-check" } : null);
}

function forgeSettingIn({ land_via, test_merge, reviews }: Settings): string | undefined {
  if (land_via === "api") return "land_via: api";
  if (test_merge) return "test_merge: true";
  return reviews.required > 0 ? `reviews.required: ${reviews.required}` : undefined;
}

function checksObstacle(facts: Facts, settings: Settings, rules: BranchRule[], ci: CiFacts): Obstacle | null {
  const required = requiredChecks(settings, rules);
  const { failed, pending } = outstandingOf(ci, required);
  if (failed.length > 0) return { kind: "failed-checks", names: distinct(failed.map(({ name }) => name)) };
  if (pending.length > 0) return { kind: "pending-checks", names: pending, isEvery: required === "every" };

  if (ci.dueSince === null) return null;
  // A job that needs another has no run until that one ends, so only its suite shows that it is coming.
  if (ci.unfinishedSuites.length > 0)
    return { kind: "pending-checks", names: distinct(ci.unfinishedSuites), isEvery: true };
  const until = ci.dueSince + FIRST_CHECK_WAIT_MS;
  return facts.readAt < until ? { kind: "first-check", until } : null;
}

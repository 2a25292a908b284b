import type { BranchRule } from "./branch-rules.js";
import { type UpdateBar, updateBarOf } from "./branch-update.js";
import { type CiFacts, type CiObstacle, ciObstacleTo } from "./ci/obstacle.js";
import { requiredChecks } from "./ci/required.js";
import type { Facts, HostTime } from "./facts.js";
import type { CardName } from "./notice.js";
import type { Pause } from "./pause.js";
import { type ReviewFacts, type ReviewGap, reviewGapOf } from "./reviews.js";
import type { Settings } from "./settings.js";
import { BEST_SHAPE, type Misfit, misfitsOf, needsHostsMerge, openWays, type Shape, type Way } from "./ways.js";

/** Why the host's facts keep a card from landing. With `until`, time alone will change that. */
export type Obstacle =
  | { kind: "draft" | "hold" | "check-only" | "own-check" | "native-stack" | "update" }
  | { kind: "host-conflict"; bar: UpdateBar }
  | { kind: "stacked"; parent: CardName; stranded?: { target: string; isNative: boolean } }
  | { kind: "paused"; by: string | null; reason: string }
  | { kind: "not-permitted"; permission: string }
  | { kind: "needs-forge"; setting: string }
  /** `ways` would land it. */
  | { kind: "branch-rules"; misfits: Misfit[]; ways: Way[] }
  | { kind: "unknown-pusher"; until: HostTime }
  | CiObstacle
  | ReviewGap;

/** What is known beside the facts. Each optional part costs requests, so it is read only once the rest has passed. */
export interface Evidence {
  isRequested: boolean;
  isHoldOwed: boolean;
  /** The head is a merge that the Guard added to the branch. */
  isUpdated: boolean;
  /** Its last verdict settled a text conflict. */
  isSettled: boolean;
  /** The head's branch is one that the Guard must not add to. */
  isShared?: boolean;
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
  if (facts.stackedOn) {
    const stranded = facts.isStranded && { target: facts.target, isNative: facts.isInNativeStack === true };
    return { kind: "stacked", parent: facts.stackedOn, ...(stranded && { stranded }) };
  }
  if (facts.draft) return { kind: "draft" };
  if (facts.held || isHoldOwed) return { kind: "hold" };
  if (!isRequested) return null;
  if (pause?.isOn) return { kind: "paused", by: pause.by, reason: pause.reason };
  const setting = hasForge ? undefined : forgeSettingIn(settings);
  if (setting) return { kind: "needs-forge", setting };
  if (facts.isInNativeStack && settings.land_via === "api") return { kind: "native-stack" };

  const misfits = misfitsOf(rules, settings, shape);
  if (misfits.length > 0) return { kind: "branch-rules", misfits, ways: openWays(rules, settings) };
  // The host saw no conflict when it was given the Guard's last update, so that is not why CI is silent.
  const ciFacts = evidence.isUpdated ? { ...facts, isConflicted: false } : facts;
  const onChecks = ci && ciObstacleTo(ciFacts, ci, requiredChecks(settings, rules), settings.checks.timeout_minutes);
  const bar = updateBarOf(facts, rules, evidence.isShared);
  const awaitsUpdate = onChecks?.kind === "missing-checks" && onChecks.cause === "conflict" && !bar;
  if (onChecks && !awaitsUpdate) return onChecks;
  if (!reviews) return null;
  const gap = reviewGapOf(reviews, facts.head, rules, settings.reviews.required);
  if (gap) return gap;
  if (awaitsUpdate || ((facts.isConflicted || evidence.isSettled) && needsHostsMerge(rules, settings)))
    return conflictObstacle(bar);
  return evidence.lacksOwnCheck ? { kind: "own-check" } : null;
}

/** For a card that only the host's own view of its merge holds back. */
export function conflictObstacle(bar: UpdateBar | undefined): Obstacle {
  return bar ? { kind: "host-conflict", bar } : { kind: "update" };
}

function forgeSettingIn({ land_via, test_merge, checks, reviews }: Settings): string | undefined {
  if (land_via === "api") return "land_via: api";
  if (test_merge) return "test_merge: true";
  if (checks.required !== "auto" && checks.required.length > 0) return `checks.required: ${checks.required.join(", ")}`;
  return reviews.required > 0 ? `reviews.required: ${reviews.required}` : undefined;
}

/** These do not end by waiting. Someone has to act, so the card shows as blocked. */
export function isBlocking(obstacle: Obstacle | null): boolean {
  if (obstacle?.kind === "stacked") return obstacle.stranded !== undefined;
  return ["failed-checks", "missing-checks", "native-stack", "host-conflict"].includes(obstacle?.kind ?? "");
}

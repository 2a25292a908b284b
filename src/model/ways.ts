// The ways of landing, and which of them a branch's rules leave open.
import type { BranchRule } from "./branch-rules.js";
import type { Settings } from "./settings.js";

export type Way = Pick<Settings, "strategy" | "land_via" | "test_merge">;

/** What sets one branch apart from another, as far as a way of landing goes. */
export interface Shape {
  isBehind: boolean;
  isUnsigned: boolean;
}

/** A rule that a way of landing would break. */
export interface Misfit {
  kind:
    | "locked"
    | "merge-queue"
    | "restricted"
    | "unreadable"
    | "unenforceable"
    | "strategy"
    | "linear-history"
    | "signatures"
    | "unsigned"
    | "pull-request"
    | "unchecked-push"
    | "behind";
  source: string;
  /** The host's name for a rule that is `unenforceable`. */
  name?: string;
  /** Whether the App may bypass the rule would decide, and the host does not tell. */
  isBypassUnknown?: boolean;
}

const TURN_ON_BYPASS: Misfit["kind"][] = ["restricted", "unenforceable", "pull-request", "unchecked-push"];

export const BEST_SHAPE: Shape = { isBehind: false, isUnsigned: false };
export const WORST_SHAPE: Shape = { isBehind: true, isUnsigned: true };

/** Best first. A pushed squash comes last, since its pull request shows as closed and not as merged. */
export const WAYS: Way[] = [
  { strategy: "merge", land_via: "push", test_merge: false },
  { strategy: "merge", land_via: "api", test_merge: false },
  { strategy: "merge", land_via: "push", test_merge: true },
  { strategy: "squash", land_via: "api", test_merge: false },
  { strategy: "squash", land_via: "push", test_merge: false },
  { strategy: "squash", land_via: "push", test_merge: true },
];

export function wayOf({ strategy, land_via, test_merge }: Way): Way {
  return { strategy, land_via, test_merge };
}

export function isSameWay(a: Way, b: Way): boolean {
  return a.strategy === b.strategy && a.land_via === b.land_via && a.test_merge === b.test_merge;
}

export function misfitsOf(rules: BranchRule[], way: Way, shape: Shape): Misfit[] {
  return rules.flatMap((rule) => {
    const kind = breachOf(rule, way, shape);
    if (!kind) return [];
    const isBypassUnknown = rule.bypass === "unknown" && TURN_ON_BYPASS.includes(kind);
    return {
      kind,
      source: rule.source,
      ...(rule.kind === "other" && { name: rule.name }),
      ...(isBypassUnknown && { isBypassUnknown }),
    };
  });
}

/** The ways by which any branch can land, once it is signed where it has to be. Those that keep the present strategy come first. */
export function openWays(rules: BranchRule[], { strategy }: Way): Way[] {
  const open = WAYS.filter((way) => misfitsOf(rules, way, { ...WORST_SHAPE, isUnsigned: false }).length === 0);
  return open.sort((a, b) => Number(b.strategy === strategy) - Number(a.strategy === strategy));
}

/** Whether that side of a branch's shape decides, and so is worth finding out. */
export function dependsOn(side: keyof Shape, rules: BranchRule[], way: Way): boolean {
  return misfitsOf(rules, way, { ...BEST_SHAPE, [side]: true }).length > misfitsOf(rules, way, BEST_SHAPE).length;
}

/** The second card of a chain is always behind, and a push of several is not known to count as their merge. */
export function landsSingly(rules: BranchRule[], way: Way): boolean {
  return needsHostsMerge(rules, way) || dependsOn("isBehind", rules, way);
}

/** Whether the host lets in no merge but the one that it would make itself. */
export function needsHostsMerge(rules: BranchRule[], way: Way): boolean {
  return way.land_via === "api" || rules.some((rule) => rule.kind === "pull-request" && !isWaived(rule, way));
}

/** A bypass lets the Guard's commit in. It never lets in what the rule is there to keep out. */
function breachOf(rule: BranchRule, way: Way, shape: Shape): Misfit["kind"] | undefined {
  const isPush = way.land_via === "push";
  const isSquash = way.strategy === "squash";
  switch (rule.kind) {
    case "locked":
    case "merge-queue":
    case "unreadable":
      return rule.kind;
    case "restricted":
      return isWaived(rule, way) ? undefined : "restricted";
    case "other":
      return isWaived(rule, way) || rule.bypass === "unknown" ? "unenforceable" : undefined;
    case "strategies":
      return rule.allowed.includes(way.strategy) ? undefined : "strategy";
    case "linear-history":
      return isSquash ? undefined : "linear-history";
    case "signatures":
      if (isPush) return "signatures";
      // GitHub signs its squash, and still refuses to make one from unsigned commits.
      return shape.isUnsigned && !(isSquash && isWaived(rule, way)) ? "unsigned" : undefined;
    case "pull-request":
      return isPush && isSquash && !isWaived(rule, way) ? "pull-request" : undefined;
    case "checks":
      if (way.test_merge) return undefined;
      if (isPush && !isWaived(rule, way) && (isSquash || shape.isBehind)) return "unchecked-push";
      return rule.strict && shape.isBehind ? "behind" : undefined;
    case "resolved-threads":
    case "no-creation":
    case "no-deletion":
      return undefined;
  }
}

/** A bypass of which the host does not tell is none to rely on. */
function isWaived({ bypass }: BranchRule, { land_via }: Way): boolean {
  return bypass === "always" || (bypass === "merges" && land_via === "api");
}

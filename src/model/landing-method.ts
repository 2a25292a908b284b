// The methods of landing, and which of them a branch's rules allow.
import { z } from "zod";
import type { BranchRule } from "./branch-rules.js";

/** The settings that say how a card reaches its target. */
export const landingMethodSchema = z.object({
  strategy: z.enum(["merge", "squash"]),
  land_via: z.enum(["push", "api"]),
  test_merge: z.boolean(),
});

/** What the rules may ask of the branch itself. */
export interface BranchShape {
  isBehind: boolean;
  isUnsigned: boolean;
}

/** A rule that a landing method would break. */
export const ruleViolationSchema = z.object({
  kind: z.enum([
    "locked",
    "merge-queue",
    "restricted",
    "unreadable",
    "unenforceable",
    "strategy",
    "linear-history",
    "signatures",
    "unsigned",
    "pull-request",
    "unchecked-push",
    "behind",
  ]),
  source: z.string(),
  /** The host's name for a rule that is `unenforceable`. */
  name: z.string().optional(),
  /** Whether the App may bypass the rule would decide, and the host does not tell. */
  isBypassUnknown: z.boolean().optional(),
});

export type LandingMethod = z.infer<typeof landingMethodSchema>;
export type RuleViolation = z.infer<typeof ruleViolationSchema>;

const TURN_ON_BYPASS: RuleViolation["kind"][] = ["restricted", "unenforceable", "pull-request", "unchecked-push"];

export const BEST_SHAPE: BranchShape = { isBehind: false, isUnsigned: false };
export const WORST_SHAPE: BranchShape = { isBehind: true, isUnsigned: true };

/** Best first. A pushed squash comes last, since its pull request shows as closed and not as merged. */
export const LANDING_METHODS: LandingMethod[] = [
  { strategy: "merge", land_via: "push", test_merge: false },
  { strategy: "merge", land_via: "api", test_merge: false },
  { strategy: "merge", land_via: "push", test_merge: true },
  { strategy: "squash", land_via: "api", test_merge: false },
  { strategy: "squash", land_via: "push", test_merge: false },
  { strategy: "squash", land_via: "push", test_merge: true },
];

export function methodOf({ strategy, land_via, test_merge }: LandingMethod): LandingMethod {
  return { strategy, land_via, test_merge };
}

export function isSameMethod(a: LandingMethod, b: LandingMethod): boolean {
  return a.strategy === b.strategy && a.land_via === b.land_via && a.test_merge === b.test_merge;
}

export function violationsOf(rules: BranchRule[], method: LandingMethod, shape: BranchShape): RuleViolation[] {
  return rules.flatMap((rule) => {
    const kind = violationOf(rule, method, shape);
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

/** The methods by which any branch can land, once it is signed where it has to be. Those that keep the present strategy come first. */
export function allowedMethods(rules: BranchRule[], { strategy }: LandingMethod): LandingMethod[] {
  const open = LANDING_METHODS.filter(
    (method) => violationsOf(rules, method, { ...WORST_SHAPE, isUnsigned: false }).length === 0,
  );
  return open.sort((a, b) => Number(b.strategy === strategy) - Number(a.strategy === strategy));
}

/** Whether that side of a branch's shape decides, and so is worth finding out. */
export function dependsOn(side: keyof BranchShape, rules: BranchRule[], method: LandingMethod): boolean {
  return (
    violationsOf(rules, method, { ...BEST_SHAPE, [side]: true }).length > violationsOf(rules, method, BEST_SHAPE).length
  );
}

/** The second card of a chain is always behind, and a push of several is not known to count as their merge. */
export function landsSingly(rules: BranchRule[], method: LandingMethod): boolean {
  return needsHostsMerge(rules, method) || dependsOn("isBehind", rules, method);
}

/** Whether the host lets in no merge but the one that it would make itself. */
export function needsHostsMerge(rules: BranchRule[], method: LandingMethod): boolean {
  return method.land_via === "api" || rules.some((rule) => rule.kind === "pull-request" && !isWaived(rule, method));
}

/** A bypass lets the Guard's commit in. It never lets in what the rule is there to keep out. */
function violationOf(rule: BranchRule, method: LandingMethod, shape: BranchShape): RuleViolation["kind"] | undefined {
  const isPush = method.land_via === "push";
  const isSquash = method.strategy === "squash";
  switch (rule.kind) {
    case "locked":
    case "merge-queue":
    case "unreadable":
      return rule.kind;
    case "restricted":
      return isWaived(rule, method) ? undefined : "restricted";
    case "other":
      return isWaived(rule, method) || rule.bypass === "unknown" ? "unenforceable" : undefined;
    case "strategies":
      return rule.allowed.includes(method.strategy) ? undefined : "strategy";
    case "linear-history":
      return isSquash ? undefined : "linear-history";
    case "signatures":
      if (isPush) return "signatures";
      // GitHub signs its squash, and still refuses to make one from unsigned commits.
      return shape.isUnsigned && !(isSquash && isWaived(rule, method)) ? "unsigned" : undefined;
    case "pull-request":
      return isPush && isSquash && !isWaived(rule, method) ? "pull-request" : undefined;
    case "checks":
      if (method.test_merge) return undefined;
      if (isPush && !isWaived(rule, method) && (isSquash || shape.isBehind)) return "unchecked-push";
      return rule.strict && shape.isBehind ? "behind" : undefined;
    case "resolved-threads":
    case "no-creation":
    case "no-deletion":
      return undefined;
  }
}

/** A bypass of which the host does not tell is none to rely on. */
function isWaived({ bypass }: BranchRule, { land_via }: LandingMethod): boolean {
  return bypass === "always" || (bypass === "merges" && land_via === "api");
}

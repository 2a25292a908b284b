import { type BranchRule, type RequiredCheck, rulesOfKind } from "./branch-rules.js";
import type { Check, Checks } from "./facts.js";
import type { Settings } from "./settings.js";

export const CHECK_NAME = "Integration Guard";

export interface Outstanding {
  failed: Check[];
  pending: string[];
}

/** The settings can add to the branch rules, and never take from them. The Guard's own check is left out. */
export function requiredChecks({ checks }: Settings, rules: BranchRule[]): RequiredCheck[] | "every" {
  const ruled = ruledChecks(rules).filter((check) => !isOwn(check));
  if (checks.required === "auto") return ruled.length > 0 ? ruled : "every";
  return [...ruled, ...checks.required.map((name) => ({ name })).filter((check) => !isOwn(check))];
}

export function requiresOwnCheck(rules: BranchRule[]): boolean {
  return ruledChecks(rules).some(isOwn);
}

export function outstandingOf(
  { reported, unfinishedSuites }: Checks,
  required: RequiredCheck[] | "every",
): Outstanding {
  if (required === "every") {
    const pending = reported.filter(({ state }) => state === "pending").map(({ name }) => name);
    return { failed: reported.filter(isFailed), pending: distinct(pending.length > 0 ? pending : unfinishedSuites) };
  }
  const reportsOn = (wanted: RequiredCheck): Check[] => reported.filter((check) => meets(check, wanted));
  const isPending = (reports: Check[]): boolean =>
    reports.length === 0 || reports.some(({ state }) => state === "pending");
  return {
    failed: [...new Set(required.flatMap(reportsOn).filter(isFailed))],
    pending: distinct(required.filter((wanted) => isPending(reportsOn(wanted))).map(({ name }) => name)),
  };
}

export function isAnySkipped({ reported }: Checks, required: RequiredCheck[] | "every"): boolean {
  const isRequired = (check: Check): boolean => required === "every" || required.some((wanted) => meets(check, wanted));
  return reported.some((check) => check.state === "skipped" && isRequired(check));
}

export function distinct(names: string[]): string[] {
  return [...new Set(names)].sort();
}

function ruledChecks(rules: BranchRule[]): RequiredCheck[] {
  return rulesOfKind(rules, "checks").flatMap((rule) => rule.checks);
}

function meets(check: Check, { name, app }: RequiredCheck): boolean {
  return check.name.toLowerCase() === name.toLowerCase() && (app === undefined || app === check.app);
}

function isOwn({ name }: RequiredCheck): boolean {
  return name.toLowerCase() === CHECK_NAME.toLowerCase();
}

function isFailed({ state }: Check): boolean {
  return state === "failed";
}

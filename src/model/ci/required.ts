import { type BranchRule, type RequiredCheck, rulesOfKind } from "../branch-rules.js";
import type { Check, Checks, HostTime, Suite } from "../facts.js";
import type { Settings } from "../settings.js";

export const CHECK_NAME = "Integration Guard";

/** A suite that is queued for longer than this, with nothing to run, is not coming. */
const IDLE_SUITE_MS = 120_000;

export interface Outstanding {
  failed: Check[];
  running: (Check | Suite)[];
  /** The required ones that have not reported at all. */
  missing: string[];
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

export function outstandingOf(checks: Checks, required: RequiredCheck[] | "every", now: HostTime): Outstanding {
  const reported = checks.reported.filter((check) => isRequired(check, required));
  const pending = reported.filter(({ state }) => state === "pending");
  const named = required === "every" ? [] : required;
  return {
    failed: reported.filter(({ state }) => state === "failed"),
    running: pending.length > 0 || required !== "every" ? pending : activeSuites(checks, now),
    missing: named.filter((wanted) => !reported.some((check) => meets(check, wanted))).map(({ name }) => name),
  };
}

/** A job that needs another has no run until that one ends, so only its suite shows that it is coming. */
export function activeSuites({ unfinishedSuites }: Checks, now: HostTime): Suite[] {
  return unfinishedSuites.filter(({ state, at = 0 }) => state !== "idle" || now < at + IDLE_SUITE_MS);
}

export function isRequired(check: Check, required: RequiredCheck[] | "every"): boolean {
  return required === "every" || required.some((wanted) => meets(check, wanted));
}

export function distinct(names: string[]): string[] {
  return [...new Set(names)].sort();
}

function ruledChecks(rules: BranchRule[]): RequiredCheck[] {
  return rulesOfKind(rules, "checks").flatMap(({ checks, bypass }) =>
    checks.map((check) => ({ ...check, isEnforced: bypass === "never" })),
  );
}

function meets(check: Check, { name, app, isEnforced = false }: RequiredCheck): boolean {
  const isFromApp = app === undefined || app === check.app || (check.app === "hidden" && isEnforced);
  return isFromApp && check.name.toLowerCase() === name.toLowerCase();
}

function isOwn({ name }: RequiredCheck): boolean {
  return name.toLowerCase() === CHECK_NAME.toLowerCase();
}

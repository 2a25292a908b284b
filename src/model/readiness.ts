import type { Checks, Facts, HostTime } from "./facts.js";
import type { Settings } from "./settings.js";

const FIRST_CHECK_WAIT_MS = 120_000;

/** Why the host's facts keep a card from landing. With `until`, time alone will change that. */
export type Obstacle =
  | { kind: "draft" | "hold" }
  | { kind: "failed-checks" | "pending-checks"; names: string[] }
  | { kind: "first-check" | "unknown-pusher"; until: HostTime };

/** Read only for a card that is asked to land and that nothing else holds back. */
export interface CiFacts extends Checks {
  /** Since when a first check has been due, if one is. */
  dueSince: HostTime | null;
}

/** Null means ready. */
export function obstacleTo(facts: Facts, settings: Settings, ci?: CiFacts): Obstacle | null {
  if (facts.draft) return { kind: "draft" };
  if (facts.held) return { kind: "hold" };
  if (!ci) return null;

  const { required } = settings.checks;
  const { failed, pending } = required === "auto" ? everyCheck(ci) : namedChecks(ci, required);
  if (failed.length > 0) return { kind: "failed-checks", names: distinct(failed) };
  if (pending.length > 0) return { kind: "pending-checks", names: distinct(pending) };

  if (ci.dueSince === null) return null;
  const until = ci.dueSince + FIRST_CHECK_WAIT_MS;
  return facts.readAt < until ? { kind: "first-check", until } : null;
}

interface Outstanding {
  failed: string[];
  pending: string[];
}

function everyCheck({ reported, unfinishedSuites }: Checks): Outstanding {
  const named = (state: string) => reported.filter((check) => check.state === state).map((check) => check.name);
  const pending = named("pending");
  return { failed: named("failed"), pending: pending.length > 0 ? pending : unfinishedSuites };
}

function namedChecks({ reported }: Checks, required: string[]): Outstanding {
  const statesOf = (name: string) =>
    reported.filter((check) => check.name.toLowerCase() === name.toLowerCase()).map((check) => check.state);
  return {
    failed: required.filter((name) => statesOf(name).includes("failed")),
    pending: required.filter((name) => statesOf(name).length === 0 || statesOf(name).includes("pending")),
  };
}

function distinct(names: string[]): string[] {
  return [...new Set(names)].sort();
}

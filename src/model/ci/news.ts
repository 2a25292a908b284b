import type { Card } from "../card.js";
import type { Check } from "../facts.js";

/** What an event says of CI on a commit. `guard` is the Guard's own check. */
export type CheckNews =
  | { of: "run" | "status"; name: string; state: Check["state"] }
  | { of: "suite"; state: Check["state"] }
  | { of: "guard" };

const ABOUT_CHECKS = ["pending-checks", "failed-checks", "missing-checks", "unapproved-checks", "first-check"];

/**
 * Whether the news is worth a refresh, which costs several requests; a large CI sends dozens of events. A refresh that
 * is under way may have read the checks already, and may find a request that the card does not show yet.
 */
export function couldMove({ request, obstacles }: Card, news: CheckNews, isBeingRefreshed: boolean): boolean {
  if (news.of === "guard") return obstacles.some(({ kind }) => kind === "own-check") || isBeingRefreshed;
  if (!request) return isBeingRefreshed;
  if (news.state === "failed") return true;
  const onChecks = obstacles.find(({ kind }) => ABOUT_CHECKS.includes(kind));
  if (onChecks?.kind !== "pending-checks")
    return onChecks !== undefined || isBeingRefreshed || (obstacles.length === 0 && news.state === "pending");
  if (news.state === "pending") return false;
  if (onChecks.isEvery) return news.of !== "run";
  if (news.of === "suite") return false;
  return isBeingRefreshed || onChecks.names.some((name) => name.toLowerCase() === news.name.toLowerCase());
}

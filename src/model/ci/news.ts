import type { Card } from "../card.js";
import type { Check } from "../facts.js";
import type { CiObstacle } from "./obstacle.js";

/** What an event says of CI on a commit. `guard` is the Guard's own check. */
export type CheckNews =
  | { of: "run" | "status"; name: string; state: Check["state"] }
  | { of: "suite"; state: Check["state"] }
  | { of: "guard" };

const ABOUT_CHECKS: CiObstacle["kind"][] = ["failed-checks", "missing-checks", "unapproved-checks", "first-check"];

/**
 * Whether it is worth a look, which costs several requests; a large CI sends dozens of events. A look that is under
 * way may have read the checks already, and may find a request that the card does not show yet.
 */
export function couldMove({ request, obstacle }: Card, news: CheckNews, isBeingLookedAt: boolean): boolean {
  if (news.of === "guard") return obstacle?.kind === "own-check" || isBeingLookedAt;
  if (!request) return isBeingLookedAt;
  if (news.state === "failed") return true;
  if (obstacle?.kind !== "pending-checks") {
    const isAboutChecks = ABOUT_CHECKS.some((kind) => kind === obstacle?.kind);
    return isAboutChecks || isBeingLookedAt || (obstacle === null && news.state === "pending");
  }
  if (news.state === "pending") return false;
  if (obstacle.isEvery) return news.of !== "run";
  if (news.of === "suite") return false;
  return isBeingLookedAt || obstacle.names.some((name) => name.toLowerCase() === news.name.toLowerCase());
}

import type { CardState } from "./card.js";
import type { Verdict } from "./verdict.js";
import type { CleanupAfterLanding } from "./worktree/cleanup.js";

/** What `land` answers. */
export interface LandReport {
  state: CardState;
  /** The commit by which the branch reached the target. */
  commit: string | null;
  /** Null when the answer took none. */
  verdict: Verdict | null;
  branch: string;
  /** Through the service. */
  pull?: number | null;
  /** Null in a repository that has none. */
  remote: string | null;
  target: string;
  /** Why it did not land, and what to do; or why there was nothing to land. */
  reason: string | null;
  /** What became of a managed worktree after Done, and why its folder stays if it does. */
  worktree: CleanupAfterLanding | null;
}

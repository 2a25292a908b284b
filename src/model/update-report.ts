import type { Verdict } from "./verdict.js";

/** What `worktree update` answers. */
export interface UpdateReport {
  /** `current` where the branch already holds the target's tip. */
  outcome: "updated" | "current" | "conflict" | "refused";
  branch: string;
  target: string;
  /** The branch's head afterwards. */
  head: string;
  /** On the head before. Findings other than a text conflict do not stop an update, and are still to be mended. */
  verdict: Verdict;
  reason?: string;
}

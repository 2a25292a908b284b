import type { Claim } from "./claim.js";
import type { Manifest, Stage } from "./manifest.js";
import type { Run } from "./run.js";

export interface ListedWorktree {
  /** Null for an unmanaged worktree on a detached HEAD. */
  branch: string | null;
  path: string;
  state: Stage | "missing" | "mismatch" | "damaged" | "unmanaged";
  manifest: Manifest | null;
  claims: Claim[];
  lastRun: Run | null;
}

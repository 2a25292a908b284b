/** Why a locked package cannot be had. None of these passes by itself, as an outage does. */
export type Refusal = "unknown" | "private" | "elsewhere" | "too-large" | "malformed" | "wrong-hash";

/** Who asks for packages, which decides where they may come from. */
export interface PackageAccess {
  /** Folders on an agent's machine whose `node_modules` may hold them. */
  checkouts?: string[];
  /** In the service, the installation that the repository belongs to. */
  installation?: string;
  /** Then only the target's own lock entries are asked for with credentials. */
  isFork?: boolean;
}

/** The diagnostics channel on which a process's fetching is counted. */
export const FETCH_PROGRESS = "integration-guard:packages";

export interface FetchProgress {
  done: number;
  /** So far. A package's declarations can name more. */
  total: number;
}

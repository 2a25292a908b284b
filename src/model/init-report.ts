import type { AgentClient } from "./agent-client.js";

export interface FileReport {
  path: string;
  outcome: "created" | "extended" | "kept" | "skipped";
  /** Why it was skipped. */
  reason?: string;
}

/** A command for git's configuration, which only the user may put there. */
export interface Proposal {
  key: "integration-guard.setup" | "integration-guard.test";
  command: string;
  isSet: boolean;
}

export interface InitReport {
  dryRun: boolean;
  clients: AgentClient[];
  files: FileReport[];
  proposals: Proposal[];
  /** The repository has workflows, and its settings do not speak of `test_merge`. */
  proposesTestMerge: boolean;
}

/** How a set-up or test command ended. */
export interface ShellResult {
  outcome: "passed" | "failed" | "timed-out" | "cancelled";
  /** As a shell reports it. Null if the command was stopped. */
  exitCode: number | null;
  /** The end of all that it printed, with no colours or known secrets. */
  output: string;
}

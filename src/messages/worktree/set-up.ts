import type { Manifest } from "../../model/worktree/manifest.js";
import type { ShellResult } from "../../model/worktree/shell-result.js";
import { worktreeCommand } from "./phrases.js";

export const NO_FREE_PORTS =
  "Every block of ports belongs to a worktree. Remove some with `integration-guard worktree cleanup`.";

export function setUpProblem({ outcome, exitCode, output }: ShellResult, limitMs: number): string {
  const ending =
    outcome === "timed-out" ? `was stopped after ${limitMs / 60_000} minutes` : `exited with ${exitCode ?? "a signal"}`;
  return `The command in git's \`integration-guard.setup\` ${ending}.\n${output}`.trim();
}

/** Undefined when there is nothing to do. */
export function setUpAdvice({ branch, setUp }: Pick<Manifest, "branch" | "setUp">): string | undefined {
  if (setUp === undefined || setUp === "done") return undefined;
  const state = setUp === "failed" ? "failed" : "has not finished";
  return `The worktree is there, but its set-up ${state}. To try again, run ${worktreeCommand("setup", branch)}.`;
}

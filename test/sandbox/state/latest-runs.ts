import type { CheckRun, CheckSuite } from "./model.js";

/** The newest run of each name. A run supersedes another only within one suite. */
export function latestRuns(suite: CheckSuite): CheckRun[] {
  const runs = suite.repository.checkRuns.filter((run) => run.suite === suite);
  return [...new Map(runs.map((run) => [run.name, run])).values()];
}

import type { GitDir } from "../git/git-dir.js";
import { listFiles } from "../git/trees.js";
import type { Check, Checks } from "../model/facts.js";
import { checksOf, type Run } from "./check-results.js";
import type { Api } from "./shapes.js";

const WORKFLOW = /^\.github\/workflows\/[^/]+\.ya?ml$/;

/** Actions reports check runs and older systems report statuses, so both are read. */
export async function readChecks(api: Api, ref: string): Promise<Checks> {
  const { octokit, repo, appId } = api;
  // Suites come first: one that finishes in between then still shows its runs.
  const suites = await octokit.paginate(octokit.checks.listSuitesForRef, { ...repo, ref, per_page: 100 });
  const [runs, statuses] = await Promise.all([readRuns(api, ref), readStatuses(api, ref)]);
  const { reported, unfinishedSuites } = checksOf(
    runs,
    suites.filter((suite) => suite.app?.id !== appId),
  );
  return { reported: [...reported, ...statuses], unfinishedSuites };
}

export async function expectsChecks(api: Api, git: GitDir, tip: string, head: string): Promise<boolean> {
  const files = await Promise.all([tip, head].map((commit) => listFiles(git, commit, [".github/workflows"])));
  if (files.flat().some((file) => WORKFLOW.test(file.path))) return true;
  return (await Promise.all([readRuns(api, tip), readStatuses(api, tip)])).flat().length > 0;
}

async function readRuns({ octokit, repo, appId }: Api, ref: string): Promise<Run[]> {
  const runs = await octokit.paginate(octokit.checks.listForRef, { ...repo, ref, per_page: 100 });
  return runs.filter((run) => run.app?.id !== appId);
}

async function readStatuses({ octokit, repo }: Api, ref: string): Promise<Check[]> {
  const newestFirst = await octokit.paginate(octokit.repos.listCommitStatusesForRef, { ...repo, ref, per_page: 100 });
  const latest = new Map(newestFirst.toReversed().map((status) => [status.context.toLowerCase(), status]));
  return [...latest.values()].map(({ context: name, state }) => {
    if (state === "pending") return { name, state };
    return { name, state: state === "success" ? "passed" : "failed" };
  });
}

import type { GitDir } from "../git/git-dir.js";
import { listFiles } from "../git/trees.js";
import type { Check, Checks } from "../model/facts.js";
import type { Api } from "./shapes.js";

const PASSING = ["success", "neutral", "skipped"];
const WORKFLOW = /^\.github\/workflows\/[^/]+\.ya?ml$/;

/** Actions reports check runs and older systems report statuses, so both are read. */
export async function readChecks(api: Api, commit: string): Promise<Checks> {
  // Suites come first: one that finishes in between then still shows its runs.
  const unfinishedSuites = await readUnfinishedSuites(api, commit);
  return { unfinishedSuites, reported: await readReported(api, commit) };
}

export async function expectsChecks(api: Api, git: GitDir, tip: string, head: string): Promise<boolean> {
  const files = await Promise.all([tip, head].map((commit) => listFiles(git, commit, [".github/workflows"])));
  return files.flat().some((file) => WORKFLOW.test(file.path)) || (await readReported(api, tip)).length > 0;
}

async function readReported(api: Api, commit: string): Promise<Check[]> {
  return (await Promise.all([readRuns(api, commit), readStatuses(api, commit)])).flat();
}

async function readRuns({ octokit, repo, appId }: Api, ref: string): Promise<Check[]> {
  const runs = await octokit.paginate(octokit.checks.listForRef, { ...repo, ref, per_page: 100 });
  // GitHub drops a superseded run only within its own suite.
  const others = runs.filter((run) => run.app?.id !== appId).sort((a, b) => a.id - b.id);
  const latest = new Map(others.map((run) => [`${run.app?.id}/${run.name}`, run]));
  return [...latest.values()].map(({ name, status, conclusion }) => {
    if (status !== "completed") return { name, state: "pending" };
    return { name, state: PASSING.includes(conclusion ?? "") ? "passed" : "failed" };
  });
}

async function readStatuses({ octokit, repo }: Api, ref: string): Promise<Check[]> {
  const newestFirst = await octokit.paginate(octokit.repos.listCommitStatusesForRef, { ...repo, ref, per_page: 100 });
  const latest = new Map(newestFirst.toReversed().map((status) => [status.context.toLowerCase(), status]));
  return [...latest.values()].map(({ context: name, state }) => {
    if (state === "pending") return { name, state };
    return { name, state: state === "success" ? "passed" : "failed" };
  });
}

async function readUnfinishedSuites({ octokit, repo, appId }: Api, ref: string): Promise<string[]> {
  const suites = await octokit.paginate(octokit.checks.listSuitesForRef, { ...repo, ref, per_page: 100 });
  return (
    suites
      .filter(({ app, status }) => app?.id !== appId && status !== "completed")
      // GitHub opens a suite for every App that may write checks, and it stays queued for ever if the App never does.
      .filter(({ app, latest_check_runs_count }) => latest_check_runs_count > 0 || app?.slug === "github-actions")
      .map(({ app }) => app?.name ?? "a check suite")
  );
}

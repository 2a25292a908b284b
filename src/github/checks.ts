import { LRUCache } from "lru-cache";
import { NotPermitted } from "../guard/host.js";
import { CHECK_NAME } from "../model/ci/required.js";
import type { Check, Checks } from "../model/facts.js";
import {
  type CheckSuite,
  checksOf,
  type Run,
  sourceOf,
  stateOfStatus,
  type WorkflowsBySuite,
} from "./check-results.js";
import { isNotPermitted, undefinedIfHidden } from "./http.js";
import type { Api } from "./shapes.js";

/** An App's id never changes. Zero stands for one that GitHub does not show us. */
const appIds = new LRUCache<string, number>({ max: 1000, ttl: 3_600_000 });

/** Actions reports check runs and older systems report statuses, so both are read. */
export async function readChecks(api: Api, ref: string, wanted: "every" | "named"): Promise<Checks> {
  // Suites come first: one that finishes in between then still shows its runs.
  const suites = wanted === "every" ? await readSuites(api, ref) : undefined;
  const [runs, statuses] = await Promise.all([suites?.length === 0 ? [] : readRuns(api, ref), readStatuses(api, ref)]);
  // Only their suites tell whether one run supersedes its namesake.
  const hasNamesakes = new Set(runs.map(({ name }) => name)).size < runs.length;
  const { reported, unfinishedSuites } = checksOf(
    runs,
    suites ?? (hasNamesakes ? await readSuites(api, ref) : []),
    runs.some((run) => sourceOf(run) === "workflow") ? await readWorkflowsBySuite(api, ref) : undefined,
  );
  return { reported: [...reported, ...statuses], unfinishedSuites };
}

export async function showsOwnPass({ octokit, repo, appId }: Api, ref: string): Promise<boolean> {
  const { data } = await octokit.checks.listForRef({ ...repo, ref, check_name: CHECK_NAME, app_id: appId });
  return data.check_runs.toSorted((a, b) => b.id - a.id)[0]?.conclusion === "success";
}

/** Without the Actions permission, every workflow counts as switched on. */
export async function readDisabledWorkflows({ octokit, repo }: Api): Promise<string[]> {
  const workflows = await octokit
    .paginate(octokit.actions.listRepoWorkflows, { ...repo, per_page: 100 })
    .catch(undefinedIfHidden);
  return workflows?.filter(({ state }) => state.startsWith("disabled")).map(({ path }) => path) ?? [];
}

/** A check run does not name its workflow. Without the Actions permission, nothing does. */
async function readWorkflowsBySuite({ octokit, repo }: Api, head_sha: string): Promise<WorkflowsBySuite> {
  const query = { ...repo, head_sha, exclude_pull_requests: true, per_page: 100 };
  const runs = await octokit.paginate(octokit.actions.listWorkflowRunsForRepo, query).catch(undefinedIfHidden);
  return new Map(runs?.map(({ check_suite_id = 0, path }) => [check_suite_id, path.replace(/(?<=\.ya?ml)@.*/, "")]));
}

async function readSuites({ octokit, repo, appId }: Api, ref: string): Promise<CheckSuite[]> {
  const suites = await octokit
    .paginate(octokit.checks.listSuitesForRef, { ...repo, ref, per_page: 100 })
    .catch(lacking("Checks"));
  return suites.filter((suite) => suite.app?.id !== appId);
}

async function readRuns({ octokit, repo, appId }: Api, ref: string): Promise<Run[]> {
  const runs = await octokit
    .paginate(octokit.checks.listForRef, { ...repo, ref, per_page: 100 })
    .catch(lacking("Checks"));
  return runs.filter((run) => run.app?.id !== appId);
}

async function readStatuses(api: Api, ref: string): Promise<Check[]> {
  const { octokit, repo } = api;
  const newestFirst = await octokit
    .paginate(octokit.repos.listCommitStatusesForRef, { ...repo, ref, per_page: 100 })
    .catch(lacking("Commit statuses"));
  const latest = new Map(newestFirst.toReversed().map((status) => [status.context.toLowerCase(), status]));
  const checks: Check[] = [];
  for (const { context: name, state, creator, target_url, created_at } of latest.values()) {
    const app = creator?.type === "Bot" ? await appBehind(api, creator) : undefined;
    const [url, at] = [target_url ?? undefined, Date.parse(created_at)];
    checks.push({ name, state: stateOfStatus(state), source: "status", app, url, at });
  }
  return checks;
}

/** A branch rule can name the App that must report, and a status names only that App's bot. */
async function appBehind({ octokit }: Api, bot: { login: string; avatar_url: string }): Promise<Check["app"]> {
  const key = `${octokit.request.endpoint.DEFAULTS.baseUrl} ${bot.login}`;
  const id =
    appIds.get(key) ??
    (await octokit.apps.getBySlug({ app_slug: bot.login.replace(/\[bot\]$/, "") }).catch(undefinedIfHidden))?.data
      ?.id ??
    // GitHub does not show another owner's private App, but it files the bot's picture under that App's id.
    Number(/\/in\/(\d+)/.exec(bot.avatar_url)?.[1] ?? 0);
  appIds.set(key, id, { noUpdateTTL: true });
  return id || "hidden";
}

function lacking(permission: string): (error: unknown) => never {
  return (error) => {
    throw isNotPermitted(error) ? new NotPermitted(permission) : error;
  };
}

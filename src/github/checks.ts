import { LRUCache } from "lru-cache";
import type { GitDir } from "../git/git-dir.js";
import { listFiles } from "../git/trees.js";
import { NotPermitted } from "../guard/host.js";
import type { Check, Checks } from "../model/facts.js";
import { CHECK_NAME } from "../model/required-checks.js";
import { checksOf, type Run, type Suite, stateOfStatus } from "./check-results.js";
import { hasStatus, isNotPermitted } from "./http.js";
import type { Api } from "./shapes.js";

const WORKFLOW = /^\.github\/workflows\/[^/]+\.ya?ml$/;

/** An App's id never changes. Zero stands for one that GitHub does not show us. */
const appIds = new LRUCache<string, number>({ max: 1000, ttl: 3_600_000 });

/** Actions reports check runs and older systems report statuses, so both are read. */
export async function readChecks(api: Api, ref: string, wanted: "every" | "named"): Promise<Checks> {
  // Suites come first: one that finishes in between then still shows its runs.
  const suites = wanted === "every" ? await readSuites(api, ref) : undefined;
  const [runs, statuses] = await Promise.all([suites?.length === 0 ? [] : readRuns(api, ref), readStatuses(api, ref)]);
  // Only their suites tell whether one run supersedes its namesake.
  const hasNamesakes = new Set(runs.map(({ name }) => name)).size < runs.length;
  const { reported, unfinishedSuites } = checksOf(runs, suites ?? (hasNamesakes ? await readSuites(api, ref) : []));
  return { reported: [...reported, ...statuses], unfinishedSuites };
}

export async function showsOwnPass({ octokit, repo, appId }: Api, ref: string): Promise<boolean> {
  const { data } = await octokit.checks.listForRef({ ...repo, ref, check_name: CHECK_NAME, app_id: appId });
  return data.check_runs.toSorted((a, b) => b.id - a.id)[0]?.conclusion === "success";
}

export async function expectsChecks(api: Api, git: GitDir, tip: string, head: string): Promise<boolean> {
  const files = await Promise.all([tip, head].map((commit) => listFiles(git, commit, [".github/workflows"])));
  if (files.flat().some((file) => WORKFLOW.test(file.path))) return true;
  return (await Promise.all([readRuns(api, tip), readStatuses(api, tip)])).flat().length > 0;
}

async function readSuites({ octokit, repo, appId }: Api, ref: string): Promise<Suite[]> {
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
  for (const { context: name, state, creator, target_url } of latest.values()) {
    const app = creator?.type === "Bot" ? await appBehind(api, creator.login) : undefined;
    checks.push({ name, state: stateOfStatus(state), app, url: target_url ?? undefined });
  }
  return checks;
}

/** A branch rule can name the App that must report, and a status names only that App's bot. */
async function appBehind({ octokit }: Api, login: string): Promise<number | undefined> {
  const key = `${octokit.request.endpoint.DEFAULTS.baseUrl} ${login}`;
  const id =
    appIds.get(key) ??
    (await octokit.apps.getBySlug({ app_slug: login.replace(/\[bot\]$/, "") }).then(
      ({ data }) => data?.id ?? 0,
      (error: unknown) => (hasStatus(error, 404) || isNotPermitted(error) ? 0 : Promise.reject(error)),
    ));
  appIds.set(key, id, { noUpdateTTL: true });
  return id || undefined;
}

function lacking(permission: string): (error: unknown) => never {
  return (error) => {
    throw isNotPermitted(error) ? new NotPermitted(permission) : error;
  };
}

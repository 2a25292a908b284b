import { LRUCache } from "lru-cache";
import { pushExactly } from "../git/push.js";
import type { Remote } from "../git/remote.js";
import type { Host, HostDirectory, RepositoryListing } from "../guard/host.js";
import type { Repository } from "../model/repository.js";
import type { Store } from "../store/store.js";
import type { App } from "./app.js";
import { listLatestPushes, readBranch } from "./branches.js";
import { gitHubForge } from "./forge.js";
import { createLabels } from "./labels.js";
import { OpenPulls } from "./open-pulls.js";
import { readCommands, readPushes, readTimeline } from "./past.js";
import { canWrite } from "./people.js";
import { readPull, readPullState } from "./pulls.js";
import { causeOfRefusal } from "./refusals.js";
import { reportOnPull } from "./report.js";
import { KnownRules } from "./rules.js";
import { apiOf, HOST_NAME, repositoryOf } from "./shapes.js";

const LOGIN_FAILED = /authentication failed|could not read username/i;

/** What this process keeps about one repository between jobs. Losing it costs requests only. */
interface Memory {
  pulls: OpenPulls;
  rules: KnownRules;
  accessVersion?: number;
}

export function gitHubDirectory(app: App, store: Store): HostDirectory {
  const memories = new LRUCache<string, Memory>({
    max: 10_000,
    memoMethod: () => ({ pulls: new OpenPulls(), rules: new KnownRules() }),
  });
  return {
    name: HOST_NAME,
    listRepositories: () => listRepositories(app),
    hostOf: (repository) => gitHubHost(app, store, repository, memories.memo(repository.id)),
  };
}

async function listRepositories(app: App): Promise<RepositoryListing> {
  const asApp = await app.probot.auth();
  const installations = await asApp.paginate(asApp.rest.apps.listInstallations, { per_page: 100 });
  const listing: RepositoryListing = { repositories: [], errors: [] };
  for (const { id } of installations.filter((installation) => !installation.suspended_at)) {
    const { octokit } = app.installation(id);
    try {
      const repositories = await octokit.paginate(octokit.apps.listReposAccessibleToInstallation, { per_page: 100 });
      listing.repositories.push(
        ...repositories.filter(({ archived }) => !archived).map((found) => repositoryOf(found, id)),
      );
    } catch (error) {
      listing.errors.push(error);
    }
  }
  return listing;
}

function gitHubHost(app: App, store: Store, repository: Repository, memory: Memory): Host {
  const { octokit, background, limits, token, forgetToken } = app.installation(Number(repository.access));
  // The event that told of a change may have reached another process.
  if (repository.accessVersion > (memory.accessVersion ?? repository.accessVersion)) {
    memory.rules.forget();
    forgetToken();
  }
  memory.accessVersion = Math.max(repository.accessVersion, memory.accessVersion ?? 0);
  const api = apiOf(app, octokit, repository);
  const inBackground = apiOf(app, background, repository);

  async function remote(): Promise<Remote> {
    return { url: repository.url, authorization: `Basic ${btoa(`x-access-token:${await token()}`)}` };
  }

  return {
    forge: gitHubForge(api, store.db, repository.id, memory.rules),
    remote,
    prepare: () => createLabels(inBackground),
    listOpen: (ask = "all") => memory.pulls.list(api, ask),
    listLatestPushes: () => listLatestPushes(inBackground),
    readFacts(subject) {
      const branch = /^branch\/(.+)$/.exec(subject)?.[1];
      return branch === undefined ? readPull(api, subject) : readBranch(api, branch, repository.defaultBranch);
    },
    readPullState: (pull) => readPullState(api, pull),
    readCommands: (subject) => readCommands(api, subject),
    readTimeline: (subject) => readTimeline(api, subject),
    readPushes: (branch) => readPushes(api, branch),
    canWrite: ({ login }) => canWrite(api, login),
    remoteName: (card) => (card.fork ? "upstream" : "origin"),
    committer: () => app.identity(Number(repository.access)),
    async advance(git, swap) {
      const result = await pushExactly(git, await remote(), swap);
      // The token may have been revoked, or be older than the permission that a retry will need.
      if (result.kind === "refused" || (result.kind === "failed" && LOGIN_FAILED.test(result.reason))) forgetToken();
      return result.kind === "refused" ? { ...result, cause: causeOfRefusal(result.reason) } : result;
    },
    report: (card, readPlace) => reportOnPull(inBackground, store.db, card, readPlace, limits.isBusy),
  };
}

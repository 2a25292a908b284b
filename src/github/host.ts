import { pushExactly } from "../git/push.js";
import type { Remote } from "../git/remote.js";
import type { Host, HostDirectory, RepositoryListing } from "../guard/host.js";
import type { Repository } from "../model/repository.js";
import type { Store } from "../store/store.js";
import { type App, undefinedIfMissing } from "./app.js";
import { listLatestPushes, readBranch } from "./branches.js";
import { expectsChecks, readChecks } from "./checks.js";
import { createLabels } from "./labels.js";
import { readCommands, readPushes, readTimeline } from "./past.js";
import { listOpenPulls, readPull, readPullStanding } from "./pulls.js";
import { reportOnPull } from "./report.js";
import { type Api, HOST_NAME, repositoryOf } from "./shapes.js";

export function gitHubDirectory(app: App, store: Store): HostDirectory {
  return {
    name: HOST_NAME,
    listRepositories: () => listRepositories(app),
    hostOf: (repository) => gitHubHost(app, store, repository),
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

function gitHubHost(app: App, store: Store, repository: Repository): Host {
  const { octokit, token } = app.installation(Number(repository.access));
  const [owner = "", repo = ""] = repository.name.split("/");
  const api: Api = { octokit, repo: { owner, repo }, appId: app.id };

  async function remote(): Promise<Remote> {
    return { url: repository.url, authorization: `Basic ${btoa(`x-access-token:${await token()}`)}` };
  }

  return {
    remote,
    prepare: () => createLabels(api),
    listOpen: () => listOpenPulls(api),
    listLatestPushes: () => listLatestPushes(api),
    readFacts(subject) {
      const branch = /^branch\/(.+)$/.exec(subject)?.[1];
      return branch === undefined ? readPull(api, subject) : readBranch(api, branch, repository.defaultBranch);
    },
    readPullStanding: (pull) => readPullStanding(api, pull),
    readChecks: (commit) => readChecks(api, commit),
    expectsChecks: (git, tip, head) => expectsChecks(api, git, tip, head),
    readCommands: (subject) => readCommands(api, subject),
    readTimeline: (subject) => readTimeline(api, subject),
    readPushes: (branch) => readPushes(api, branch),
    async canWrite({ login: username }) {
      // Never `author_association`: being a member or a collaborator does not mean having write access.
      const response = await octokit.repos
        .getCollaboratorPermissionLevel({ owner, repo, username })
        .catch(undefinedIfMissing);
      return ["admin", "write"].includes(response?.data.permission ?? "none");
    },
    remoteName: (card) => (card.fork ? "upstream" : "origin"),
    async committer() {
      const name = `${await app.slug()}[bot]`;
      return { name, email: `${name}@users.noreply.github.com` };
    },
    advance: async (git, swap) => pushExactly(git, await remote(), swap),
    report: (card) => reportOnPull(api, store.db, card),
  };
}

import { pino } from "pino";
import { type Analyst, startAnalyst } from "../analysis/analyst.js";
import { commitsOn } from "../git/history.js";
import { checkoutFolders, isPartialClone } from "../git/user-repository.js";
import type { RepositoryContext } from "../guard/context.js";
import { SharedRuns } from "../jobs/shared-runs.js";
import { parseEnvironment } from "../model/environment.js";
import type { Repository } from "../model/repository.js";
import { queuedCards } from "../store/cards.js";
import { activeRepositories, introduceRepository } from "../store/repositories.js";
import type { Store } from "../store/store.js";
import { recordedTip } from "../store/targets.js";
import { openWorkspace, type Workspace } from "../worktrees/workspace.js";
import { BorrowedClone } from "./borrowed-clone.js";
import { type Destination, type Directions, destinationOf } from "./destination.js";
import { localHost } from "./host.js";
import type { LocalRepository } from "./local-repository.js";

export interface LocalOptions extends Directions {
  /** By default this process's. */
  env?: NodeJS.ProcessEnv;
  /** For a process that opens one guard after another, and keeps its workers between them. */
  analyst?: Analyst;
}

/** The Guard in someone's own repository, with no server and no jobs: each command does the work that it needs. */
export interface LocalGuard extends LocalRepository {
  /** It never uses the network: its target is the one that was last fetched. */
  context: RepositoryContext;
  /** The same, except that it asks the remote. */
  onlineContext: RepositoryContext;
  close(): Promise<void>;
}

const HOST_NAME = "local";

export async function openLocalGuard(path: string, options: LocalOptions = {}): Promise<LocalGuard> {
  const workspace = await openWorkspace(path, options.env);
  return guardIn(workspace, options).catch(async (error: unknown) => {
    await workspace.store.close();
    throw error;
  });
}

async function guardIn(workspace: Workspace, options: LocalOptions): Promise<LocalGuard> {
  const { analyst = startAnalyst(), ...named } = options;
  const { store, home } = workspace;
  const leaseMs = parseEnvironment({ GUARD_LEASE_SECONDS: home.env.GUARD_LEASE_SECONDS }).GUARD_LEASE_SECONDS * 1000;
  const { remote, target } = await destinationOf(workspace, named);
  const clone = new BorrowedClone(workspace, remote);
  await clone.open();
  const repository = await repositoryFor(store, { remote, target });

  const local: LocalRepository = { workspace, clone, remote, target, repositoryId: repository.id };
  const parts = { store, analyst, leaseMs, repository, log: pino({ enabled: false }), settings: {} };
  const contextBy = (tipOf: (branch: string) => Promise<string | null>): RepositoryContext => ({
    ...parts,
    host: localHost(local),
    checkouts: checkoutFolders(workspace.repository),
    fetches: new SharedRuns(),
    clone: {
      dir: clone.dir,
      expect() {},
      fetchBranch: (_, branch) => tipOf(branch),
      fetchCommits: (_, commits) => clone.missingOf(commits),
    },
  });
  return {
    ...local,
    context: contextBy((branch) => offlineTip(local, branch)),
    onlineContext: contextBy((branch) => onlineTip(local, branch)),
    async close() {
      await analyst.close();
      await store.close();
    },
  };
}

async function repositoryFor(store: Store, { remote, target }: Destination): Promise<Repository> {
  const hostId = `${remote ?? ""}:${target}`;
  // A process's first query is slow, so it must not be one that keeps the other processes from writing.
  const known = (await activeRepositories(store.db, HOST_NAME)).find((repository) => repository.hostId === hostId);
  const name = remote === undefined ? target : `${remote}/${target}`;
  const listed = { host: HOST_NAME, hostId, access: "", name, url: remote ?? ".", defaultBranch: target };
  return known ?? store.transaction((tx) => introduceRepository(tx, listed));
}

/** With all that the waiting cards' merges will read. */
async function onlineTip({ workspace, clone, repositoryId }: LocalRepository, name: string): Promise<string | null> {
  const tip = await clone.fetchTip(name);
  if (!isPartialClone(workspace.repository)) return tip;
  const heads = (await queuedCards(workspace.store.db, repositoryId)).map(({ head }) => head);
  await clone.completeFor(tip, heads);
  return tip;
}

/** A remote-tracking ref that lags behind our own record must not pass for a rewound target. */
async function offlineTip(local: LocalRepository, name: string): Promise<string | null> {
  const { workspace, clone, remote, repositoryId } = local;
  const recorded = await recordedTip(workspace.store.db, { repositoryId, name });
  const seen = await clone.lastSeenTip(name);
  if (remote === undefined || !recorded || seen === recorded) return seen;
  if ((await clone.missingOf([recorded])).length > 0) return seen;
  return seen === null || (await commitsOn(clone.dir, recorded, [seen])).has(seen) ? recorded : seen;
}

import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Logger } from "pino";
import type { Analyst } from "../analysis/analyst.js";
import { Clone } from "../git/clone.js";
import { DamageDetector } from "../git/damage-detector.js";
import type { Entry } from "../git/trees.js";
import type { Jobs } from "../jobs/jobs.js";
import { SharedRuns } from "../jobs/shared-runs.js";
import { WebhookBackpressure } from "../jobs/webhook-backpressure.js";
import { followUps } from "../model/follow-ups.js";
import type { Meter } from "../model/meter.js";
import type { Repository } from "../model/repository.js";
import type { SettingsFile } from "../model/settings-file.js";
import { onChange } from "../store/changes.js";
import { findRepository } from "../store/repositories.js";
import type { Store } from "../store/store.js";
import type { Host, HostDirectory } from "./host.js";

export interface GuardParts {
  store: Store;
  jobs: Jobs;
  analyst: Analyst;
  hosts: HostDirectory;
  log: Logger;
  clonesFolder: string;
  leaseMs: number;
  historyDays: number;
  meter: Meter;
  /** Long work ends early once this is aborted. */
  stopping: AbortSignal;
}

/** What this process keeps about one repository between jobs. Losing it costs time only. */
interface RepositoryCache {
  clone: Clone;
  damageDetector: DamageDetector;
  fetches: SharedRuns<string | null>;
  settings: {
    tip?: string | null;
    entries?: Entry[];
    file?: SettingsFile;
    layers?: { file: SettingsFile; version: number; inForce: SettingsFile };
  };
}

export interface Guard extends GuardParts {
  caches: Map<string, RepositoryCache>;
  backpressure: WebhookBackpressure;
}

/** The Guard at work on one repository. */
export interface RepositoryContext
  extends Pick<GuardParts, "store" | "analyst" | "log" | "leaseMs">,
    Omit<RepositoryCache, "clone" | "damageDetector"> {
  clone: Pick<Clone, "dir" | "expect" | "fetchBranch" | "fetchCommits">;
  /** Only the service has one. */
  meter?: Meter;
  /** On an agent's machine, the folders whose `node_modules` may spare a download. */
  checkouts?: string[];
  repository: Repository;
  host: Host;
}

export function createGuard(parts: GuardParts): Guard {
  onChange(parts.store.db, (change) => {
    for (const { job, delayMs } of followUps(change, Date.now())) parts.jobs.wake(job, delayMs);
  });
  return { ...parts, caches: new Map(), backpressure: new WebhookBackpressure() };
}

/** Undefined for a repository that is no longer guarded. */
export async function contextOf(guard: Guard, repositoryId: string): Promise<RepositoryContext | undefined> {
  const repository = await findRepository(guard.store.db, repositoryId);
  if (!repository?.active) return undefined;
  const cache = cacheOf(guard, repositoryId);
  return {
    ...{ ...guard, ...cache, repository },
    store: guard.store.within(repositoryId),
    analyst: guardedAgainstDamage(guard.analyst, cache),
    host: guard.hosts.hostOf(repository),
    log: guard.log.child({ repository: repository.name }),
  };
}

export function cacheOf({ caches, clonesFolder, analyst }: Guard, repositoryId: string): RepositoryCache {
  const known = caches.get(repositoryId);
  if (known) return known;
  // A remembered verdict names a tree that went with the old clone.
  const clone = new Clone(join(clonesFolder, `${repositoryId}.git`), () => analyst.forget());
  const cache = {
    clone,
    damageDetector: new DamageDetector(clone),
    fetches: new SharedRuns<string | null>(),
    settings: {},
  };
  caches.set(repositoryId, cache);
  return cache;
}

/** A rule that fails on a damaged clone ends up in the verdict, where it would block a card that has done nothing. */
function guardedAgainstDamage(analyst: Analyst, { clone, damageDetector }: RepositoryCache): Analyst {
  return {
    ...analyst,
    async judge(question, options) {
      const { generation } = clone;
      const verdict = await analyst.judge(question, options);
      for (const { reason } of verdict.unchecked.filter(({ path }) => path === "."))
        await damageDetector.discardIfDamaged(reason, { urgent: true });
      if (clone.generation !== generation || !existsSync(clone.dir.path))
        throw new Error("The clone was damaged or removed, and will be fetched again.");
      return verdict;
    },
  };
}

import { join } from "node:path";
import type { Logger } from "pino";
import type { Analyst } from "../analysis/analyst.js";
import { Clone } from "../git/clone.js";
import type { Entry } from "../git/trees.js";
import type { Jobs } from "../jobs/jobs.js";
import { SharedRuns } from "../jobs/shared-runs.js";
import type { Repository } from "../model/repository.js";
import type { SettingsFile } from "../model/settings-file.js";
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
}

/** What this process keeps about one repository between jobs. Losing it costs time only. */
interface Local {
  clone: Pick<Clone, keyof Clone>;
  fetches: SharedRuns<string | null>;
  settings: {
    tip?: string | null;
    entries?: Entry[];
    file?: SettingsFile;
    layers?: { file: SettingsFile; version: number; inForce: SettingsFile };
  };
}

export interface Guard extends GuardParts {
  locals: Map<string, Local>;
}

/** The Guard at work on one repository. */
export interface Site extends Omit<GuardParts, "hosts" | "clonesFolder">, Local {
  repository: Repository;
  host: Host;
}

export function createGuard(parts: GuardParts): Guard {
  return { ...parts, locals: new Map() };
}

/** Undefined for a repository that is no longer guarded. */
export async function siteOf({ locals, ...parts }: Guard, repositoryId: string): Promise<Site | undefined> {
  const repository = await findRepository(parts.store.db, repositoryId);
  if (!repository?.active) return undefined;
  const local = locals.get(repositoryId) ?? {
    // A remembered verdict names a tree that went with the old clone.
    clone: new Clone(join(parts.clonesFolder, `${repositoryId}.git`), () => parts.analyst.forget()),
    fetches: new SharedRuns(),
    settings: {},
  };
  locals.set(repositoryId, local);
  const log = parts.log.child({ repository: repository.name });
  return { ...parts, ...local, repository, host: parts.hosts.hostOf(repository), log };
}

// What passes between the analysis, which uses no network, and the process that fetches for it.
import { join } from "node:path";
import { notFetched } from "../messages/findings/packages.js";
import type { Refusal } from "../model/packages.js";
import type { PackageFiles } from "./contents.js";
import { DiskCache } from "./disk-cache.js";
import { type LockedPackage, labelOf, packageKey } from "./lock.js";

/** Where an analysis finds packages, and which it cannot have. It is plain data, since it goes to a worker. */
export interface PackageSupply {
  cacheFolder: string;
  /** The installation that may use the operator's credentials. What they bring is kept under its name. */
  owner?: string;
  /** What the registry has lately refused, by `cacheKey`. */
  refusals: Record<string, Refusal>;
  /** Why nothing more can be fetched now. */
  outage?: string;
}

export interface PackageRequest {
  locked: LockedPackage;
  owner?: string;
}

/** A refusal is stored too, for when the registry cannot be asked again. */
export type CachedPackage = PackageFiles | Refusal;

export function cacheKey({ locked, owner = "" }: PackageRequest): string {
  return `${owner}:${packageKey(locked)}`;
}

export function packageCache(folder: string, limitBytes?: number): DiskCache<CachedPackage> {
  return new DiskCache(join(folder, "packages"), limitBytes);
}

/** Ends an analysis that cannot go on without these. It is run again once they are fetched. */
export class PackagesWanted extends Error {
  constructor(readonly wanted: PackageRequest[]) {
    super("The declarations of some packages have yet to be fetched.");
  }
}

/** A failure to fetch that may be temporary. */
export class RegistryDown extends Error {
  static of(locked: LockedPackage, reason: string): RegistryDown {
    return new RegistryDown(notFetched(labelOf(locked), reason));
  }
}

/** Its message lists the packages. */
export class WrongHash extends Error {
  constructor(labels: string[]) {
    super(labels.join(", "));
  }
}

import { join, posix } from "node:path";
import type { PackageAccess, Refusal } from "../../../model/packages.js";
import { type LockedPackage, labelOf, packageKey } from "../../../packages/lock.js";
import { fromCache, NodeModules, type PackageContents } from "../../../packages/sources.js";
import {
  cacheKey,
  type PackageRequest,
  type PackageSupply,
  PackagesWanted,
  RegistryDown,
} from "../../../packages/supply.js";
import { folderOf } from "../../symbols/folders.js";
import { remembered } from "../../symbols/maps.js";
import { isPatch } from "../file-kinds.js";
import { type Packages, packagesOf } from "../packages.js";
import type { Snapshot } from "../snapshot.js";
import type { LockLayout, PlacedPackage } from "./lock-layout.js";
import { Locks } from "./locks.js";

const TOUCHES_TYPES = /^(\+\+\+|---) .*(\.[cm]?ts|\.tsx|package\.json)\s*$/m;

/** Where one analysis gets packages from. */
export interface PackageSource extends PackageSupply, Pick<PackageAccess, "checkouts"> {
  /** Set for a fork's pull request. Only packages that this tree locks too are fetched with credentials. */
  forkTarget?: Installation;
}

/** Why the compiler has not seen all of a package that it asked for. */
export type PackageProblem = Refusal | "patched" | "large-json";

/**
 * One tree's packages, as if they were installed. A package is opened when the compiler first looks into it, so only
 * what the checked code reaches is ever fetched.
 */
export class Installation {
  readonly packages: Packages;
  readonly locks: Locks;
  readonly problems = new Map<PlacedPackage, PackageProblem>();
  readonly #contents = new Map<PlacedPackage, PackageContents | null>();
  readonly #wanted = new Map<string, PackageRequest>();
  readonly #installs = new Map<string, NodeModules>();
  readonly #keys = new Map<LockLayout, Set<string>>();
  #patches?: string[];

  /** With no source, no package is read. */
  constructor(
    private readonly snapshot: Snapshot,
    readonly source?: PackageSource,
  ) {
    this.packages = packagesOf(snapshot);
    this.locks = new Locks(snapshot, this.packages);
  }

  /** The packages that an import of this name can lead to from `path`, and the layout that has them. */
  providers(path: string, name: string): { layout: LockLayout; placed: PlacedPackage }[] {
    for (const layout of this.source ? this.locks.above(path) : []) {
      const found = layout.providers(path, name);
      if (found.length > 0) return found.map((placed) => ({ layout, placed }));
    }
    return [];
  }

  /** Of a path through `node_modules`. */
  layoutAt(path: string): LockLayout | undefined {
    const start = `/${path}/`.indexOf("/node_modules/");
    return start < 0 || !this.source ? undefined : this.locks.at(folderOf(path.slice(0, start)))?.layout;
  }

  open(layout: LockLayout, placed: PlacedPackage): PackageContents | undefined {
    return remembered(this.#contents, placed, () => this.#find(layout, placed) ?? null) ?? undefined;
  }

  /** Two analyses may share what they have read only if this is the same. */
  get accessKey(): string {
    const { cacheFolder, owner, forkTarget, checkouts } = this.source ?? {};
    return JSON.stringify([cacheFolder, owner, !forkTarget, checkouts]);
  }

  /** Whether every package that was asked for so far could be read in full. */
  get isComplete(): boolean {
    return !this.isWaiting && this.problems.size === 0;
  }

  get isWaiting(): boolean {
    return this.#wanted.size > 0;
  }

  /** Throws if a package is yet to be fetched, since the compiler's answers are then wrong. */
  requireFetched(): void {
    if (!this.isWaiting) return;
    const outage = this.source?.outage;
    throw outage === undefined ? new PackagesWanted([...this.#wanted.values()]) : new RegistryDown(outage);
  }

  /** Those whose archive is not the one that the lock file names. */
  get wrongHashes(): string[] {
    return [...this.problems].flatMap(([{ locked }, why]) => (why === "wrong-hash" ? labelOf(locked) : []));
  }

  #find(layout: LockLayout, placed: PlacedPackage): PackageContents | undefined {
    if (!this.source) return undefined;
    const { locked } = placed;
    const { owner, forkTarget } = this.source;
    const wanted = { locked, owner: !forkTarget || forkTarget.#isLocked(layout.root, locked) ? owner : undefined };
    const found = this.#installed(layout, placed) ?? fromCache(wanted, this.source);
    if (found === undefined) this.#wanted.set(cacheKey(wanted), wanted);
    else if (typeof found === "string") this.problems.set(placed, found);
    else if (this.#hasOtherTypes(locked)) this.problems.set(placed, "patched");
    return typeof found === "object" ? found : undefined;
  }

  #installed(layout: LockLayout, placed: PlacedPackage): PackageContents | undefined {
    for (const checkout of this.source?.checkouts ?? []) {
      const root = join(checkout, layout.root);
      const install = remembered(this.#installs, root, () => new NodeModules(root));
      const contents = install.find(placed.locked, layout.placesOf(placed));
      if (contents) return contents;
    }
    return undefined;
  }

  #isLocked(root: string, locked: LockedPackage): boolean {
    const layout = this.locks.at(root)?.layout;
    if (!layout) return false;
    const keysOf = () => new Set([...layout.packages].map((placed) => packageKey(placed.locked)));
    return remembered(this.#keys, layout, keysOf).has(packageKey(locked));
  }

  /** Every tool names a patch after its package, and patch-package leaves no word of it in the lock file. */
  #hasOtherTypes({ name, isPatched = false }: LockedPackage): boolean {
    this.#patches ??= [...this.snapshot.files.keys()].filter(isPatch);
    const own = this.#patches.filter((path) => {
      const stem = posix.basename(path, ".patch").replace(/(@|\+|-npm-)\d+\.[^+]*(\+\d{3}\+.*)?$/, "");
      return ["+", "__", "%2F", "-"].some((slash) => `++${stem}`.endsWith(`++${name.replace("/", slash)}`));
    });
    return own.length > 0 ? own.some((path) => TOUCHES_TYPES.test(this.snapshot.text(path) ?? "")) : isPatched;
  }
}

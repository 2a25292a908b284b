import { posix } from "node:path";
import type { Lock, LockedPackage } from "../../../packages/lock.js";
import { packageKey } from "../../../packages/lock.js";
import { rangeKey } from "../../../packages/lock-files/yarn.js";
import { digest } from "../../symbols/facet.js";
import { folderOf, foldersAbove, within } from "../../symbols/folders.js";
import { grouped, remembered } from "../../symbols/maps.js";

const PACKAGE_FOLDER = /(^|\/)node_modules\/(@[^/]+\/)?[^/]+/g;

/** A locked package, where an install would put it. */
export interface PlacedPackage {
  folder: string;
  locked: LockedPackage;
}

/** The `node_modules` folders that one lock file stands for, by paths in the tree. */
export class LockLayout {
  readonly #packages = new Map<string, PlacedPackage>();
  readonly #links = new Map<string, string>();
  readonly #children = new Map<string, Set<string>>();
  readonly #closures = new Map<PlacedPackage, Set<PlacedPackage>>();
  readonly #fingerprints = new Map<PlacedPackage, string>();
  #linksTo?: Map<string | undefined, string[]>;

  /** `manifests` has the dependencies of each package that the lock file is for, by its folder. */
  constructor(
    readonly root: string,
    { packages, links, ranges }: Lock,
    manifests: [string, Record<string, string>][],
  ) {
    for (const [path, locked] of packages)
      this.#packages.set(within(root, path), { folder: within(root, path), locked });
    for (const [path, folder] of links) this.#links.set(within(root, path), posix.join(root, folder));
    // A workspace's own version is hoisted in place of one that only other packages use, and the root's before all.
    for (const [owner, dependencies] of manifests.toSorted(([a], [b]) => b.length - a.length)) {
      for (const [name, range] of Object.entries(dependencies)) {
        const folder = ranges?.get(rangeKey(name, range));
        if (folder === undefined) continue;
        for (const from of [owner, root]) this.#links.set(within(from, `node_modules/${name}`), within(root, folder));
      }
    }
    for (const path of [...this.#packages.keys(), ...this.#links.keys()]) {
      for (let child = path; child !== ""; child = folderOf(child)) {
        const isKnown = this.#children.has(folderOf(child));
        remembered(this.#children, folderOf(child), () => new Set<string>()).add(posix.basename(child));
        if (isKnown) break;
      }
    }
  }

  get packages(): Iterable<PlacedPackage> {
    return this.#packages.values();
  }

  /** A path with its links followed, and the package that it lies in. */
  locate(path: string): { real: string; placed?: PlacedPackage } {
    let [real, end] = ["", 0];
    let placed: PlacedPackage | undefined;
    for (const { 0: step, index } of path.matchAll(PACKAGE_FOLDER)) {
      real += path.slice(end, index + step.length);
      end = index + step.length;
      const linked = this.#links.get(real);
      real = linked ?? real;
      // A package that the lock file does not list may be bundled in the one above.
      placed = this.#packages.get(real) ?? (linked === undefined ? placed : undefined);
    }
    return { real: real + path.slice(end), placed };
  }

  /** Of a folder that holds packages or leads to them. */
  childrenOf(folder: string): Set<string> | undefined {
    return this.#children.get(folder);
  }

  /** The package that code at `path` gets under a name. */
  find(path: string, name: string): PlacedPackage | undefined {
    for (const folder of foldersAbove(path)) {
      const place = within(folder, `node_modules/${name}`);
      const placed = this.#packages.get(this.#links.get(place) ?? place);
      if (placed) return placed;
    }
    return undefined;
  }

  /** Those that an import of this name can lead to: the package, and its types. */
  providers(path: string, name: string): PlacedPackage[] {
    const types = `@types/${name.replace(/^@(.+)\//, "$1__")}`;
    return [name, types].flatMap((one) => this.find(path, one) ?? []);
  }

  /** A package and all that it may import, at any depth. */
  closureOf(start: PlacedPackage): Set<PlacedPackage> {
    return remembered(this.#closures, start, () => {
      const all = new Set([start]);
      for (const { folder, locked } of all) {
        for (const name of locked.dependencies) for (const one of this.providers(`${folder}/`, name)) all.add(one);
      }
      return all;
    });
  }

  /** Changes whenever the package's types may. */
  fingerprintOf(placed: PlacedPackage): string {
    return remembered(this.#fingerprints, placed, () =>
      digest([...new Set([...this.closureOf(placed)].map(({ locked }) => packageKey(locked)))].sort().join()),
    );
  }

  /** Where an install on disk may have a package, from the lock file's folder. */
  placesOf({ folder }: PlacedPackage): string[] {
    this.#linksTo ??= grouped(this.#links.keys(), (link) => this.#links.get(link));
    return [folder, ...(this.#linksTo.get(folder) ?? [])].map((path) => posix.relative(`/${this.root}`, `/${path}`));
  }
}

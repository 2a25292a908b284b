import fs from "node:fs";
import { join, posix, sep } from "node:path";
import { LRUCache } from "lru-cache";
import type { Refusal } from "../model/packages.js";
import { isKept, isListed, type PackageFiles } from "./contents.js";
import { isInRegistry, type LockedPackage } from "./lock.js";
import { PNPM_STORE, storeNameOf } from "./lock-files/pnpm.js";
import { cacheKey, type PackageRequest, type PackageSupply, packageCache } from "./supply.js";

/** One package's files, by their paths in it. */
export interface PackageContents {
  kindOf(path: string): "file" | "folder" | undefined;
  /** Null where only the file's name is kept. */
  read(path: string): Buffer | null;
}

const opened = new LRUCache<string, PackageContents>({ maxSize: 96 * 1024 ** 2 });

/** From the cache, or why the registry has refused it. Undefined if it has yet to be fetched. */
export function fromCache(wanted: PackageRequest, supply: PackageSupply): PackageContents | Refusal | undefined {
  if (!isInRegistry(wanted.locked)) return "elsewhere";
  // What anyone may have serves an installation with credentials too.
  for (const key of new Set([cacheKey(wanted), cacheKey({ locked: wanted.locked })])) {
    const known = opened.get(supply.cacheFolder + key);
    if (known) return known;
    const files = packageCache(supply.cacheFolder).get(key);
    if (typeof files !== "object") continue;
    const contents = contentsOf(files);
    const size = [...files.values()].reduce((sum, bytes) => sum + 200 + (bytes?.length ?? 0), 1);
    opened.set(supply.cacheFolder + key, contents, { size });
    return contents;
  }
  return supply.refusals[cacheKey(wanted)];
}

function contentsOf(files: PackageFiles): PackageContents {
  const folders = new Set([""]);
  for (const path of files.keys()) {
    for (let above = posix.dirname(path); above !== "." && !folders.has(above); above = posix.dirname(above)) {
      folders.add(above);
    }
  }
  return {
    kindOf: (path) => (files.has(path) ? "file" : folders.has(path) ? "folder" : undefined),
    read: (path) => files.get(path) ?? null,
  };
}

/** An install on this machine. No hash verifies its files, so they serve this analysis and never enter the cache. */
export class NodeModules {
  readonly #listings = new Map<string, Map<string, fs.Dirent>>();

  /** `root` is the folder of the lock file in a checkout. */
  constructor(private readonly root: string) {}

  /** `places` are where the lock file's layout has the package, or a link to it. */
  find(locked: LockedPackage, places: string[]): PackageContents | undefined {
    const stored = [...this.#listing(join(this.root, PNPM_STORE)).keys()]
      .filter((name) => name.startsWith(storeNameOf(locked)))
      .map((name) => `${PNPM_STORE}/${name}/node_modules/${locked.name}`);
    const folder = [...places, `node_modules/${locked.name}`, ...stored]
      .map((place) => this.#folderHolding(locked, place))
      .find(Boolean);
    return folder === undefined ? undefined : this.#contentsOf(folder);
  }

  #folderHolding(locked: LockedPackage, place: string): string | undefined {
    if (place.split("/").includes("..") || !fs.existsSync(join(this.root, place))) return undefined;
    try {
      const folder = fs.realpathSync(join(this.root, place));
      const { name, version } = JSON.parse(fs.readFileSync(join(folder, "package.json"), "utf8"));
      // A link to someone's working copy has the version, and not the files.
      const isInstalled = folder.split(sep).includes("node_modules");
      return isInstalled && name === locked.name && version === locked.version ? folder : undefined;
    } catch {
      return undefined;
    }
  }

  #contentsOf(folder: string): PackageContents {
    const kindOf = (path: string): ReturnType<PackageContents["kindOf"]> => {
      if (path === "") return "folder";
      const above = path.slice(0, Math.max(0, path.lastIndexOf("/")));
      const entry = kindOf(above) === "folder" && this.#listing(join(folder, above)).get(posix.basename(path));
      if (!entry) return undefined;
      return entry.isDirectory() ? "folder" : entry.isFile() && isListed(path) ? "file" : undefined;
    };
    return {
      kindOf,
      read(path) {
        const file = join(folder, path);
        return kindOf(path) === "file" && isKept(path, fs.statSync(file).size) ? fs.readFileSync(file) : null;
      },
    };
  }

  #listing(folder: string): Map<string, fs.Dirent> {
    const known = this.#listings.get(folder);
    if (known) return known;
    const entries = fs.existsSync(folder) ? fs.readdirSync(folder, { withFileTypes: true }) : [];
    const listing = new Map(entries.map((entry) => [entry.name, entry]));
    this.#listings.set(folder, listing);
    return listing;
  }
}

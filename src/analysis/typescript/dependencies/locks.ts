import { posix } from "node:path";
import { LRUCache } from "lru-cache";
import { readLock } from "../../../packages/lock-files/all.js";
import { LOCK_FILES, type LockFileName } from "../../../packages/lock-files/names.js";
import { digest } from "../../symbols/facet.js";
import { folderOf, foldersAbove, within } from "../../symbols/folders.js";
import { keptOnDisk } from "../../symbols/kept-on-disk.js";
import { remembered } from "../../symbols/maps.js";
import type { Packages } from "../packages.js";
import type { Snapshot } from "../snapshot.js";
import { LockLayout } from "./lock-layout.js";

const layouts = new LRUCache<string, { layout?: LockLayout }>({ max: 12 });

export interface LockFile {
  path: string;
  /** Missing where the file cannot be read. */
  layout?: LockLayout;
  /** The folders of the manifests that it is for. */
  members: string[];
}

/** A tree's lock files. Each is read when code under it first needs a package. */
export class Locks {
  readonly #byFolder = new Map<string, LockFile | null>();

  constructor(
    private readonly snapshot: Snapshot,
    private readonly packages: Packages,
  ) {}

  /** The nearest at or above a folder. */
  at(folder: string): LockFile | undefined {
    const find = () => this.#read(folder) ?? (folder === "" ? undefined : this.at(folderOf(folder))) ?? null;
    return remembered(this.#byFolder, folder, find) ?? undefined;
  }

  /** Nearest first, as an import looks for packages. */
  above(path: string): LockLayout[] {
    return [...new Set(foldersAbove(path).flatMap((folder) => this.at(folder)?.layout ?? []))];
  }

  #read(root: string): LockFile | undefined {
    const { snapshot, packages } = this;
    const names = (Object.keys(LOCK_FILES) as LockFileName[]).filter((name) => snapshot.files.has(within(root, name)));
    const name = names.find((one) => packages.managers.get(root)?.startsWith(LOCK_FILES[one])) ?? names[0];
    if (name === undefined) return undefined;
    const path = within(root, name);
    const workspaces = [...packages.links].filter(([link]) => link.startsWith(posix.join(root, "node_modules/")));
    const members = [root, ...workspaces.map(([, folder]) => folder)];
    const manifests = new Map(members.map((folder) => [folder, packages.dependencies.get(folder) ?? {}]));
    const key = digest(JSON.stringify([path, snapshot.files.get(path), name === "yarn.lock" && [...manifests]]));
    const { layout } = remembered<string, Pick<LockFile, "layout">>(layouts, key, () => {
      const text = snapshot.text(path);
      if (text === undefined) return {};
      const lock = keptOnDisk(`${name} ${snapshot.files.get(path)}`, () => readLock(name, text));
      return { layout: lock && new LockLayout(root, lock, [...manifests]) };
    });
    return { path, layout, members };
  }
}

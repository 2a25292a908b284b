import { posix } from "node:path";
import { folderOf } from "../symbols/folders.js";
import { grouped, remembered } from "../symbols/maps.js";
import type { Item, Source } from "./items.js";
import { type Location, locationsIn } from "./meaning.js";

/** Undefined for a file that is too large, or is yet to be loaded. */
export interface Contents {
  text(path: string, oid: string): string | undefined;
  source(path: string, oid: string): Source | undefined;
}

const byName = new WeakMap<Item[], Map<string, Item[]>>();

/** Those of a file's or a type's items that bear a name. */
export function named(items: Item[], name: string): Item[] {
  return remembered(byName, items, () => grouped(items, (item) => item.name)).get(name) ?? [];
}

/** The files of one tree. Each is parsed only when it is asked for. */
export class SourceTree {
  #byFolder?: Map<string, string[]>;
  #byFileName?: Map<string, string[]>;
  #folders?: Set<string>;

  constructor(
    /** Each path's blob. */
    readonly files: Map<string, string>,
    private readonly contents: Contents,
  ) {}

  has(path: string): boolean {
    return this.files.has(path);
  }

  hasFolder(folder: string): boolean {
    if (!this.#folders) {
      this.#folders = new Set(this.#filesByFolder().keys());
      for (const each of this.#folders) this.#folders.add(folderOf(each));
    }
    return this.#folders.has(folder);
  }

  filesIn(folder: string): string[] {
    return this.#filesByFolder().get(folder) ?? [];
  }

  filesNamed(name: string): string[] {
    this.#byFileName ??= grouped(this.files.keys(), (path) => posix.basename(path));
    return this.#byFileName.get(name) ?? [];
  }

  text(path: string): string | undefined {
    const oid = this.files.get(path);
    return oid === undefined ? undefined : this.contents.text(path, oid);
  }

  /** Undefined too where it does not parse. */
  source(path: string): Source | undefined {
    const oid = this.files.get(path);
    const source = oid === undefined ? undefined : this.contents.source(path, oid);
    return source?.hasSyntaxErrors ? undefined : source;
  }

  /** The items at the top of a file that bear a name. */
  definitions(path: string, name: string): Location[] {
    return locationsIn(path, named(this.source(path)?.top ?? [], name));
  }

  /** Spares parsing the files that cannot define a name. One that cannot be read may. */
  mentioning(paths: string[], word: string, pattern?: RegExp): string[] {
    return paths.filter((path) => {
      const text = this.text(path);
      return text === undefined || (text.includes(word) && (pattern?.test(text) ?? true));
    });
  }

  #filesByFolder(): Map<string, string[]> {
    this.#byFolder ??= grouped(this.files.keys(), folderOf);
    return this.#byFolder;
  }
}

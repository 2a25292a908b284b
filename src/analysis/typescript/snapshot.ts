import { posix } from "node:path";
import type { Blobs } from "../symbols/blobs.js";
import { folderOf } from "../symbols/folders.js";
import type { FolderEntries } from "./compiler.js";

/** The compiler wants absolute names, so a tree is its root folder. */
export function fileNameOf(path: string): string {
  return `/${path}`;
}

export function pathOf(fileName: string): string {
  return fileName.slice(1);
}

/** The files of one tree that can matter to the compiler. */
export class Snapshot {
  #folders?: Map<string, FolderEntries>;
  /** The files whose text was asked for. */
  readonly asked = new Set<string>();

  constructor(
    /** Each path's blob. */
    readonly files: Map<string, string>,
    readonly blobs: Blobs,
  ) {}

  get folders(): Map<string, FolderEntries> {
    this.#folders ??= foldersOf(this.files.keys());
    return this.#folders;
  }

  load(paths: string[]): Promise<void> {
    return this.blobs.load(paths.flatMap((path) => this.files.get(path) ?? []));
  }

  text(path: string): string | undefined {
    const oid = this.files.get(path);
    if (oid === undefined) return undefined;
    this.asked.add(path);
    return this.blobs.text(oid);
  }

  isOversized(path: string): boolean {
    return this.blobs.isOversized(this.files.get(path) ?? "");
  }

  /** Repeats `read` until every file that it asks for is loaded: one file names the next, as with `extends`. */
  async withFiles<Result>(read: () => Result): Promise<Result> {
    for (;;) {
      const result = read();
      const missing = [...this.asked].filter((path) => !this.blobs.isLoaded(this.files.get(path) ?? ""));
      if (missing.length === 0) return result;
      await this.load(missing);
    }
  }
}

function foldersOf(paths: Iterable<string>): Map<string, FolderEntries> {
  const folders = new Map<string, FolderEntries>([["", { files: [], directories: [] }]]);
  function entriesOf(folder: string): FolderEntries {
    const known = folders.get(folder);
    if (known) return known;
    const entries: FolderEntries = { files: [], directories: [] };
    folders.set(folder, entries);
    entriesOf(folderOf(folder)).directories.push(posix.basename(folder));
    return entries;
  }
  for (const path of paths) entriesOf(folderOf(path)).files.push(posix.basename(path));
  return folders;
}

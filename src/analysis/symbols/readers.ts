// Every language's reader behind one, each loaded only when a file needs it.
import { posix } from "node:path";
import type { GitDir } from "../../git/git-dir.js";
import { listingOf, loadLanguage } from "../languages/all.js";
import { isInstalled, isTypeScript } from "../typescript/file-kinds.js";
import { type BlobAt, Blobs } from "./blobs.js";
import type { Outline, Reader } from "./outline.js";

const ready = new Map<string, (path: string, text: string) => Outline>();

const nameFor = (path: string) => listingOf(path)?.name ?? "TypeScript";

const anyLanguage: Reader = {
  kindOf: (path) => listingOf(path)?.name ?? posix.extname(path),
  isStorable: isTypeScript,
  read(path, text) {
    const read = ready.get(nameFor(path));
    if (!read) throw new Error(`The reader for ${nameFor(path)} is not loaded.`);
    return read(path, text);
  },
};

/** Whether the symbol index can see into this file. */
export function hasOutline(path: string): boolean {
  return listingOf(path) !== undefined || (isTypeScript(path) && !isInstalled(path));
}

export function definitionBlobs(git: GitDir): Blobs {
  return new Blobs(git, anyLanguage);
}

/** Makes these files' outlines readable. */
export async function loadDefinitions(blobs: Blobs, files: BlobAt[]): Promise<void> {
  const samples = new Map(files.map(({ path }) => [nameFor(path), path]));
  await Promise.all([blobs.load(files.map(({ oid }) => oid)), ...[...samples.values()].map(loadReader)]);
}

async function loadReader(path: string): Promise<void> {
  const listing = listingOf(path);
  if (listing) {
    const { read } = await loadLanguage(listing);
    ready.set(listing.name, (_, text) => read(text));
  } else ready.set("TypeScript", (await import("../typescript/reader.js")).scriptReader.read);
}

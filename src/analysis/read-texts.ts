import { blobSizes, readBlobs } from "../git/objects.js";
import { type Entry, isRegularFile } from "../git/trees.js";
import { fileTooLarge, tooMuchToRead } from "../messages/findings/analysis.js";
import type { Unchecked } from "../model/verdict.js";
import type { Merge } from "./merge.js";
import { SizeLimitError } from "./rule.js";

const MB = 1024 ** 2;
const FILE_LIMIT_MB = 5;
// Buffers lie outside the heap that a worker's memory limit covers.
const TOTAL_LIMIT_MB = 256;

export interface Texts {
  /** Undefined for a link, a gitlink, or a file over the limit. */
  textOf(entry: Entry): string | undefined;
  /** The files over the limit. */
  unchecked: Unchecked[];
}

export async function readTexts({ git }: Merge, entries: Entry[]): Promise<Texts> {
  const files = entries.filter(isRegularFile);
  const sizes = await blobSizes(git, [...new Set(files.map(({ oid }) => oid))]);
  const readable = new Map([...sizes].filter(([, size]) => size <= FILE_LIMIT_MB * MB));
  const total = [...readable.values()].reduce((sum, size) => sum + size, 0);
  if (total > TOTAL_LIMIT_MB * MB) throw new SizeLimitError(tooMuchToRead(TOTAL_LIMIT_MB));

  const blobs = await readBlobs(git, [...readable.keys()]);
  const tooLarge = new Set(files.filter(({ oid }) => !readable.has(oid)).map(({ path }) => path));
  return {
    textOf: ({ oid }) => (blobs.has(oid) ? new TextDecoder().decode(blobs.get(oid)) : undefined),
    unchecked: [...tooLarge].map((path) => ({ path, reason: fileTooLarge(FILE_LIMIT_MB) })),
  };
}

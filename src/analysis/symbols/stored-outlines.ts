import { join } from "node:path";
import { cacheFolder, DiskCache } from "../../packages/disk-cache.js";
import { buildId } from "./build-id.js";
import type { Outline } from "./outline.js";

const LIMIT_BYTES = 512 * 1024 ** 2;

/** Each command is a new process, and nearly every blob that it meets was outlined by an earlier one. */
export function storedOutline(blob: string, read: () => Outline): Outline {
  // As JSON, whose parser keeps one copy of each short string.
  const cache = new DiskCache<string>(join(cacheFolder(), "outlines"), LIMIT_BYTES);
  const key = `${buildId()} ${blob}`;
  const stored = cache.get(key);
  if (stored !== undefined) return JSON.parse(stored);
  const outline = read();
  cache.offer(key, JSON.stringify(outline));
  return outline;
}

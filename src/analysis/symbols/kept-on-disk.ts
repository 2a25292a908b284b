import { readFileSync } from "node:fs";
import { join } from "node:path";
import { cacheFolder, DiskCache } from "../../packages/disk-cache.js";

const LIMIT_BYTES = 512 * 1024 ** 2;

/** Each command is a new process, and nearly every blob that it meets was parsed by an earlier one. */
export function keptOnDisk<Value>(blob: string, parse: () => Value): Value {
  const cache = new DiskCache<Value>(join(cacheFolder(), "outlines"), LIMIT_BYTES);
  const key = `${buildId()} ${blob}`;
  const stored = cache.get(key);
  if (stored !== undefined) return stored;
  const value = parse();
  cache.offer(key, value);
  return value;
}

let id: string | undefined;

/** A hash of the Guard's own source. What one version has computed and stored, another must not trust. */
export function buildId(): string {
  // This path reaches the build's stamp from src/ and from dist/ alike.
  id ??= readFileSync(new URL("../../../dist/.stamp", import.meta.url), "utf8");
  return id;
}

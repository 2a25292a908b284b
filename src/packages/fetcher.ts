import { channel } from "node:diagnostics_channel";
import { resolve } from "node:path";
import { LRUCache } from "lru-cache";
import PQueue from "p-queue";
import { parseEnvironment } from "../model/environment.js";
import { FETCH_PROGRESS, type PackageAccess, type Refusal } from "../model/packages.js";
import { errorText } from "../model/redact.js";
import type { ArchiveLimits } from "./archive.js";
import { cacheFolder, type DiskCache } from "./disk-cache.js";
import type { Registries } from "./registry.js";
import {
  type CachedPackage,
  cacheKey,
  type PackageRequest,
  type PackageSupply,
  packageCache,
  RegistryDown,
} from "./supply.js";

const AT_ONCE = 8;
const REFUSAL_MS = 10 * 60_000;
const GB = 1024 ** 3;

export interface FetcherOptions {
  /** Holds npm's configuration and the cache's. By default this process's. */
  env?: NodeJS.ProcessEnv;
  cacheFolder?: string;
  /** The installations that may use the credentials in npm's configuration. Without a list, they are the user's own. */
  trusted?: string[];
  limits?: ArchiveLimits;
}

/** Brings packages from the configured registry into the cache, each once however many ask. */
export class Fetcher {
  readonly cacheFolder: string;
  readonly #cache: DiskCache<CachedPackage>;
  readonly #queue = new PQueue({ concurrency: AT_ONCE });
  readonly #running = new Map<string, Promise<void>>();
  readonly #refusals = new LRUCache<string, Refusal>({ max: 5000, ttl: REFUSAL_MS });
  readonly #closing = new AbortController();
  readonly #progress = { done: 0, total: 0 };
  #registries?: Promise<Registries>;

  constructor(private readonly options: FetcherOptions = {}) {
    this.cacheFolder = resolve(options.cacheFolder ?? cacheFolder(options.env));
    const cacheGb = parseEnvironment({ GUARD_CACHE_GB: (options.env ?? process.env).GUARD_CACHE_GB }).GUARD_CACHE_GB;
    this.#cache = packageCache(this.cacheFolder, cacheGb * GB);
  }

  supplyFor({ installation = "" }: PackageAccess = {}): PackageSupply {
    const owner = this.options.trusted?.includes(installation) ? installation : undefined;
    return { cacheFolder: this.cacheFolder, owner, refusals: Object.fromEntries(this.#refusals.entries()) };
  }

  /** Afterwards each is in the cache or among the refusals. Throws `RegistryDown` otherwise. */
  async fetch(wanted: PackageRequest[]): Promise<void> {
    const left = wanted.values();
    let failure: unknown;
    this.#count(0, wanted.length);
    // A few at a time, so that one long list neither holds up the others nor waits out an outage package by package.
    const lanes = Array.from({ length: AT_ONCE }, async () => {
      for (const one of left) {
        if (failure === undefined) await this.#once(one).catch((error) => (failure ??= error));
        this.#count(1, 0);
      }
    });
    await Promise.all(lanes);
    // Whatever went wrong, as with a broken `.npmrc`, it may be mended by the next try.
    if (failure !== undefined) throw new RegistryDown(errorText(failure));
  }

  /** After a new token or a new publication, a retry must ask again. */
  forgetRefusals(): void {
    this.#refusals.clear();
  }

  close(): void {
    this.#closing.abort();
  }

  #count(done: number, more: number): void {
    this.#progress.done += done;
    this.#progress.total += more;
    channel(FETCH_PROGRESS).publish({ ...this.#progress });
  }

  #once(wanted: PackageRequest): Promise<void> {
    const key = cacheKey(wanted);
    const run =
      this.#running.get(key) ?? this.#queue.add(() => this.#store(wanted)).finally(() => this.#running.delete(key));
    this.#running.set(key, run);
    return run;
  }

  async #store(wanted: PackageRequest): Promise<void> {
    const key = cacheKey(wanted);
    const earlier = this.#cache.get(key);
    // Asking again would bring the same archive.
    const isSettled = typeof earlier === "object" || earlier === "too-large" || earlier === "malformed";
    const stored = isSettled
      ? earlier
      : await this.#download(wanted).catch((error: unknown) => earlier ?? Promise.reject(error));
    if (typeof stored === "string") this.#refusals.set(key, stored);
    try {
      if (stored !== earlier) this.#cache.set(key, stored);
    } catch (error) {
      const reason = `${errorText(error)}. Set GUARD_CACHE_DIR to a folder that can be written`;
      throw RegistryDown.of(wanted.locked, reason);
    }
  }

  async #download({ locked, owner }: PackageRequest): Promise<CachedPackage> {
    // Most runs find all that they need in the cache, and load none of this.
    const [registry, { ARCHIVE_LIMITS, unpack }] = await Promise.all([import("./registry.js"), import("./archive.js")]);
    const { env = process.env, limits = ARCHIVE_LIMITS, trusted } = this.options;
    this.#registries ??= registry.configuredRegistries(env);
    const { anonymous, credentialed } = await this.#registries;
    const options = trusted === undefined || owner !== undefined ? credentialed : anonymous;
    const archive = await registry.download(locked, options, limits, this.#closing.signal);
    if (typeof archive !== "string") return unpack(archive, limits);
    // The registry was only asked in case it has the same archive.
    return locked.isElsewhere ? "elsewhere" : archive;
  }
}

import { Octokit } from "@octokit/rest";
import { LRUCache } from "lru-cache";
import PQueue from "p-queue";
import type { Logger } from "pino";
import { Probot, ProbotOctokit } from "probot";
import { RateLimit } from "./rate-limit.js";

export const API_VERSION = "2022-11-28";
const REQUEST_DEADLINE_MS = 30_000;
/** A token lasts an hour, and has to outlive the longest transfer that starts with it. */
const TOKEN_REUSE_MS = 40 * 60_000;

export interface AppOptions {
  appId: number;
  privateKey: string;
  webhookSecret: string;
  apiUrl: string;
  writeIntervalMs: number;
  log: Logger;
}

export interface Installation {
  octokit: Octokit;
  token(): Promise<string>;
}

/** The GitHub App: Probot for its identity and its webhooks, and one client for each installation. */
export class App {
  readonly id: number;
  readonly probot: Probot;
  readonly #options: AppOptions;
  readonly #installations = new Map<number, Installation>();
  readonly #tokens = new LRUCache<number, string>({
    max: 10_000,
    ttl: TOKEN_REUSE_MS,
    // The wall clock, which runs on while a laptop sleeps.
    perf: Date,
    // Probot's own `auth({ type: "installation" })` ignores `baseUrl`, and would send the App's signed token to github.com.
    fetchMethod: async (installation_id) => {
      const asApp = await this.probot.auth();
      return (await asApp.rest.apps.createInstallationAccessToken({ installation_id })).data.token;
    },
  });
  #slug: string | undefined;

  constructor(options: AppOptions) {
    const { appId, privateKey, webhookSecret: secret, apiUrl: baseUrl, log } = options;
    this.id = appId;
    this.#options = options;
    this.probot = new Probot({
      ...{ appId, privateKey, secret, baseUrl, log },
      request: { fetch: fetchWithDeadline },
      // A job that fails is retried whole. A retry inside it could repeat a write, or sleep while it holds the lease.
      Octokit: ProbotOctokit.defaults((given: object) => ({
        ...given,
        retry: { enabled: false },
        throttle: { enabled: false },
      })),
    });
  }

  async slug(): Promise<string> {
    this.#slug ??= (await (await this.probot.auth()).rest.apps.getAuthenticated()).data?.slug;
    return this.#slug ?? "integration-guard";
  }

  installation(id: number): Installation {
    const installation = this.#installations.get(id) ?? this.#connect(id);
    this.#installations.set(id, installation);
    return installation;
  }

  #connect(installationId: number): Installation {
    const { apiUrl: baseUrl, writeIntervalMs: interval, log } = this.#options;
    const token = (forceRefresh = false): Promise<string> => this.#tokens.forceFetch(installationId, { forceRefresh });
    // GitHub asks for a pause between writes. Reads, which are all that a landing needs, never wait.
    const writes = new PQueue({ interval, intervalCap: 1 });
    // Writes have limits of their own, which must not stop a landing.
    const limits = { read: new RateLimit(), write: new RateLimit() };
    // Octokit logs each 404 as an error. Those that are faults reach the log through the job that they fail.
    const debug = (message: string): void => log.debug(message);
    const octokit = new Octokit({
      baseUrl,
      userAgent: "integration-guard",
      request: { fetch: fetchWithDeadline },
      log: { debug: () => {}, info: debug, warn: debug, error: debug },
    });
    octokit.hook.wrap("request", async (request, options) => {
      const send = async (refresh: boolean) => {
        Object.assign(options.headers, {
          authorization: `token ${await token(refresh)}`,
          "x-github-api-version": API_VERSION,
        });
        return limits[options.method === "GET" ? "read" : "write"].obey(async () => request(options));
      };
      if (options.method !== "GET") await writes.add(() => {});
      return send(false).catch((error: unknown) => (hasStatus(error, 401) ? send(true) : Promise.reject(error)));
    });
    return { octokit, token };
  }
}

export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof Error && "status" in error && error.status === status;
}

/** For a `catch` on a call whose subject may be gone. */
export function undefinedIfMissing(error: unknown): undefined {
  if (hasStatus(error, 404)) return undefined;
  throw error;
}

export function fetchWithDeadline(url: string, init: RequestInit): Promise<Response> {
  return fetch(url, { ...init, signal: AbortSignal.timeout(REQUEST_DEADLINE_MS) });
}

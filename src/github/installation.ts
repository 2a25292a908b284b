// Every request of one installation passes through here.
import { Octokit } from "@octokit/rest";
import PQueue from "p-queue";
import type { Logger } from "pino";
import type { Meter } from "../model/meter.js";
import { API_VERSION, fetchWithDeadline, hasStatus, isNotPermitted, statusOf } from "./http.js";
import type { KnownReplies } from "./known-replies.js";
import { type Call, RateLimits } from "./rate-limits.js";

/** A read is safe to repeat, and a job makes many. A write is repeated only by its job, which first looks what became of it. */
const READ_TRIES = 3;
const USUAL_INTERVAL_MS = 1000;

export interface Installation {
  /** For all that a landing depends on. */
  octokit: Octokit;
  /** For reports. It gives way when the budget runs short. */
  background: Octokit;
  limits: RateLimits;
  token(): Promise<string>;
  forgetToken(): void;
}

interface Connection {
  installationId: number;
  apiUrl: string;
  writeIntervalMs: number;
  log: Logger;
  meter?: Meter;
  replies: KnownReplies;
  token(refresh?: boolean): Promise<string>;
  forgetToken(): void;
}

export function connect(connection: Connection): Installation {
  const { installationId, apiUrl: baseUrl, writeIntervalMs: interval, log, replies, token, forgetToken } = connection;
  // Several workers each wait that many times longer between writes.
  const limits = new RateLimits(Math.min(1, USUAL_INTERVAL_MS / interval), (resource, left) =>
    connection.meter?.budgetSeen(installationId, resource, left),
  );
  // GitHub asks for a pause between writes. A landing's few go at once: its merge must follow its look at the tip.
  const writes = new PQueue({ interval, intervalCap: 1 });
  // Octokit logs each 404 as an error. Those that are faults reach the log through the job that they fail.
  const debug = (message: string): void => log.debug(message);

  function client(isBackground: boolean): Octokit {
    const octokit = new Octokit({
      baseUrl,
      userAgent: "integration-guard",
      request: { fetch: replies.fetchFor(installationId, fetchWithDeadline) },
      log: { debug: () => {}, info: debug, warn: debug, error: debug },
    });
    octokit.hook.wrap("request", async (request, options) => {
      const restKind = options.method === "GET" ? "read" : "write";
      // The Guard sends no mutation.
      const kind: Call["kind"] = options.url.endsWith("/graphql") ? "query" : restKind;
      if (kind === "write" && isBackground) await writes.add(() => {});
      for (let tries = 1, isTokenNew = false, isTokenStale = false; ; tries++) {
        const authorization = `token ${await token(isTokenStale)}`;
        Object.assign(options.headers, { authorization, "x-github-api-version": API_VERSION });
        try {
          return await limits.obey({ kind, isBackground }, async () => request(options));
        } catch (error) {
          if (isNotPermitted(error) && kind === "write") forgetToken();
          isTokenStale = hasStatus(error, 401) && !isTokenNew;
          isTokenNew ||= isTokenStale;
          if (!isTokenStale && !(kind !== "write" && isPassing(error) && tries < READ_TRIES)) throw error;
        }
      }
    });
    return octokit;
  }
  return { octokit: client(false), background: client(true), limits, token, forgetToken };
}

/** A request that timed out has no response, and another wait of that length would hold up the lease. */
function isPassing(error: unknown): boolean {
  return statusOf(error) >= 500 && (error as { response?: unknown }).response !== undefined;
}

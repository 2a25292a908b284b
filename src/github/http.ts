import { Octokit } from "@octokit/rest";

export const API_VERSION = "2022-11-28";
const REQUEST_DEADLINE_MS = 30_000;
const SILENT = { debug() {}, info() {}, warn() {}, error() {} };

export function statusOf(error: unknown): number {
  return error instanceof Error && "status" in error ? Number(error.status) : 0;
}

export function hasStatus(error: unknown, status: number): boolean {
  return statusOf(error) === status;
}

/** A rate limit and a suspension answer 403 too. */
export function isNotPermitted(error: unknown): boolean {
  return hasStatus(error, 403) && /not accessible by integration/i.test(String(error));
}

/** For a `catch` on a call whose subject may be gone. */
export function undefinedIfMissing(error: unknown): undefined {
  if (hasStatus(error, 404)) return undefined;
  throw error;
}

/** Likewise where the App may lack the permission to see it. */
export function undefinedIfHidden(error: unknown): undefined {
  return isNotPermitted(error) ? undefined : undefinedIfMissing(error);
}

export function fetchWithDeadline(url: string, init: RequestInit): Promise<Response> {
  return fetch(url, { ...init, signal: AbortSignal.timeout(REQUEST_DEADLINE_MS) });
}

/** For calls that are not the App's own: with someone's token, or with none. */
export function clientFor(baseUrl: string, auth?: string): Octokit {
  const octokit = new Octokit({
    auth,
    baseUrl,
    userAgent: "integration-guard",
    log: SILENT,
    request: { fetch: fetchWithDeadline },
  });
  octokit.hook.before("request", ({ headers }) => void Object.assign(headers, { "x-github-api-version": API_VERSION }));
  return octokit;
}

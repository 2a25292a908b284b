export const API_VERSION = "2022-11-28";
const REQUEST_DEADLINE_MS = 30_000;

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

import type { GitOptions } from "./git-dir.js";

export const TRANSFER_DEADLINE_MS = 15 * 60_000;

export interface Remote {
  /** With no credentials in it: it stands in the process's arguments. */
  url: string;
  /** The value of an Authorization header. */
  authorization?: string;
}

/** A first fetch may be long, so the deadline is too; a transfer that stalls is cut off much sooner. */
export function transferOptions({ url, authorization }: Remote, config: Record<string, string> = {}): GitOptions {
  const credentials = authorization && { [`http.${url}.extraHeader`]: `Authorization: ${authorization}` };
  return {
    deadlineMs: TRANSFER_DEADLINE_MS,
    config: { "http.lowSpeedLimit": "1", "http.lowSpeedTime": "60", ...credentials, ...config },
  };
}

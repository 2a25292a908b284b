// Tells a failure at GitHub, which time may mend, from a fault of our own.
import { GitError } from "../git/run.js";
import { RateLimited } from "../guard/host.js";
import { oneLine, shortened } from "../messages/text.js";
import { errorText } from "../model/redact.js";
import { statusOf } from "./http.js";

export interface GitHubFailure {
  cause: string;
  /** It was a change to a repository, which GitHub may have made before it failed. */
  isWrite: boolean;
}

export function gitHubFailureIn(error: unknown): GitHubFailure | undefined {
  if (!(error instanceof Error)) return undefined;
  const { request, response } = error as { request?: { method?: string; url?: string }; response?: unknown };
  const isFetch = error instanceof GitError && error.message.startsWith("git fetch failed");
  if (!(error.name === "HttpError" || error instanceof RateLimited || isFetch)) return undefined;
  // The body of such an answer is often a whole web page.
  const words = response && statusOf(error) >= 500 ? `it answered ${statusOf(error)}` : errorText(error);
  return {
    cause: shortened(oneLine(words), 300).replace(/\.$/, ""),
    isWrite: request?.method !== "GET" && /\/repos\//.test(request?.url ?? ""),
  };
}

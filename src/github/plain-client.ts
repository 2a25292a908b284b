import { Octokit } from "@octokit/rest";
import { API_VERSION, fetchWithDeadline } from "./http.js";

const SILENT = { debug() {}, info() {}, warn() {}, error() {} };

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

import type { Sandbox } from "../sandbox/sandbox.js";

export const isGuard = ({ login }: { login: string | undefined }) => login === "integration-guard[bot]";

/** The Guard's calls to the REST and GraphQL APIs that change nothing, with those that got a 304. */
export function readsBy(sandbox: Sandbox, since = 0) {
  const isRead = ({ method, path }) => path === "/graphql" || (method === "GET" && !path.includes(".git/"));
  return sandbox.requests.slice(since).filter((request) => isGuard(request) && isRead(request));
}

export function writesBy(sandbox: Sandbox, since = 0) {
  const isWrite = ({ method, path }) => method !== "GET" && path.startsWith("/repos/");
  return sandbox.requests.slice(since).filter((request) => isGuard(request) && isWrite(request));
}

import type { Account } from "../sandbox/sandbox.js";
import type { RunningGuard } from "./running-guard.js";

/** Calls the JSON API for one repository, as a program would. A string body goes as it is. */
export function apiOf(
  guard: RunningGuard,
  { token }: Pick<Account, "token"> = guard.sandbox.admin,
  repository = "acme/app",
) {
  return async (method: string, path: string, body?: object | string) => {
    const response = await fetch(`${guard.url}/api/v1/repos/${repository}${path}`, {
      method,
      headers: { ...(token && { authorization: `Bearer ${token}` }), "content-type": "application/json" },
      body: typeof body === "object" ? JSON.stringify(body) : body,
    });
    return { status: response.status, ...(await jsonOf(response)) };
  };
}

/** A stream would never end. */
function jsonOf(response: Response) {
  return response.headers.get("content-type")?.includes("json") ? response.json() : response.body?.cancel();
}

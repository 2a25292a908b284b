import { Hono } from "hono";
import { PatternRouter } from "hono/router/pattern-router";
import { allows, NEEDS } from "../http/access.js";
import { ApiError } from "../http/api-error.js";
import { authenticate, type Caller, SUSPENDED } from "../http/authentication.js";
import { withEtag } from "../http/etags.js";
import type { Hub } from "../state/model.js";
import { findRepository } from "../state/repositories.js";
import { appRoutes } from "./apps.js";
import { branchRoutes } from "./branches.js";
import type { RestEnv } from "./call.js";
import { checkRoutes } from "./checks.js";
import { commentRoutes } from "./comments.js";
import { graphqlRoutes } from "./graphql.js";
import { historyRoutes } from "./history.js";
import { labelRoutes } from "./labels.js";
import { pullRoutes } from "./pulls.js";
import { refRoutes } from "./refs.js";
import { repositoryRoutes } from "./repositories.js";
import { repositoryEditRoutes } from "./repository-edits.js";
import { reviewRoutes } from "./reviews.js";
import { rulesetRoutes } from "./rulesets.js";
import { stackRoutes } from "./stacks.js";
import { statusRoutes } from "./statuses.js";
import { teamRoutes } from "./teams.js";
import { userRoutes } from "./users.js";
import { workflowRoutes } from "./workflows.js";

// This router lets a parameter in the middle of a path hold slashes, as a branch name may.
const api = new Hono<RestEnv>({ getPath: routedPath, router: new PatternRouter() });
appRoutes(api);
userRoutes(api);
repositoryRoutes(api);
repositoryEditRoutes(api);
teamRoutes(api);
rulesetRoutes(api);
branchRoutes(api);
pullRoutes(api);
stackRoutes(api);
workflowRoutes(api);
reviewRoutes(api);
labelRoutes(api);
commentRoutes(api);
checkRoutes(api);
statusRoutes(api);
// After checks and statuses, since its `/commits/{ref}` would match their paths too.
refRoutes(api);
historyRoutes(api);
graphqlRoutes(api);
api.notFound(() => new ApiError(404, "Not Found").toResponse());
api.onError((error) => {
  if (error instanceof ApiError) return error.toResponse();
  throw error;
});

/** Enterprise Server has the same routes under a prefix. */
export function restPath(request: Request): string {
  return new URL(request.url).pathname.replace(/^\/api\/v3(?=\/)|^\/api(?=\/graphql$)/, "");
}

/** Throws an `ApiError` for bad credentials. */
export async function serveRest(hub: Hub, request: Request): Promise<Response> {
  const caller = authenticate(hub, request);
  if (caller.kind === "installation" && caller.token.installation.suspendedAt) throw new ApiError(403, SUSPENDED);
  const path = restPath(request);
  if (path === "/rate_limit") {
    const [core, graphql] = [hub.rateLimits.budget(caller, "core"), hub.rateLimits.budget(caller, "graphql")];
    return Response.json({ resources: { core, graphql, search: core }, rate: core });
  }
  const resource = path === "/graphql" ? "graphql" : "core";
  const isWrite = resource === "core" && request.method !== "GET" && request.method !== "HEAD";
  return hub.rateLimits.meter(caller, resource, isWrite, async () => {
    return redirectIfMoved(hub, caller, request) ?? withEtag(request, await api.fetch(request, { hub, caller }));
  });
}

/** A former name leads to the repository's id. Only a 307 makes a client repeat a write as it was. */
function redirectIfMoved(hub: Hub, caller: Caller, request: Request): Response | undefined {
  const url = new URL(request.url);
  const [prefix = "", name = ""] = /^\/repos\/([^/]+\/[^/]+)/.exec(restPath(request)) ?? [];
  const repository = findRepository(hub, name) ? undefined : hub.formerNames.get(name.toLowerCase());
  if (!repository || (caller.kind !== "app" && !allows(hub, caller, repository, NEEDS.metadata))) return undefined;
  url.pathname = url.pathname.replace(prefix, `/repositories/${repository.id}`);
  const [status, message] = request.method === "GET" ? [301, "Moved Permanently"] : [307, "Temporary Redirect"];
  return Response.json({ message, url }, { status, headers: { Location: url.href } });
}

function routedPath(request: Request, options?: { env?: RestEnv["Bindings"] }): string {
  return restPath(request).replace(/^\/repositories\/(\d+)/, (prefix, id) => {
    const repository = [...(options?.env?.hub.repositories.values() ?? [])].find((one) => String(one.id) === id);
    return repository ? `/repos/${repository.fullName}` : prefix;
  });
}

import { Hono } from "hono";
import { PatternRouter } from "hono/router/pattern-router";
import { ApiError } from "../http/api-error.js";
import { authenticate } from "../http/authentication.js";
import type { Hub } from "../state/model.js";
import { appRoutes } from "./apps.js";
import type { RestEnv } from "./call.js";
import { checkRoutes } from "./checks.js";
import { commentRoutes } from "./comments.js";
import { graphqlRoutes } from "./graphql.js";
import { labelRoutes } from "./labels.js";
import { pullRoutes } from "./pulls.js";
import { refRoutes } from "./refs.js";
import { repositoryRoutes } from "./repositories.js";
import { statusRoutes } from "./statuses.js";
import { userRoutes } from "./users.js";

// This router lets a parameter in the middle of a path hold slashes, as a branch name may.
const api = new Hono<RestEnv>({ getPath: restPath, router: new PatternRouter() });
appRoutes(api);
userRoutes(api);
repositoryRoutes(api);
pullRoutes(api);
labelRoutes(api);
commentRoutes(api);
checkRoutes(api);
statusRoutes(api);
// After checks and statuses, since its `/commits/{ref}` would match their paths too.
refRoutes(api);
graphqlRoutes(api);
api.notFound(() => new ApiError(404, "Not Found").toResponse());
api.onError((error) => {
  throw error;
});

/** Enterprise Server has the same routes under a prefix. */
export function restPath(request: Request): string {
  return new URL(request.url).pathname.replace(/^\/api\/v3(?=\/)|^\/api(?=\/graphql$)/, "");
}

/** Throws an `ApiError` for a refusal. */
export async function serveRest(hub: Hub, request: Request): Promise<Response> {
  return api.fetch(request, { hub, caller: authenticate(hub, request) });
}

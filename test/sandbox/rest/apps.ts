import { randomBytes } from "node:crypto";
import { z } from "zod";
import { grants, includesRole, notForIntegrations, repositoriesOf, roleOf } from "../http/access.js";
import { ApiError, found } from "../http/api-error.js";
import { SUSPENDED } from "../http/authentication.js";
import { installationOf } from "../state/events.js";
import { setSuspended } from "../state/installations.js";
import { type Hub, type Installation, type InstallationToken, type Repository, ROLES } from "../state/model.js";
import { findRepository } from "../state/repositories.js";
import { timestamp } from "../state/stamps.js";
import { appView, installationView, repositoryView } from "../views/owners.js";
import { type Call, REPO, type Routes, readBody, withId } from "./call.js";
import { pageOf } from "./paging.js";

const TOKEN_LIFE_MS = 60 * 60 * 1000;

const tokenRequest = z.object({
  repositories: z.array(z.string()).optional(),
  repository_ids: z.array(z.number()).optional(),
  permissions: z.record(z.string(), z.enum(["read", "write"])).optional(),
});

export function appRoutes(api: Routes): void {
  api.get("/app", (c) => {
    const hub = requireJwt(c);
    return c.json({ ...appView(hub, hub.app), installations_count: hub.installations.length });
  });

  api.get("/app/installations", (c) => {
    const hub = requireJwt(c);
    return c.json(pageOf(c, hub.installations).map((installation) => installationView(hub, installation)));
  });

  api.get("/app/installations/:id", (c) => {
    const hub = requireJwt(c);
    return c.json(installationView(hub, withId(c, hub.installations)));
  });

  api.on(["PUT", "DELETE"], "/app/installations/:id/suspended", (c) => {
    const hub = requireJwt(c);
    setSuspended(hub, withId(c, hub.installations), c.req.method === "PUT");
    return c.body(null, 204);
  });

  // How an admin learns the id that a bypass list or a required check names.
  api.get("/apps/:slug", (c) => {
    const { hub } = c.env;
    const app = found(hub.apps.find(({ slug }) => slug === c.req.param("slug")));
    if (app.isPrivate) throw notForIntegrations();
    return c.json(appView(hub, app));
  });

  api.get("/orgs/:org/installations", (c) => {
    const { hub, caller } = c.env;
    if (caller.account !== hub.admin) throw new ApiError(404, "Not Found");
    const all = hub.installations.filter(
      ({ account }) => account.login.toLowerCase() === c.req.param("org").toLowerCase(),
    );
    return c.json({ total_count: all.length, installations: all.map((one) => installationView(hub, one)) });
  });

  api.get(`${REPO}/installation`, (c) => {
    const hub = requireJwt(c);
    const repository = found(findRepository(hub, `${c.req.param("owner")}/${c.req.param("repo")}`));
    return c.json(installationView(hub, found(installationOf(hub, repository))));
  });

  api.post("/app/installations/:id/access_tokens", async (c) => {
    const hub = requireJwt(c);
    const token = grantToken(withId(c, hub.installations), await readBody(c, tokenRequest));
    // GitHub's newer format: some 520 characters, with dots.
    const secret = `ghs_${hub.app.id}_${[27, 290, 64].map((size) => randomBytes(size).toString("base64url")).join(".")}`;
    hub.installationTokens.set(secret, token);
    const { expiresAt, permissions, only } = token;
    const repositories = only?.map((repository) => repositoryView(hub, repository));
    const body = { token: secret, expires_at: expiresAt, permissions, repository_selection: "selected", repositories };
    return c.json(body, 201);
  });

  api.get("/user/installations", (c) => {
    const { hub } = c.env;
    const all = hub.installations.filter((installation) => sharedWithUser(c, installation).length > 0);
    return c.json({ total_count: all.length, installations: pageOf(c, all).map((one) => installationView(hub, one)) });
  });

  api.get("/user/installations/:id/repositories", (c) => {
    const { hub, caller } = c.env;
    const all = sharedWithUser(c, withId(c, hub.installations));
    if (all.length === 0) throw new ApiError(404, "Not Found");
    const repositories = pageOf(c, all).map((repository) => {
      const role = roleOf(hub, caller.account, repository);
      const permissions = Object.fromEntries(ROLES.map((wanted) => [wanted, includesRole(role, wanted)]));
      return { ...repositoryView(hub, repository), permissions };
    });
    return c.json({ total_count: all.length, repository_selection: "selected", repositories });
  });

  api.get("/installation/repositories", (c) => {
    const { hub, caller } = c.env;
    if (caller.kind !== "installation") {
      throw new ApiError(403, "You must authenticate with an installation access token to list its repositories.");
    }
    const all = repositoriesOf(caller.token);
    const repositories = pageOf(c, all).map((repository) => repositoryView(hub, repository));
    return c.json({ total_count: all.length, repository_selection: "selected", repositories });
  });
}

function sharedWithUser({ env: { hub, caller } }: Call, { repositories }: Installation): Repository[] {
  if (caller.kind !== "user") throw notForIntegrations();
  return [...repositories].filter((repository) => roleOf(hub, caller.account, repository) !== undefined);
}

function requireJwt(c: Call): Hub {
  if (c.env.caller.kind !== "app") throw new ApiError(401, "A JSON web token could not be decoded");
  return c.env.hub;
}

/** A token may ask for less than its installation has, never more. */
function grantToken(installation: Installation, request: z.infer<typeof tokenRequest>): InstallationToken {
  if (installation.suspendedAt) throw new ApiError(403, SUSPENDED);
  const permissions = request.permissions ?? installation.permissions;
  if (!Object.entries(permissions).every(([name, level]) => grants(installation.permissions, name, level))) {
    throw new ApiError(422, "The permissions requested are not granted to this installation.");
  }
  const only = [...(request.repositories ?? []), ...(request.repository_ids ?? [])].map((key) =>
    selectedRepository(installation, key),
  );
  return {
    installation,
    permissions: { metadata: "read", ...permissions },
    ...(only.length > 0 && { only }),
    expiresAt: timestamp(Date.now() + TOKEN_LIFE_MS),
  };
}

function selectedRepository(installation: Installation, key: string | number): Repository {
  const repository = [...installation.repositories].find(({ id, name }) => id === key || name === key);
  if (repository) return repository;
  throw new ApiError(
    422,
    "There is at least one repository that does not exist or is not accessible to the parent installation.",
  );
}

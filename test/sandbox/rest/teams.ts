import { z } from "zod";
import { grants, NEEDS, notForIntegrations } from "../http/access.js";
import { ApiError, found, validationFailed } from "../http/api-error.js";
import { findAccount } from "../state/accounts.js";
import { type Account, type Level, ROLES, type Team } from "../state/model.js";
import { nextOwnerId } from "../state/stamps.js";
import { accountView, organizationView, TIMES } from "../views/owners.js";
import { teamView } from "../views/reviews.js";
import { type Call, REPO, type Routes, readBody, repositoryOf } from "./call.js";
import { pageOf } from "./paging.js";

const TEAM = "/orgs/:org/teams/:slug";
const newTeam = z.object({ name: z.string().min(1) });
const teamRole = z.object({ permission: z.enum(ROLES).default("pull") });

export function teamRoutes(api: Routes): void {
  api.post("/orgs/:org/teams", async (c) => {
    const organization = organizationOf(c, "write");
    const { name } = await readBody(c, newTeam);
    const slug = name.toLowerCase().replace(/[^\w]+/g, "-");
    if (teamsOf(c, organization).some((team) => team.slug === slug)) {
      throw validationFailed({
        resource: "Team",
        code: "unprocessable",
        field: "data",
        message: "Name must be unique for this org",
      });
    }
    const team: Team = { id: nextOwnerId(), organization, name, slug, members: new Set(), roles: new Map() };
    c.env.hub.teams.push(team);
    return c.json(fullView(c, team), 201);
  });

  api.get("/orgs/:org/teams", (c) => {
    return c.json(pageOf(c, teamsOf(c, organizationOf(c, "read"))).map((team) => teamView(c.env.hub, team)));
  });

  api.get(TEAM, (c) => c.json(fullView(c, teamOf(c, "read"))));

  api.get(`${TEAM}/members`, (c) => {
    return c.json(pageOf(c, [...teamOf(c, "read").members]).map((member) => accountView(c.env.hub, member)));
  });

  api.on(["GET", "PUT", "DELETE"], `${TEAM}/memberships/:login`, (c) => {
    const { members } = teamOf(c, c.req.method === "GET" ? "read" : "write");
    const account = found(findAccount(c.env.hub, c.req.param("login")));
    if (c.req.method === "PUT") members.add(account);
    if (!members.has(account)) throw new ApiError(404, "Not Found");
    if (c.req.method !== "DELETE") return c.json({ url: c.req.url, role: "member", state: "active" });
    members.delete(account);
    return c.body(null, 204);
  });

  api.put(`${TEAM}${REPO}`, async (c) => {
    teamOf(c, "write").roles.set(repositoryOf(c, NEEDS.administer), (await readBody(c, teamRole)).permission);
    return c.body(null, 204);
  });
}

/** An App needs the organisation's Members permission. Of people, only the admin changes teams. */
function organizationOf(c: Call, level: Level): Account {
  const { hub, caller } = c.env;
  const account = findAccount(hub, c.req.param("org") ?? "");
  const organization = found(account?.type === "Organization" ? account : undefined);
  if (caller.kind === "app") throw new ApiError(401, "Bad credentials");
  if (caller.kind === "installation") {
    const { installation, permissions } = caller.token;
    if (installation.account !== organization || !grants(permissions, "members", level)) throw notForIntegrations();
  } else if (level === "write" && caller.account !== hub.admin) {
    throw new ApiError(403, "You must be an organization owner or team maintainer.");
  }
  return organization;
}

function teamsOf(c: Call, organization: Account): Team[] {
  return c.env.hub.teams.filter((team) => team.organization === organization);
}

function teamOf(c: Call, level: Level): Team {
  return found(teamsOf(c, organizationOf(c, level)).find(({ slug }) => slug === c.req.param("slug")?.toLowerCase()));
}

function fullView({ env: { hub } }: Call, team: Team) {
  const organization = organizationView(hub, team.organization);
  return {
    ...teamView(hub, team),
    members_count: team.members.size,
    repos_count: team.roles.size,
    organization,
    ...TIMES,
  };
}

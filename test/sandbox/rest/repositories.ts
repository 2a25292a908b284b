import { z } from "zod";
import { includesRole, NEEDS, roleOf } from "../http/access.js";
import { ApiError, found } from "../http/api-error.js";
import { findAccount } from "../state/accounts.js";
import { ROLES, type Role } from "../state/model.js";
import { createRepository, findRepository } from "../state/repositories.js";
import { accountView, fullRepositoryView } from "../views/owners.js";
import { REPO, type Routes, readBody, repositoryOf } from "./call.js";

const forkRequest = z.object({
  name: z
    .string()
    .regex(/^[\w.-]{1,100}$/)
    .optional(),
});
const collaboratorRequest = z.object({ permission: z.enum(ROLES).default("push") });

/** `permission` knows only the older roles, so maintain reads as write and triage as read. */
const LOOKUP = {
  pull: { permission: "read", role_name: "read" },
  triage: { permission: "read", role_name: "triage" },
  push: { permission: "write", role_name: "write" },
  maintain: { permission: "write", role_name: "maintain" },
  admin: { permission: "admin", role_name: "admin" },
  none: { permission: "none", role_name: "" },
};

export function repositoryRoutes(api: Routes): void {
  api.get(REPO, (c) => {
    const { hub, caller } = c.env;
    const repository = repositoryOf(c, NEEDS.metadata);
    return c.json({
      ...fullRepositoryView(hub, repository),
      permissions: roleFlags(roleOf(hub, caller.account, repository)),
    });
  });

  api.post(`${REPO}/forks`, async (c) => {
    const { hub, caller } = c.env;
    const parent = repositoryOf(c, NEEDS.fork);
    const { name = parent.name } = await readBody(c, forkRequest);
    const fork = await parent.refQueue.add(
      async () =>
        findRepository(hub, `${caller.account.login}/${name}`) ?? createRepository(hub, caller.account, name, parent),
    );
    if (fork.parent !== parent) throw new ApiError(403, "Name already exists on this account");
    return c.json(fullRepositoryView(hub, fork), 202);
  });

  api.put(`${REPO}/collaborators/:login`, async (c) => {
    const repository = repositoryOf(c, NEEDS.administer);
    const account = found(findAccount(c.env.hub, c.req.param("login")));
    const { permission } = await readBody(c, collaboratorRequest);
    if (account.type !== "User") throw new ApiError(422, `${account.login} is not a user`);
    repository.collaborators.set(account, permission);
    return c.body(null, 204);
  });

  api.delete(`${REPO}/collaborators/:login`, (c) => {
    repositoryOf(c, NEEDS.administer).collaborators.delete(found(findAccount(c.env.hub, c.req.param("login"))));
    return c.body(null, 204);
  });

  api.get(`${REPO}/collaborators/:login/permission`, (c) => {
    const { hub } = c.env;
    const repository = repositoryOf(c, NEEDS.metadata);
    const account = found(findAccount(hub, c.req.param("login")), `${c.req.param("login")} is not a user`);
    const role = roleOf(hub, account, repository);
    return c.json({
      ...LOOKUP[role ?? "none"],
      user: { ...accountView(hub, account), permissions: roleFlags(role), role_name: LOOKUP[role ?? "none"].role_name },
    });
  });
}

function roleFlags(held: Role | undefined): Record<string, boolean> {
  return Object.fromEntries(ROLES.map((role) => [role, includesRole(held, role)]));
}

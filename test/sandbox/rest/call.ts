import type { Context, Hono } from "hono";
import type { z } from "zod";
import { findCommit } from "../git/history.js";
import { authorize, NEEDS, type Need } from "../http/access.js";
import { ApiError, found } from "../http/api-error.js";
import type { Caller } from "../http/authentication.js";
import type { Commit, Hub, Pull, Repository } from "../state/model.js";
import { findRepository } from "../state/repositories.js";

export type RestEnv = { Bindings: { hub: Hub; caller: Caller } };
export type Routes = Hono<RestEnv>;
export type Call = Context<RestEnv>;

export const REPO = "/repos/:owner/:repo";

/** The repository that the path names, once the caller is known to meet `need` there. */
export function repositoryOf(c: Call, need: Need, { evenIfArchived = false } = {}): Repository {
  const repository = found(findRepository(c.env.hub, `${c.req.param("owner")}/${c.req.param("repo")}`));
  authorize(c.env.hub, c.env.caller, repository, need);
  if (repository.settings.archived && need.level === "write" && need !== NEEDS.fork && !evenIfArchived) {
    throw new ApiError(403, "Repository was archived so is read-only.");
  }
  return repository;
}

export function pullOf(c: Call, need: Need): Pull {
  return found(repositoryOf(c, need).pulls.find(({ number }) => String(number) === c.req.param("number")));
}

export function withId<T extends { id: number }>(c: Call, records: T[]): T {
  return found(records.find(({ id }) => String(id) === c.req.param("id")));
}

export async function requireCommit(repository: Repository, name: string, status = 422): Promise<Commit> {
  const commit = await findCommit(repository, name);
  if (!commit) throw new ApiError(status, `No commit found for SHA: ${name}`);
  return commit;
}

/** GitHub reads a body as JSON whatever its Content-Type says. For an edit, `current` fills in what it leaves out. */
export async function readBody<T>(c: Call, schema: z.ZodType<T>, current?: object): Promise<T> {
  const text = await c.req.text();
  let json: unknown;
  try {
    json = text.trim() === "" ? {} : JSON.parse(text);
  } catch {
    throw new ApiError(400, "Problems parsing JSON");
  }
  const result = schema.safeParse(current ? { ...current, ...(json as object) } : json);
  if (result.success) return result.data;
  const problems = result.error.issues.map(({ path, message }) => `For '${path.join("/")}': ${message}`);
  throw new ApiError(422, `Invalid request.\n\n${problems.join("\n")}`);
}

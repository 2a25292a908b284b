// From who is asking to the repository that they may see. The pages and the API share it.
import type { Context } from "hono";
import type { Caller } from "../github/caller.js";
import { HOST_NAME } from "../github/shapes.js";
import { contextOf, type Guard, type RepositoryContext } from "../guard/context.js";
import * as say from "../messages/api.js";
import { Rejection } from "../model/rejection.js";
import { repositoryAt } from "../store/repositories.js";
import type { Person } from "./sessions.js";

export function isReading(c: Context): boolean {
  return ["GET", "HEAD"].includes(c.req.method);
}

/** A browser that is opening a page, as opposed to a program or a page's script. */
export function isBrowsing(c: Context): boolean {
  return isReading(c) && !c.req.header("authorization") && /^text\/html\b/.test(c.req.header("accept") ?? "");
}

export function callerIn({ callers }: Person, { owner, repo }: Caller["repo"]): Caller {
  const name = `${owner}/${repo}`.toLowerCase();
  const caller = callers.find(({ repo }) => `${repo.owner}/${repo.repo}`.toLowerCase() === name);
  if (!caller) throw new Rejection("missing", say.NO_REPOSITORY);
  return caller;
}

export async function contextFor(guard: Guard, { hostId }: Caller): Promise<RepositoryContext> {
  const repository = await repositoryAt(guard.store.db, HOST_NAME, hostId);
  const context = repository && (await contextOf(guard, repository.id));
  if (!context) throw new Rejection("missing", say.NO_REPOSITORY);
  return context;
}

export function requireAdmin({ actor, isAdmin }: Caller): void {
  if (!isAdmin || actor.bot) throw new Rejection("forbidden", say.NOT_AN_ADMIN);
}

import type { Context, Hono } from "hono";
import type { Caller } from "../../github/caller.js";
import type { RepositoryContext } from "../../guard/context.js";
import type { Person } from "../sessions.js";
import type { PageContext } from "../views/layout.js";

export const REPOSITORY = "/repos/:owner/:repo";

/** `person` is set on every page behind sign-in, and the rest on those of a repository. */
export interface PageEnv {
  Variables: { person: Person; caller: Caller; context: RepositoryContext; place: PageContext };
}

export type Pages = Hono<PageEnv>;
export type Visit = Context<PageEnv>;

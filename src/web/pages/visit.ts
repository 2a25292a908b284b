import type { Context, Hono } from "hono";
import type { Caller } from "../../github/caller.js";
import type { RepositoryContext } from "../../guard/context.js";
import type { Person } from "../sessions.js";
import type { PageContext } from "../views/layout.js";

export const REPOSITORY = "/repos/:owner/:repo";

/** `person` is set on every page behind sign-in, and `caller`, `context` and `place` on those of a repository. */
export interface PageEnv {
  Variables: {
    publicUrl?: string;
    /** The session's, which is known even while GitHub cannot say whose session it is. */
    csrf?: string;
    person: Person;
    caller: Caller;
    context: RepositoryContext;
    place: PageContext;
  };
}

export type Pages = Hono<PageEnv>;
export type Visit = Context<PageEnv>;

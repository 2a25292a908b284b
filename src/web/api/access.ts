import type { HttpBindings } from "@hono/node-server";
import type { Context, MiddlewareHandler } from "hono";
import type { Caller } from "../../github/caller.js";
import type { RepositoryContext } from "../../guard/context.js";
import { readSettings } from "../../guard/observe/settings.js";
import type { Owner } from "../../guard/reserve/declarations.js";
import * as say from "../../messages/api.js";
import { isListedBot } from "../../model/actor.js";
import { Rejection } from "../../model/rejection.js";
import { callerIn, contextFor, isReading } from "../admission.js";
import { personOf } from "../sessions.js";
import type { Wiring } from "../wiring.js";

export interface ApiEnv {
  Bindings: HttpBindings;
  Variables: {
    context: RepositoryContext;
    caller: Caller;
    owner: Owner;
    /** For a reply that goes on for long. */
    isStillAllowed(): Promise<boolean>;
  };
}

const NAME = /^(?!\.+$)[\w.-]{1,100}$/;

/** Every route of a repository passes here. Reading takes read access, and any other method takes write access. */
export function authorise(wiring: Wiring): MiddlewareHandler<ApiEnv> {
  return async (c, next) => {
    const { owner = "", repo = "" } = c.req.param() as Record<string, string>;
    const admit = async (): Promise<[Caller, RepositoryContext]> => {
      const caller = await callerOf(wiring, c, { owner, repo });
      return [caller, await contextFor(wiring.guard, caller)];
    };
    const [caller, context] = await admit();

    const { actor } = caller;
    if (!isReading(c)) {
      const isUnlisted = actor.bot && !isListedBot(actor, await readSettings(context));
      if (isUnlisted || !caller.canPush) throw new Rejection("forbidden", say.mayNotWrite(actor.login, isUnlisted));
    }
    c.set("context", context);
    c.set("caller", caller);
    c.set("owner", { id: String(actor.id), login: actor.login });
    c.set("isStillAllowed", () => admit().then(Boolean, () => false));
    await next();
  };
}

/** A browser sends its cookie unasked, so a cookie only ever reads. */
async function callerOf({ callers, sessions }: Wiring, c: Context, repo: Caller["repo"]): Promise<Caller> {
  const token = /^(?:bearer|token) +([\w.~+/=-]+)$/i.exec(c.req.header("authorization") ?? "")?.[1];
  if (token === undefined) {
    const person = isReading(c) && (await personOf(sessions, c));
    if (!person) throw new Rejection("unauthenticated", say.NO_TOKEN);
    return callerIn(person, repo);
  }
  if (!NAME.test(repo.owner) || !NAME.test(repo.repo)) throw new Rejection("missing", say.NO_REPOSITORY);
  return callers(token, repo);
}

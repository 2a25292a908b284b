import type { MiddlewareHandler } from "hono";
import type { Caller, CallerDirectory } from "../../github/caller.js";
import { HOST_NAME } from "../../github/shapes.js";
import { type Guard, type Site, siteOf } from "../../guard/guard.js";
import type { Owner } from "../../guard/reserve/declarations.js";
import { settingsBy } from "../../guard/settings.js";
import { knownTip } from "../../guard/targets.js";
import * as say from "../../messages/api.js";
import { isListedBot } from "../../model/actor.js";
import { Rejection } from "../../model/rejection.js";
import { repositoryAt } from "../../store/repositories.js";

export interface ApiEnv {
  Variables: { site: Site; caller: Caller; owner: Owner };
}

const READING = ["GET", "HEAD"];
const NAME = /^(?!\.+$)[\w.-]{1,100}$/;

/** Every route of a repository passes here. Reading takes read access, and any other method takes write access. */
export function authorise(guard: Guard, callers: CallerDirectory): MiddlewareHandler<ApiEnv> {
  return async (c, next) => {
    const token = /^(?:bearer|token) +([\w.~+/=-]+)$/i.exec(c.req.header("authorization") ?? "")?.[1];
    if (token === undefined) throw new Rejection("unauthenticated", say.NO_TOKEN);
    const { owner = "", repo = "" } = c.req.param() as Record<string, string>;
    if (!NAME.test(owner) || !NAME.test(repo)) throw new Rejection("missing", say.NO_REPOSITORY);

    const caller = await callers(token, { owner, repo });
    const repository = await repositoryAt(guard.store.db, HOST_NAME, caller.hostId);
    const site = repository && (await siteOf(guard, repository.id));
    if (!site) throw new Rejection("missing", say.NO_REPOSITORY);

    const { actor } = caller;
    if (!READING.includes(c.req.method)) {
      const isUnlisted = actor.bot && !isListedBot(actor, await settingsBy(site, knownTip));
      if (isUnlisted || !caller.canPush) throw new Rejection("forbidden", say.mayNotWrite(actor.login, isUnlisted));
    }
    c.set("site", site);
    c.set("caller", caller);
    c.set("owner", { id: String(actor.id), login: actor.login });
    await next();
  };
}

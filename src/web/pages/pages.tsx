// The order here is the access policy: whatever is added after a gate stands behind it.
import { Hono, type MiddlewareHandler } from "hono";
import type { Logger } from "pino";
import { mayNotWrite } from "../../messages/api.js";
import { Rejection } from "../../model/rejection.js";
import { callerIn, contextFor, isReading } from "../admission.js";
import { requireOwnForm } from "../forms.js";
import { addPageShell, noSuchPage } from "../page-shell.js";
import { personOf } from "../sessions.js";
import type { Wiring } from "../wiring.js";
import { addBoard } from "./board.js";
import { addCard } from "./card.js";
import { addDoctor } from "./doctor.js";
import { addReports } from "./reports.js";
import { addRepositories } from "./repositories.js";
import { addSettings } from "./settings.js";
import { addSignIn, addSignOut } from "./sign-in.js";
import { type PageEnv, type Pages, REPOSITORY } from "./visit.js";

export function guardPages(wiring: Wiring, log: Logger): Pages {
  const pages: Pages = new Hono();
  addPageShell(pages, wiring.webUrl, log);
  pages.all("/setup/*", () => {
    throw new Rejection("missing", "Set-up is closed, since the App exists.");
  });
  addSignIn(pages, wiring);

  pages.use(signedIn(wiring));
  addSignOut(pages, wiring);
  addRepositories(pages, wiring);

  pages.use(`${REPOSITORY}/*`, inRepository(wiring));
  addBoard(pages);
  addCard(pages);
  addReports(pages);
  addSettings(pages);
  addDoctor(pages, wiring);

  pages.all("*", noSuchPage);
  return pages;
}

function signedIn({ sessions }: Wiring): MiddlewareHandler<PageEnv> {
  return async (c, next) => {
    const person = await personOf(sessions, c);
    if (!person && !isReading(c)) throw new Rejection("unauthenticated", "You are signed out, so nothing was changed.");
    if (!person) return c.redirect(`/sign-in?${new URLSearchParams({ next: new URL(c.req.url).pathname })}`);
    if (!isReading(c)) await requireOwnForm(c, person.csrf);
    c.set("person", person);
    return next();
  };
}

function inRepository({ guard, webUrl }: Wiring): MiddlewareHandler<PageEnv> {
  return async (c, next) => {
    const { owner = "", repo = "" } = c.req.param() as Record<string, string>;
    const { person } = c.var;
    const caller = callerIn(person, { owner, repo });
    const context = await contextFor(guard, caller);
    const { actor, canPush, isAdmin } = caller;
    if (!isReading(c) && !canPush) throw new Rejection("forbidden", mayNotWrite(actor.login, false));

    const name = `${caller.repo.owner}/${caller.repo.repo}`;
    c.set("caller", caller);
    c.set("context", context);
    c.set("place", { person, name, path: `/repos/${name}`, gitHubUrl: `${webUrl}/${name}`, canPush, isAdmin });
    await next();
  };
}

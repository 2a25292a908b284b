// The order here is the access policy: whatever is added after a gate stands behind it.
import { Hono, type MiddlewareHandler } from "hono";
import type { Logger } from "pino";
import { mayNotWrite } from "../../messages/api.js";
import { SIGNED_OUT } from "../../messages/pages.js";
import { Rejection } from "../../model/rejection.js";
import { callerIn, contextFor, isReading } from "../admission.js";
import { failurePage, isSignedOut, logFailure } from "../failure-page.js";
import { requireOwnForm } from "../forms.js";
import { addPageShell, noSuchPage } from "../page-shell.js";
import { personOf } from "../sessions.js";
import { addressOf, downloadAskedBy, withoutLastSlash } from "../way-back.js";
import type { Wiring } from "../wiring.js";
import { addBoard } from "./board.js";
import { addCard } from "./card.js";
import { addDoctor } from "./doctor.js";
import { addReports } from "./reports.js";
import { addRepositories } from "./repositories.js";
import { addSettings } from "./settings.js";
import { addSignIn, addSignOut } from "./sign-in.js";
import { addUnsent, askToSignIn } from "./unsent.js";
import { type PageEnv, type Pages, REPOSITORY } from "./visit.js";

export function guardPages(wiring: Wiring, log: Logger): Pages {
  const pages: Pages = new Hono();
  pages.use(async (c, next) => {
    c.set("publicUrl", wiring.app.publicUrl);
    c.set("csrf", (await wiring.sessions?.session.read(c))?.csrf);
    await next();
  });
  pages.onError((error, c) => {
    logFailure(log, c, error);
    return isSignedOut(error) && !isReading(c) ? askToSignIn(c, wiring) : failurePage(c, error);
  });
  addPageShell(pages, wiring.webUrl);
  // The last page of set-up, reloaded.
  pages.get("/setup/created", (c) => c.redirect("/"));
  pages.all("/setup/*", () => {
    throw new Rejection("missing", "Set-up is closed, since the App exists.");
  });
  addSignIn(pages, wiring);
  addSignOut(pages, wiring);

  pages.use(signedIn(wiring));
  pages.use(`${REPOSITORY}/*`, inRepository(wiring));
  pages.use(async (c, next) => {
    if (!isReading(c)) await requireOwnForm(c, c.var.person.csrf);
    await next();
  });
  addRepositories(pages, wiring);
  addUnsent(pages, wiring);
  addBoard(pages);
  addCard(pages);
  addReports(pages);
  addSettings(pages);
  addDoctor(pages, wiring);

  pages.all("*", (c) => {
    const meant = isReading(c) && withoutLastSlash(addressOf(c));
    return meant ? c.redirect(meant) : noSuchPage();
  });
  return pages;
}

function signedIn({ sessions }: Wiring): MiddlewareHandler<PageEnv> {
  return async (c, next) => {
    const person = await personOf(sessions, c);
    if (!person) throw new Rejection("unauthenticated", SIGNED_OUT);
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
    const name = `${caller.repo.owner}/${caller.repo.repo}`;
    c.set("caller", caller);
    c.set("context", context);
    c.set("place", { person, name, path: `/repos/${name}`, gitHubUrl: `${webUrl}/${name}`, canPush, isAdmin });
    if (!isReading(c) && !canPush) throw new Rejection("forbidden", mayNotWrite(actor.login, false));

    const download = downloadAskedBy(c);
    if (download) c.header("refresh", `0; url=${download}`);
    await next();
  };
}

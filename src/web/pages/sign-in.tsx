import { errorText } from "../../model/redact.js";
import { Rejection } from "../../model/rejection.js";
import { newSecret } from "../sealed-cookie.js";
import { SignInIsOff, Welcome } from "../views/welcome.js";
import type { Wiring } from "../wiring.js";
import type { Pages, Visit } from "./visit.js";

export function addSignIn(pages: Pages, { app, sessions }: Wiring): void {
  // GitHub sends people back to the public address, so their cookies have to be set there.
  const originOf = (c: Visit): string => app.publicUrl ?? new URL(c.req.url).origin;
  const callbackOf = (c: Visit): string => `${originOf(c)}/auth/callback`;

  pages.get("/sign-in", (c) => {
    const link = `${originOf(c)}/auth/start?${new URLSearchParams({ next: ownPath(c.req.query("next")) })}`;
    return c.html(sessions ? <Welcome link={link} /> : <SignInIsOff callback={callbackOf(c)} />);
  });
  if (!sessions) return;
  const { signIn, session, pending } = sessions;

  pages.get("/auth/start", async (c) => {
    const state = newSecret();
    await pending.write(c, { state, next: ownPath(c.req.query("next")) });
    return c.redirect(signIn.authorizeUrl(callbackOf(c), state));
  });

  pages.get("/auth/callback", async (c) => {
    const { code, state } = c.req.query();
    const begun = await pending.read(c);
    if (!begun || state !== begun.state)
      throw new Rejection("unauthenticated", "That sign-in did not begin in this browser, or took over ten minutes.");
    pending.clear(c);
    if (!code) throw new Rejection("unauthenticated", "GitHub did not sign you in. It may have been cancelled there.");
    const token = await signIn.tokenFor(code, callbackOf(c)).catch((error: unknown) => {
      throw new Rejection("unauthenticated", `GitHub refused the sign-in: ${errorText(error)}`);
    });
    await session.write(c, { token, csrf: newSecret() });
    return c.redirect(begun.next);
  });
}

export function addSignOut(pages: Pages, { sessions, guard }: Wiring): void {
  pages.post("/sign-out", async (c) => {
    const { token = "" } = (await sessions?.session.read(c)) ?? {};
    sessions?.session.clear(c);
    await sessions?.signIn.revoke(token).catch((err: unknown) => guard.log.warn({ err }, "A token was not revoked"));
    return c.redirect("/sign-in", 303);
  });
}

/** Anything else could lead a fresh session to another site. */
function ownPath(next: string | undefined): string {
  return next !== undefined && /^(\/[\w.%-]+)+$/.test(next) && next.length < 1000 ? next : "/";
}

import { setTimeout as sleep } from "node:timers/promises";
import { gitHubFailureIn } from "../../github/failures.js";
import { statusOf } from "../../github/http.js";
import { gitHubFailed } from "../../messages/pages.js";
import { errorText } from "../../model/redact.js";
import { requireOwnForm } from "../forms.js";
import { newSecret } from "../sealed-cookie.js";
import { SignInIsOff, Welcome } from "../views/welcome.js";
import { arrivalAt, ownAddress, withNext } from "../way-back.js";
import type { Wiring } from "../wiring.js";
import type { Pages, Visit } from "./visit.js";

const REVOKE_WITHIN_MS = 3000;

export function addSignIn(pages: Pages, { app, sessions }: Wiring): void {
  // GitHub sends people back to the public address, so their cookies have to be set there.
  const originOf = (c: Visit): string => app.publicUrl ?? new URL(c.req.url).origin;
  const callbackOf = (c: Visit): string => `${originOf(c)}/auth/callback`;
  const linkTo = (c: Visit, next?: string): string => withNext(`${originOf(c)}/auth/start`, ownAddress(next));

  pages.get("/sign-in", (c) =>
    c.html(sessions ? <Welcome link={linkTo(c, c.req.query("next"))} /> : <SignInIsOff callback={callbackOf(c)} />),
  );
  if (!sessions) return;
  const { signIn, session, pending } = sessions;

  pages.get("/auth/start", async (c) => {
    const state = newSecret();
    await pending.write(c, { state, next: ownAddress(c.req.query("next")) });
    return c.redirect(signIn.authorizeUrl(callbackOf(c), state));
  });

  pages.get("/auth/callback", async (c) => {
    const { code, state } = c.req.query();
    const begun = await pending.read(c);
    const askAgain = (problem: string, status: 401 | 503 = 401) =>
      c.html(<Welcome link={linkTo(c, begun?.next)} problem={problem} />, status);
    // Back, or a second click, brings the same answer from GitHub again.
    if (!begun && c.var.csrf !== undefined) return c.redirect("/");
    if (!begun || state !== begun.state)
      return askAgain("That sign-in did not begin in this browser, or took over ten minutes.");
    pending.clear(c);
    if (!code) return askAgain("GitHub did not sign you in. It may have been cancelled there.");
    try {
      await session.write(c, { token: await signIn.tokenFor(code, callbackOf(c)), csrf: newSecret() });
    } catch (error) {
      const failure = statusOf(error) >= 500 && gitHubFailureIn(error);
      if (failure) return askAgain(gitHubFailed(failure.cause, "reading"), 503);
      return askAgain(`GitHub refused the sign-in: ${errorText(error)}`);
    }
    return c.redirect(arrivalAt(begun.next));
  });
}

/** It rests on the cookie alone, so it works while GitHub does not. */
export function addSignOut(pages: Pages, { sessions, guard }: Wiring): void {
  pages.post("/sign-out", async (c) => {
    const session = await sessions?.session.read(c);
    if (sessions && session) {
      await requireOwnForm(c, session.csrf);
      sessions.unsent.clear(c);
      sessions.session.clear(c);
      await Promise.race([
        sessions.signIn
          .revoke(session.token)
          .catch((err: unknown) => guard.log.warn({ err }, "A token was not revoked")),
        sleep(REVOKE_WITHIN_MS, undefined, { ref: false }),
      ]);
    }
    return c.redirect("/sign-in", 303);
  });
}

import type { Context } from "hono";
import type { Credentials } from "../github/credentials.js";
import { SignIn, type Viewer } from "../github/sign-in.js";
import { Rejection } from "../model/rejection.js";
import type { UnsentForm } from "./forms.js";
import { SealedCookie } from "./sealed-cookie.js";

/** As long as GitHub's token for the person. */
const SESSION_SECONDS = 8 * 3600;
const SIGN_IN_SECONDS = 10 * 60;
const UNSENT_SECONDS = 3600;

export interface Person extends Viewer {
  /** Every form of theirs carries it. */
  csrf: string;
}

/** A session is its cookie alone, so any process can serve it and the database holds nobody's token. */
export interface Sessions {
  signIn: SignIn;
  session: SealedCookie<{ token: string; csrf: string }>;
  /** While the person is away at GitHub. */
  pending: SealedCookie<{ state: string; next: string }>;
  /** What the person had typed when their session ended, and the page that they typed it on. */
  unsent: SealedCookie<{ form: UnsentForm; back: string }>;
}

export function sessionsFor(credentials: Credentials, apiUrl: string): Sessions | undefined {
  const { clientId, clientSecret, privateKey, publicUrl } = credentials;
  if (!clientId || !clientSecret) return undefined;
  const terms = { secret: `${clientSecret} ${privateKey}`, isSecure: publicUrl?.startsWith("https:") ?? false };
  return {
    signIn: new SignIn(apiUrl, clientId, clientSecret),
    session: new SealedCookie({ ...terms, name: "guard_session", lifeSeconds: SESSION_SECONDS }),
    pending: new SealedCookie({ ...terms, name: "guard_sign_in", lifeSeconds: SIGN_IN_SECONDS }),
    unsent: new SealedCookie({ ...terms, name: "guard_unsent", lifeSeconds: UNSENT_SECONDS }),
  };
}

/** Undefined with no session, or with one whose token GitHub no longer accepts. */
export async function personOf(
  sessions: Sessions | undefined,
  c: Context,
  afresh = false,
): Promise<Person | undefined> {
  const session = await sessions?.session.read(c);
  if (!sessions || !session) return undefined;
  try {
    return { ...(await sessions.signIn.viewer(session.token, { afresh })), csrf: session.csrf };
  } catch (error) {
    if (error instanceof Rejection && error.kind === "unauthenticated") return undefined;
    throw error;
  }
}

// Carries what a person had typed across a new sign-in. Nothing is sent until they press the button again.
import * as say from "../../messages/pages.js";
import { hasTypedText, unsentFormOf } from "../forms.js";
import { FailurePage } from "../views/failure.js";
import { wayBack, withNext } from "../way-back.js";
import type { Wiring } from "../wiring.js";
import { type Pages, REPOSITORY, type Visit } from "./visit.js";

/** Browsers drop a cookie of over 4 KB, and the seal adds to it. */
const MOST_BYTES = 2600;

/** The answer to a form that came with no session. */
export async function askToSignIn(c: Visit, { sessions }: Wiring): Promise<Response> {
  const back = wayBack(c);
  const form = await unsentFormOf(c, c.var.publicUrl);
  const board = /^\/repos\/[^/]+\/[^/]+/.exec(c.req.path)?.[0];
  const hasText = form !== undefined && board !== undefined && hasTypedText(form);
  const isKept = hasText && Buffer.byteLength(JSON.stringify({ form, back })) <= MOST_BYTES;
  const staysHere = hasText && !isKept;
  if (isKept) await sessions?.unsent.write(c, { form, back });

  const message = isKept ? say.SIGNED_OUT_WITH_TEXT : staysHere ? say.SIGNED_OUT_WITH_LONG_TEXT : say.SIGNED_OUT;
  const link = withNext("/auth/start", isKept ? `${board}/unsent` : back);
  return c.html(
    <FailurePage title={say.FAILURE_TITLES.unauthenticated} {...{ message, back, form }} mayResend={staysHere}>
      <a class="button primary" href={link} target={staysHere ? "_blank" : undefined}>
        Sign in with GitHub
      </a>
    </FailurePage>,
    401,
  );
}

export function addUnsent(pages: Pages, { sessions }: Wiring): void {
  pages.get(`${REPOSITORY}/unsent`, async (c) => {
    const { person, place } = c.var;
    const unsent = await sessions?.unsent.read(c);
    if (!unsent) return c.redirect(place.path);
    const words = { title: say.FAILURE_TITLES.unsent, message: say.SIGNED_IN_AGAIN };
    return c.html(<FailurePage {...words} {...unsent} person={person} place={place} mayResend />);
  });

  pages.use(`${REPOSITORY}/*`, async (c, next) => {
    if (c.req.method === "POST" && (await sessions?.unsent.read(c))?.form.action.startsWith(c.req.path))
      sessions?.unsent.clear(c);
    await next();
  });
}

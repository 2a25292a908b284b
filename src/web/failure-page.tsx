// Turns whatever went wrong into a page that says what became of the request, and leads back.
import type { Context } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { Logger } from "pino";
import { gitHubFailureIn } from "../github/failures.js";
import * as say from "../messages/pages.js";
import { Rejection, STATUS_OF } from "../model/rejection.js";
import { isReading } from "./admission.js";
import { FORM_LIMIT_MB, hasTypedText, StaleForm, type UnsentForm, unsentFormOf } from "./forms.js";
import { type Failure, FailurePage } from "./views/failure.js";
import { addressOf, wayBack, withNext } from "./way-back.js";

type Explanation = Pick<Failure, "title" | "message" | "mayResend"> & { status: ContentfulStatusCode };

export function isSignedOut(error: unknown): boolean {
  return error instanceof Rejection && error.kind === "unauthenticated";
}

export async function failurePage(c: Context, error: unknown): Promise<Response> {
  if (isSignedOut(error) && isReading(c)) return c.redirect(withNext("/sign-in", addressOf(c)));
  const form = await unsentFormOf(c, c.var.publicUrl);
  const { status, mayResend, ...words } = explain(error, isReading(c), form);
  const { person, csrf, place } = c.var;
  const whereabouts = { person: person ?? (csrf && { csrf }), place, back: wayBack(c, place?.path) };
  return c.html(
    <FailurePage {...words} {...whereabouts} form={form} mayResend={mayResend && csrf !== undefined}>
      {isReading(c) && status >= 500 && (
        <a class="button primary" href={addressOf(c)}>
          Try again
        </a>
      )}
    </FailurePage>,
    status,
  );
}

export function logFailure(log: Logger, c: Context, err: unknown): void {
  if (err instanceof Rejection) return;
  log[gitHubFailureIn(err) ? "warn" : "error"]({ err, path: c.req.path }, "Request failed");
}

export function formTooLarge(c: Context): Response | Promise<Response> {
  const message = say.formTooLarge(FORM_LIMIT_MB);
  return c.html(<FailurePage title={say.FAILURE_TITLES.invalid} message={message} back={wayBack(c)} />, 413);
}

function explain(error: unknown, isRead: boolean, form: UnsentForm | undefined): Explanation {
  const titles = say.FAILURE_TITLES;
  if (error instanceof StaleForm) return { status: 403, title: titles.unsent, message: error.message, mayResend: true };
  if (error instanceof Rejection) {
    const { kind, message } = error;
    const mayResend = (kind === "invalid" || kind === "conflict") && form !== undefined && hasTypedText(form);
    return { status: STATUS_OF[kind], title: titles[kind], message, mayResend };
  }
  const failure = gitHubFailureIn(error);
  if (!failure) return { status: 500, title: titles.fault, message: say.FAULT, mayResend: true };
  const after = isRead ? "reading" : failure.isWrite ? "unconfirmed" : "nothing-changed";
  return { status: 503, title: titles.github, message: say.gitHubFailed(failure.cause, after), mayResend: true };
}

// What every page shares: its headers, its files, and how it fails.
import { readFile } from "node:fs/promises";
import type { Env, Hono } from "hono";
import { etag } from "hono/etag";
import type { FC } from "hono/jsx";
import { secureHeaders } from "hono/secure-headers";
import type { Logger } from "pino";
import { Rejection, type RejectionKind, STATUS_OF } from "../model/rejection.js";
import { limitBody } from "./body-limit.js";
import { FORM_LIMIT_MB } from "./forms.js";
import { Page } from "./views/layout.js";
import { LinkButton, Paragraph } from "./views/parts.js";

const ASSETS = { "app.css": "text/css", "live.js": "text/javascript", "icon.svg": "image/svg+xml" };
const SELF = ["'self'"];
const NONE = ["'none'"];

export function addPageShell<E extends Env>(pages: Hono<E>, webUrl: string, log: Logger): void {
  pages.use(
    secureHeaders({
      contentSecurityPolicy: {
        ...{ defaultSrc: NONE, baseUri: NONE, frameAncestors: NONE },
        ...{ styleSrc: SELF, scriptSrc: SELF, imgSrc: SELF, connectSrc: SELF },
        formAction: [...SELF, new URL(webUrl).origin],
      },
      referrerPolicy: "same-origin",
      xFrameOptions: "DENY",
      // That is for whoever ends TLS to decide.
      strictTransportSecurity: false,
    }),
    limitBody(FORM_LIMIT_MB),
  );
  for (const [name, type] of Object.entries(ASSETS)) {
    pages.get(`/assets/${name}`, etag(), async (c) => {
      const text = await readFile(new URL(`../../assets/${name}`, import.meta.url), "utf8");
      return c.body(text, 200, { "content-type": `${type}; charset=utf-8`, "cache-control": "no-cache" });
    });
  }
  pages.use(async (c, next) => {
    c.header("cache-control", "no-store");
    await next();
  });

  pages.onError((err, c) => {
    if (err instanceof Rejection) return c.html(<Problem kind={err.kind} message={err.message} />, STATUS_OF[err.kind]);
    log.error({ err, path: c.req.path }, "Request failed");
    return c.html(<Problem kind="fault" message="The service's log has the cause. Try again in a moment." />, 500);
  });
}

export function noSuchPage(): never {
  throw new Rejection("missing", "There is no such page.");
}

const TITLES = {
  unauthenticated: "Not signed in",
  forbidden: "Not allowed",
  missing: "Not found",
  conflict: "That does not fit any more",
  invalid: "That cannot be done",
  fault: "Something went wrong",
};

const Problem: FC<{ kind: RejectionKind | "fault"; message: string }> = ({ kind, message }) => (
  <Page title={TITLES[kind]} isNarrow>
    <section class="panel hero">
      <h1>{TITLES[kind]}</h1>
      <Paragraph text={message} />
      <LinkButton href="/">Go to the start</LinkButton>
    </section>
  </Page>
);

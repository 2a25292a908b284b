// What every page shares: its headers, its files, and how it fails.
import { readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import type { Env, Hono } from "hono";
import { etag } from "hono/etag";
import type { FC } from "hono/jsx";
import { secureHeaders } from "hono/secure-headers";
import { getMimeType } from "hono/utils/mime";
import type { Logger } from "pino";
import { Rejection, type RejectionKind, STATUS_OF } from "../model/rejection.js";
import { limitBody } from "./body-limit.js";
import { FORM_LIMIT_MB } from "./forms.js";
import { Page } from "./views/layout.js";
import { LinkButton, Paragraph } from "./views/parts.js";

const ASSETS = new URL("../../assets/", import.meta.url);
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
  for (const name of readdirSync(ASSETS)) {
    const headers = { "content-type": getMimeType(name) ?? "application/octet-stream", "cache-control": "no-cache" };
    pages.get(`/assets/${name}`, etag(), async (c) => c.body(await readFile(new URL(name, ASSETS)), 200, headers));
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

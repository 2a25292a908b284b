// What every page shares: its headers and its files.
import { readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import type { Env, Hono, MiddlewareHandler } from "hono";
import { etag } from "hono/etag";
import { secureHeaders } from "hono/secure-headers";
import { getMimeType } from "hono/utils/mime";
import { Rejection } from "../model/rejection.js";
import { limitBody } from "./body-limit.js";
import { formTooLarge } from "./failure-page.js";
import { FORM_LIMIT_MB } from "./forms.js";

const ASSETS = new URL("../../assets/", import.meta.url);
const SELF = ["'self'"];
const NONE = ["'none'"];

export function pageHeaders(webUrl: string): MiddlewareHandler {
  return secureHeaders({
    contentSecurityPolicy: {
      ...{ defaultSrc: NONE, baseUri: NONE, frameAncestors: NONE },
      ...{ styleSrc: SELF, scriptSrc: SELF, imgSrc: SELF, connectSrc: SELF },
      formAction: [...SELF, new URL(webUrl).origin],
    },
    referrerPolicy: "same-origin",
    xFrameOptions: "DENY",
    // That is for whoever ends TLS to decide.
    strictTransportSecurity: false,
  });
}

export function addPageShell<E extends Env>(pages: Hono<E>, webUrl: string): void {
  pages.use(pageHeaders(webUrl), limitBody(FORM_LIMIT_MB, formTooLarge));
  for (const name of readdirSync(ASSETS)) {
    const headers = { "content-type": getMimeType(name) ?? "application/octet-stream", "cache-control": "no-cache" };
    pages.get(`/assets/${name}`, etag(), async (c) => c.body(await readFile(new URL(name, ASSETS)), 200, headers));
  }
  pages.use(async (c, next) => {
    c.header("cache-control", "no-store");
    await next();
  });
}

export function noSuchPage(): never {
  throw new Rejection("missing", "There is no such page.");
}

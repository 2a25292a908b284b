// The addresses that lead a person back to where they were.
import type { Context } from "hono";

/** It has to fit in a cookie. */
const LONGEST = 2000;
const EXPORT = /^(?:\/api\/v1)?(\/repos\/[^/?]+\/[^/?]+\/\w+)\.(?:csv|yml)(?:\?|$)/;
/** Steps on the way, which are nowhere to go back to. */
const PASSAGE = /^\/(sign-in|sign-out|auth\/.*|setup\/.*|repos\/[^/]+\/[^/]+\/unsent)$/;

/** A path of this service, with its query. Anything else could lead a fresh session to another site. */
export function ownAddress(address = ""): string {
  const [path = ""] = address.split("?");
  if (!/^(\/[\w.%-]+)+\/?$/.test(path) || /\/(\.|%2e)+(\/|$)/i.test(path) || path.length > LONGEST) return "/";
  const whole = path + new URL(address, "http://localhost").search;
  return whole.length > LONGEST ? path : whole;
}

export function addressOf(c: Context): string {
  const { pathname, search } = new URL(c.req.url);
  return ownAddress(pathname + search);
}

/** Undefined where the path has no slash to lose. */
export function withoutLastSlash(address: string): string | undefined {
  return /^([^?]+)\/(\?.*)?$/.exec(address)?.slice(1).join("");
}

export function withNext(path: string, next: string): string {
  return `${path}?${new URLSearchParams({ next })}`;
}

/** The page that the person came from, or else the one that this address belongs to. */
export function wayBack(c: Context, home = "/"): string {
  const { host, pathname } = new URL(c.req.url);
  const referrer = c.req.header("referer") ?? "";
  const from = URL.canParse(referrer) ? new URL(referrer) : undefined;
  const publicHost = c.var.publicUrl && new URL(c.var.publicUrl).host;
  if (from && [host, publicHost].includes(from.host) && from.pathname !== pathname && !PASSAGE.test(from.pathname))
    return ownAddress(from.pathname + from.search);
  if (c.req.method !== "POST") return home;
  return ownAddress(/^(\/repos\/[^/]+\/[^/]+(\/settings|\/cards\/[^/]+)?)/.exec(pathname)?.[1]);
}

/** A download shows no page, and would leave the person looking at GitHub's. So the export's own page starts it. */
export function arrivalAt(next: string): string {
  const page = EXPORT.exec(next)?.[1];
  return page === undefined ? next : `${page}?${new URLSearchParams({ download: next })}`;
}

export function downloadAskedBy(c: Context): string | undefined {
  const download = ownAddress(c.req.query("download"));
  return EXPORT.exec(download)?.[1] === c.req.path ? download : undefined;
}

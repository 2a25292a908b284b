import type { Context, MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";

type Answer = (c: Context) => Response | Promise<Response>;

export function limitBody(
  megabytes: number,
  answer: Answer = (c) => c.json({ error: `The body is over the limit of ${megabytes} MB.` }, 413),
): MiddlewareHandler {
  const maxSize = megabytes * 1024 ** 2;
  // The rest of the body is never read, so the connection cannot serve another request.
  const refuse: Answer = (c) => {
    c.header("connection", "close");
    return answer(c);
  };
  const limitStream = bodyLimit({ maxSize, onError: refuse });
  return async (c, next) => {
    if (!c.req.header("transfer-encoding"))
      return Number(c.req.header("content-length")) > maxSize ? refuse(c) : next();
    // Hono copies a request of unknown length, which Node's own Request cannot do with the adapter's stand-in.
    const { url, method, headers, body } = c.req.raw;
    c.req.raw = new Request(url, { method, headers, body, duplex: "half" });
    return limitStream(c, next);
  };
}

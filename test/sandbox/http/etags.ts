import { createHash } from "node:crypto";

/** Tags a successful read, and answers 304 to a client that already holds it. */
export async function withEtag(request: Request, response: Response): Promise<Response> {
  if (request.method !== "GET" || response.status !== 200) return response;
  const body = await response.text();
  const tag = `"${createHash("sha256").update(body).digest("hex")}"`;
  const headers = new Headers(response.headers);
  headers.set("ETag", `W/${tag}`);
  const held = request.headers.get("if-none-match")?.includes(tag);
  return new Response(held ? null : body, { status: held ? 304 : 200, headers });
}

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { unescape as percentDecode } from "node:querystring";
import { getRequestListener } from "@hono/node-server";
import { isGitPath, isPushProbe, serveGit } from "../git/smart-http.js";
import { restPath, serveRest } from "../rest/api.js";
import { advanceQueue } from "../state/merge-queue.js";
import type { Hub } from "../state/model.js";
import { isSitePath, serveSite } from "../web/exchanges.js";
import { ApiError } from "./api-error.js";
import { identify } from "./authentication.js";
import { Faults } from "./faults.js";
import { type InterceptHandler, Interceptors, type Reply, type RequestFacts } from "./interceptors.js";
import { Turns } from "./turns.js";

export interface RequestRecord {
  method: string;
  path: string;
  /** 0 when the connection was dropped in place of an answer. */
  status: number;
  login: string | undefined;
}

export async function startServer(hub: Hub) {
  const interceptors = new Interceptors();
  const faults = new Faults(({ login, path }) => login === hub.app.bot.login && !isGitPath(path));
  const turns = new Turns();
  const requests: RequestRecord[] = [];

  const listener = getRequestListener(
    async (request, { incoming, outgoing }) => {
      const facts = factsOf(hub, request);
      const handler = isPushProbe(request) ? undefined : (interceptors.take(facts) ?? faults.take(facts));
      const reply = await (handler
        ? turns.whileHolding(() => serveIntercepted(hub, request, handler))
        : serve(hub, request));
      const { method, path, login } = facts;
      requests.push({ method, path, status: reply === "disconnect" ? 0 : reply.status, login });
      if (isWrite(facts) && login && login !== hub.app.bot.login) await turns.letAppWork();
      // Node's own Date header ignores a faked clock.
      outgoing.setHeader("Date", new Date(Date.now()).toUTCString());
      // When a reused connection dies, curl silently repeats the request, which would hide a "disconnect" from git.
      if (isGitPath(path)) outgoing.setHeader("Connection", "close");
      if (reply !== "disconnect") return reply;
      incoming.socket.destroy();
      return new Response(null);
    },
    // The service may share this process, and must keep the real Request and Response.
    { overrideGlobalObjects: false },
  );
  // Idle connections are left open: closing one could race with a client's next request.
  const server = createServer({ keepAliveTimeout: 0 }, listener).listen(0, "127.0.0.1");
  await once(server, "listening");

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    interceptors,
    faults,
    turns,
    requests,
    async close(): Promise<void> {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}

function factsOf(hub: Hub, request: Request): RequestFacts {
  return {
    method: request.method,
    path: percentDecode(restPath(request)),
    query: new URL(request.url).searchParams,
    login: identify(hub, request)?.account.login,
  };
}

function isWrite({ method, path }: RequestFacts): boolean {
  return method !== "GET" && !path.endsWith("/git-upload-pack");
}

async function serve(hub: Hub, request: Request): Promise<Response> {
  try {
    if (isSitePath(request)) return await serveSite(hub, request);
    const response = await (isGitPath(new URL(request.url).pathname)
      ? serveGit(hub, request)
      : serveRest(hub, request));
    // Any write may be what a merge queue was waiting for.
    if (request.method !== "GET")
      for (const repository of hub.repositories.values()) await advanceQueue(hub, repository);
    return response;
  } catch (error) {
    if (error instanceof ApiError) return error.toResponse();
    return new ApiError(500, `The sandbox failed: ${error instanceof Error ? error.stack : error}`).toResponse();
  }
}

/** Both bodies are held whole, so that a request can still take effect after its client was killed. */
async function serveIntercepted(hub: Hub, request: Request, handler: InterceptHandler): Promise<Reply> {
  const { url, method, headers, signal } = request;
  const body = request.body && (await request.arrayBuffer().catch(() => null));
  async function proceed(): Promise<Response> {
    const response = await serve(hub, new Request(url, { method, headers, body }));
    return new Response(response.body && (await response.arrayBuffer()), response);
  }
  return handler(proceed, { body: Buffer.from(body ?? new ArrayBuffer(0)), signal });
}

import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { createAdaptorServer } from "@hono/node-server";
import type { Hono } from "hono";
import type { Environment } from "../model/environment.js";
import { UserError } from "../model/user-error.js";

/** GitHub waits no longer for a webhook's answer. */
const GRACE_MS = 10_000;

export interface Listener {
  url: string;
  /** Answers the requests that have begun. It cuts event streams off: their clients resume at another process. */
  close(): Promise<void>;
}

export async function listen(answer: Hono["fetch"], { HOST, PORT }: Environment): Promise<Listener> {
  const unanswered = new Set<Promise<Response>>();
  function fetch(request: Request, node: unknown): Promise<Response> {
    const response = Promise.resolve(answer(request, node)).finally(() => unanswered.delete(response));
    unanswered.add(response);
    return response;
  }

  const server = createAdaptorServer({ fetch, overrideGlobalObjects: false }) as Server;
  await once(server.listen(PORT, HOST), "listening").catch((error: Error) => {
    throw new UserError(`Cannot listen on ${HOST}:${PORT} (${error.message}). Set HOST or PORT to another.`);
  });
  return {
    url: `http://${HOST.includes(":") ? `[${HOST}]` : HOST}:${(server.address() as AddressInfo).port}`,
    async close() {
      const closed = once(server.close(), "close");
      await Promise.race([Promise.allSettled(unanswered), sleep(GRACE_MS, undefined, { ref: false })]);
      // The adapter has yet to write those answers.
      await nextTurn();
      server.closeAllConnections();
      await closed;
    },
  };
}

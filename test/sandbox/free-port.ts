import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";

/**
 * Below the range that the system hands out, so that no other socket takes it before its server starts, and above the
 * ports that `fetch` refuses.
 */
export async function freePort(): Promise<number> {
  for (;;) {
    const port = randomInt(11_000, 30_000);
    const server = createServer().listen(port, "127.0.0.1");
    if (!(await once(server, "listening").then(Boolean, () => false))) continue;
    await once(server.close(), "close");
    return port;
  }
}

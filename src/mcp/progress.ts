import type { RequestHandlerExtra } from "@modelcontextprotocol/sdk/shared/protocol.js";
import type { ServerNotification, ServerRequest } from "@modelcontextprotocol/sdk/types.js";

const EVERY_MS = 5000;

/** Tells a client that asked for progress what a call waits for, and regularly that it is still alive. */
export async function withProgress<T>(
  { _meta, sendNotification }: RequestHandlerExtra<ServerRequest, ServerNotification>,
  work: (report: (waitsFor: string) => void) => Promise<T>,
): Promise<T> {
  const progressToken = _meta?.progressToken;
  if (progressToken === undefined) return work(() => {});
  let [progress, message] = [0, "Working."];
  const send = (): void => {
    const params = { progressToken, progress: ++progress, message };
    sendNotification({ method: "notifications/progress", params }).catch(() => {});
  };
  const timer = setInterval(send, EVERY_MS);
  return work((waitsFor) => {
    const earlier = message;
    message = `It is ${waitsFor}.`;
    if (message !== earlier) send();
  }).finally(() => clearInterval(timer));
}

import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import { errorText } from "../model/redact.js";
import { UserError } from "../model/user-error.js";

/** The connections that Bull needs. During an outage each keeps its commands, and sends them once Redis is back. */
export interface Connections {
  client: Redis;
  subscriber: Redis;
  /** A separate connection, for a blocking command. */
  another(): Redis;
  isConnected(): boolean;
  /** A replica, or a server that is out of memory or cannot save, still answers a ping. */
  takesWrites(): Promise<boolean>;
  close(): void;
}

const MOST_LISTENERS = 100;
const WRITE_WITHIN_MS = 2000;

export async function connectRedis(url: string, onError: (error: unknown) => void): Promise<Connections> {
  const all: Redis[] = [];
  function another(): Redis {
    const connection = new Redis(url, { maxRetriesPerRequest: null, enableReadyCheck: false, keepAlive: 10_000 });
    all.push(connection);
    // Each of Bull's queues listens to the shared ones.
    return connection.setMaxListeners(MOST_LISTENERS).on("error", () => {});
  }
  function close(): void {
    // Bull reconnects a blocking connection as it closes, which may come after this.
    for (const connection of all) connection.on("connect", () => connection.disconnect()).disconnect();
  }

  const client = another();
  const tryWrite = (): Promise<"OK"> => client.set("integration-guard:probe", "", "EX", 10);
  try {
    await once(client, "ready");
    await tryWrite();
  } catch (error) {
    close();
    const cause = errorText(error) || (error as NodeJS.ErrnoException).code;
    throw new UserError(`REDIS_URL: cannot use Redis (${cause}).`);
  }
  // Report an outage once, and not for each attempt to reconnect.
  const watch = (): unknown => client.off("error", onError).once("error", onError);
  client.on("ready", watch);
  watch();
  const isConnected = (): boolean => client.status === "ready";
  async function takesWrites(): Promise<boolean> {
    // A command that was sent as the connection broke waits until that is back.
    const tooLate = sleep(WRITE_WITHIN_MS, false, { ref: false });
    return isConnected() && Promise.race([tryWrite().then(Boolean, () => false), tooLate]);
  }
  return { client, subscriber: another(), another, isConnected, takesWrites, close };
}

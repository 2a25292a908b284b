import { once } from "node:events";
import { Redis } from "ioredis";
import { errorText } from "../model/redact.js";
import { UserError } from "../model/user-error.js";

/** The connections that Bull needs. Each outlasts an outage, and keeps its commands until that is over. */
export interface Connections {
  client: Redis;
  subscriber: Redis;
  /** One of its own, for a command that blocks. */
  another(): Redis;
  isReady(): boolean;
  close(): void;
}

const MOST_LISTENERS = 100;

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
  try {
    await once(client, "ready");
    await client.ping();
  } catch (error) {
    close();
    const cause = errorText(error) || (error as NodeJS.ErrnoException).code;
    throw new UserError(`REDIS_URL: cannot connect to Redis (${cause}).`);
  }
  // Once for each outage, and not for each try to connect.
  const watch = (): unknown => client.off("error", onError).once("error", onError);
  client.on("ready", watch);
  watch();
  return { client, subscriber: another(), another, isReady: () => client.status === "ready", close };
}

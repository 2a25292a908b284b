import { requireGit } from "../git/run.js";
import { type ClientOptions, type GuardClient, modeOf } from "./guard-client.js";

/** `GUARD_URL` alone chooses the mode. A service that is down never makes a command fall back to local mode. */
export async function withClient<T>(options: ClientOptions, work: (client: GuardClient) => Promise<T>): Promise<T> {
  await requireGit();
  const client =
    modeOf(options.env) === "service"
      ? await (await import("./service-client.js")).serviceClient(options)
      : await (await import("./local-client.js")).localClient(options);
  return work(client).finally(client.close);
}

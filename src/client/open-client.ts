import { requireGit } from "../git/run.js";
import { openUserRepository } from "../git/user-repository.js";
import { type ClientOptions, type GuardClient, modeOf } from "./guard-client.js";
import { outdateSnapshot } from "./hook-files.js";

/** `GUARD_URL` alone chooses the mode. A service that is down never makes a command fall back to local mode. */
export async function withClient<T>(options: ClientOptions, work: (client: GuardClient) => Promise<T>): Promise<T> {
  await requireGit();
  const client =
    modeOf(options.env) === "service"
      ? await (await import("./service-client.js")).serviceClient(options)
      : await (await import("./local-client.js")).localClient(options);
  return work(tellingHook(client, options.repo)).finally(client.close);
}

/** These operations change who is changing what, in a way that `hook` could not see in any checkout. */
function tellingHook(client: GuardClient, repo: string): GuardClient {
  const telling =
    <Args extends unknown[], Result>(operation: (...args: Args) => Promise<Result>) =>
    async (...args: Args): Promise<Result> => {
      // A landing may remove the folder that `repo` names.
      const { commonDir } = await openUserRepository(repo);
      return operation(...args).finally(() => outdateSnapshot(commonDir));
    };
  return { ...client, declare: telling(client.declare), release: telling(client.release), land: telling(client.land) };
}

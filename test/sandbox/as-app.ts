import type { Pull } from "../support/pull.js";
import type { Repo } from "../support/repo.js";
import { appClient, clientWith } from "./fixture.js";

/** Acts with a fresh installation token, as the Guard would. */
export async function asApp(repo: Repo) {
  const { apps } = appClient(repo.sandbox).rest;
  const { id } = (await apps.getRepoInstallation(repo.address)).data;
  const { token } = (await apps.createInstallationAccessToken({ installation_id: id })).data;
  const api = clientWith(repo.sandbox, token);
  const url = repo.sandbox.cloneUrl(repo.name, { ...repo.sandbox.admin, token });
  /** Resolves to "accepted" or to what git printed. */
  function push(...args: string[]): Promise<string> {
    return repo.tree.git("push", url, ...args).then(
      () => "accepted",
      ({ stderr }) => stderr,
    );
  }
  return {
    api,
    token,
    url,
    push,
    async pushMerge(...pulls: Pull[]) {
      await repo.catchUp();
      for (const { head } of pulls) await repo.tree.git("merge", "--no-ff", "--no-edit", head);
      return push("main");
    },
    /** Resolves to "merged" or to the refusal. */
    merge({ number }: Pull, merge_method: "merge" | "squash" | "rebase" = "merge"): Promise<string> {
      return api.pulls.merge({ ...repo.address, pull_number: number, merge_method }).then(
        () => "merged",
        ({ status, response }) => `${status} ${response.data.message}`,
      );
    },
  };
}

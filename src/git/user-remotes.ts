import { withoutCredentials } from "../model/worktree/names.js";
import { gitAsUser, type UserDir, userLines } from "./as-user.js";
import { symbolicTarget } from "./user-refs.js";

export function remoteNames(dir: UserDir): Promise<string[]> {
  return userLines(dir, ["remote"]);
}

export async function remoteUrl(dir: UserDir, remote: string): Promise<string> {
  const [url = ""] = await userLines(dir, ["remote", "get-url", "--", remote]);
  return withoutCredentials(url);
}

/** `git branch --set-upstream-to` would refuse in a single-branch clone. */
export async function setUpstream(dir: UserDir, remote: string, branch: string): Promise<void> {
  await gitAsUser(dir, ["config", `branch.${branch}.remote`, remote]);
  await gitAsUser(dir, ["config", `branch.${branch}.merge`, `refs/heads/${branch}`]);
}

/** Asks the remote, unless the user has pinned `<remote>/HEAD` with git's own setting. */
export async function remoteDefaultBranch(dir: UserDir, remote: string): Promise<string | undefined> {
  const noted = (await symbolicTarget(dir, `refs/remotes/${remote}/HEAD`))?.replace(`refs/remotes/${remote}/`, "");
  const [follows] = await userLines(dir, ["config", `remote.${remote}.followRemoteHEAD`], { allowExit: [1] });
  if (noted !== undefined && follows === "never") return noted;

  const refs = ["HEAD", "refs/heads/main", "refs/heads/master"];
  const listing = (await userLines(dir, ["ls-remote", "--symref", "--", remote, ...refs])).join("\n");
  // Its HEAD may name a branch that nobody has pushed.
  return (
    /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(listing)?.[1] ?? noted ?? /^\w+\trefs\/heads\/(.+)$/m.exec(listing)?.[1]
  );
}

/**
 * How many commits of `revisions` no remote has. A single-branch clone keeps no record of what it pushes, so the
 * remotes are asked. One that does not answer counts as having none of them.
 */
export async function countUnpushed(dir: UserDir, revisions: string[]): Promise<number> {
  // Without `--missing`, a partial clone would fetch each head that it lacks.
  const args = ["rev-list", "--count", "--ignore-missing", "--missing=allow-any", "--stdin", ...revisions];
  const countWithout = async (heads: string[]): Promise<number> => {
    const input = heads.map((head) => `^${head}\n`).join("");
    return Number(await userLines(dir, [...args, "--not", "--remotes", "--"], { input }));
  };
  if ((await countWithout([])) === 0) return 0;
  const listings: string[][] = [];
  for (const remote of await remoteNames(dir)) {
    listings.push(await userLines(dir, ["ls-remote", "--heads", "--", remote]).catch(() => []));
  }
  return countWithout(listings.flat().map((line) => line.slice(0, line.indexOf("\t"))));
}

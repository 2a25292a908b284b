// GitHub keeps its own merge of each pull request at `refs/pull/N/merge`, and that is what a workflow checks out.
import { gitAsUser, type UserDir, userLines } from "./as-user.js";
import { transferOptions } from "./remote.js";

const MERGE_REF = /^refs\/(remotes\/(.+\/)?)?pull\/\d+\/merge$/;

/** The two sides of the commit, if it is such a merge. */
export async function sidesOfPullMerge(
  dir: UserDir,
  commit: string,
): Promise<{ target: string; head: string } | undefined> {
  // Only the raw commit still names its parents in a shallow clone.
  const [header = "", message] = (await gitAsUser(dir, ["cat-file", "commit", commit])).stdout.toString().split("\n\n");
  const [target, head] = header.match(/(?<=^parent )\w+$/gm) ?? [];
  if (target === undefined || head === undefined) return undefined;
  if (message?.trim() === `Merge ${head} into ${target}`) return { target, head };
  const refs = await userLines(dir, ["for-each-ref", "--format=%(refname)", `--points-at=${commit}`]);
  return refs.some((ref) => MERGE_REF.test(ref)) ? { target, head } : undefined;
}

/** Fetches from `origin`. A shallow clone gets its whole history, but past files only when something reads them. */
export async function fetchWithHistory(dir: UserDir, refspecs: string[], isShallow: boolean): Promise<void> {
  const depth = isShallow ? ["--unshallow", "--filter=blob:none"] : [];
  const flags = ["--quiet", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head", ...depth];
  await gitAsUser(dir, ["fetch", ...flags, "--", "origin", ...refspecs], transferOptions({ url: "origin" }));
}

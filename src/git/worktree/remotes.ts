import { randomUUID } from "node:crypto";
import { withoutCredentials } from "../../model/worktree/names.js";
import { gitAsOwner, ownerLines, type Site, TRANSFER_DEADLINE_MS } from "./as-owner.js";

export function remoteNames(site: Site): Promise<string[]> {
  return ownerLines(site, ["remote"]);
}

export async function remoteUrl(site: Site, remote: string): Promise<string> {
  const [url = ""] = await ownerLines(site, ["remote", "get-url", "--", remote]);
  return withoutCredentials(url);
}

/** Asks the remote. Its HEAD may name a branch that nobody has pushed, so the usual names come next. */
export async function remoteDefaultBranch(site: Site, remote: string): Promise<string | undefined> {
  const refs = ["HEAD", "refs/heads/main", "refs/heads/master"];
  const lines = await ownerLines(site, ["ls-remote", "--symref", "--", remote, ...refs]);
  const named = lines.map((line) => /^(?:ref: refs\/heads\/(.+)\tHEAD|\w+\trefs\/heads\/(.+))$/.exec(line));
  return named.map((match) => match?.[1] ?? match?.[2]).find(Boolean);
}

/** The branch's exact tip. It arrives in a ref of its own, because anyone's fetch may hold or move the tracking ref. */
export async function fetchBranch(site: Site, remote: string, branch: string): Promise<string> {
  const ref = `refs/integration-guard/fetching/${randomUUID()}`;
  const flags = ["--quiet", "--no-tags", "--no-prune", "--no-write-fetch-head", "--no-recurse-submodules", "--refmap="];
  await gitAsOwner(site, ["fetch", ...flags, "--", remote, `refs/heads/${branch}:${ref}`], {
    deadlineMs: TRANSFER_DEADLINE_MS,
  });
  const [commit = ""] = await ownerLines(site, ["rev-parse", "--verify", ref]);
  // If another fetch holds the tracking ref, that one updates it.
  await gitAsOwner(site, ["update-ref", `refs/remotes/${remote}/${branch}`, commit], { allowExit: [1, 128] });
  await gitAsOwner(site, ["update-ref", "-d", ref], { allowExit: [1] });
  return commit;
}

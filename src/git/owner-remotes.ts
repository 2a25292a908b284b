import { withoutCredentials } from "../model/worktree/names.js";
import { type OwnerDir, ownerLines } from "./owner.js";

export function remoteNames(dir: OwnerDir): Promise<string[]> {
  return ownerLines(dir, ["remote"]);
}

export async function remoteUrl(dir: OwnerDir, remote: string): Promise<string> {
  const [url = ""] = await ownerLines(dir, ["remote", "get-url", "--", remote]);
  return withoutCredentials(url);
}

/** Asks the remote. Its HEAD may name a branch that nobody has pushed, so the usual names come next. */
export async function remoteDefaultBranch(dir: OwnerDir, remote: string): Promise<string | undefined> {
  const refs = ["HEAD", "refs/heads/main", "refs/heads/master"];
  const lines = await ownerLines(dir, ["ls-remote", "--symref", "--", remote, ...refs]);
  const named = lines.map((line) => /^(?:ref: refs\/heads\/(.+)\tHEAD|\w+\trefs\/heads\/(.+))$/.exec(line));
  return named.map((match) => match?.[1] ?? match?.[2]).find(Boolean);
}

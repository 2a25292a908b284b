import { commitCommand, type NewCommit } from "./merge.js";
import { type OwnerDir, ownerLines } from "./owner.js";

export async function signsCommits(dir: OwnerDir): Promise<boolean> {
  const [value] = await ownerLines(dir, ["config", "--type=bool", "commit.gpgsign"], { allowExit: [1] });
  return value === "true";
}

/** With the key, format and program that `git commit` would use there. */
export async function createSignedCommit(dir: OwnerDir, commitToMake: NewCommit): Promise<string> {
  const { args, ...options } = commitCommand(commitToMake);
  // The message is UTF-8, whatever the user's own editor writes.
  const config = { "i18n.commitEncoding": "UTF-8" };
  const [commit = ""] = await ownerLines(dir, [...args, "--gpg-sign"], { ...options, config });
  return commit;
}

import { type UserDir, userLines } from "./as-user.js";
import { commitCommand, type NewCommit } from "./commits.js";

export async function signsCommits(dir: UserDir): Promise<boolean> {
  const [value] = await userLines(dir, ["config", "--type=bool", "commit.gpgsign"], { allowExit: [1] });
  return value === "true";
}

/** With the key, format and program that `git commit` would use there. */
export async function createSignedCommit(dir: UserDir, commitToMake: NewCommit): Promise<string> {
  const { args, ...options } = commitCommand(commitToMake);
  // The message is UTF-8, whatever the user's own editor writes.
  const config = { "i18n.commitEncoding": "UTF-8" };
  const [commit = ""] = await userLines(dir, [...args, "--gpg-sign"], { ...options, config });
  return commit;
}

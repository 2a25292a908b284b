import { errorText } from "../../model/redact.js";
import { type UserDir, userLines } from "../as-user.js";
import { endOfOutput, pushWithHook } from "../pre-push.js";
import { uploadLfsFiles, usesLfs } from "../user-content.js";

export interface PushFailure {
  /** The remote's branch has commits that this one lacks. */
  isBehind: boolean;
  words: string;
}

/** The push that its author would make from the primary checkout, with its pre-push hook. It is never forced. */
export async function pushBranch(
  home: UserDir,
  remote: string,
  { branch, head, noVerify }: { branch: string; head: string; noVerify?: boolean },
): Promise<PushFailure | undefined> {
  // LFS uploads in that hook, and a pointer must not land without its file.
  const lfsError = noVerify && (await usesLfs(home, head)) ? await uploadLfsFiles(home, remote, head) : undefined;
  if (lfsError !== undefined) return { isBehind: false, words: errorText(lfsError) };
  const result = await pushWithHook(home, remote, `${head}:refs/heads/${branch}`, noVerify ? ["--no-verify"] : []);
  if (result.code === 0) return undefined;
  return { isBehind: /\((fetch first|non-fast-forward)\)/.test(result.stdout.toString()), words: endOfOutput(result) };
}

export async function subjectOfCommit(dir: UserDir, commit: string): Promise<string | undefined> {
  const args = ["log", "--no-show-signature", "--no-merges", "--first-parent", "-1", "--format=%s", commit, "--"];
  return (await userLines(dir, args))[0];
}

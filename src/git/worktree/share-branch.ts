import { errorText } from "../../model/redact.js";
import { type OwnerDir, ownerLines, withoutGitLocation } from "../owner.js";
import { TRANSFER_DEADLINE_MS } from "../remote.js";
import { runGit } from "../run.js";

export interface PushFailure {
  /** The remote's branch has commits that this one lacks. */
  isBehind: boolean;
  words: string;
}

/** The push that its author would make, their own hooks included, since LFS uploads in one. It is never forced. */
export async function pushBranch(
  { path, env }: OwnerDir & { env: NodeJS.ProcessEnv },
  remote: string,
  branch: string,
  head: string,
): Promise<PushFailure | undefined> {
  const args = ["push", "--porcelain", "--no-follow-tags", "--", remote, `${head}:refs/heads/${branch}`];
  const { code, stdout, stderr } = await runGit(args, {
    cwd: path,
    env: { ...withoutGitLocation(env), GIT_TERMINAL_PROMPT: "0" },
    deadlineMs: TRANSFER_DEADLINE_MS,
    allowExit: [1, 128],
  });
  if (code === 0) return undefined;
  return {
    isBehind: /\((fetch first|non-fast-forward)\)/.test(stdout.toString()),
    words: errorText(`${stderr}${stdout}`.trim()),
  };
}

export async function subjectOfCommit(dir: OwnerDir, commit: string): Promise<string | undefined> {
  const [subject] = await ownerLines(dir, [
    "log",
    "--no-show-signature",
    "--no-merges",
    "--first-parent",
    "-1",
    "--format=%s",
    commit,
    "--",
  ]);
  return subject;
}

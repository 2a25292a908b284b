// The user's own pre-push hook, which is the only one of theirs that ever runs.
import { access, constants } from "node:fs/promises";
import { resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { errorText, redact } from "../model/redact.js";
import { configuredHooks, gitWithHooks, type UserDir, userLines } from "./as-user.js";
import { type PushResult, pushResultOf, type Swap } from "./push.js";
import { TRANSFER_DEADLINE_MS } from "./remote.js";
import type { RunResult } from "./run.js";
import { uploadLfsFiles, usesLfs } from "./user-content.js";

const OUTPUT_SHOWN = 1500;

/** Runs `git push` with their hooks. A relative `core.hooksPath` starts at `home`, so it never leads into a branch. */
function pushWithHook(home: UserDir, remote: string, refspec: string, flags: string[]): Promise<RunResult> {
  const config = { [`remote.${remote}.mirror`]: "false" };
  const options = { config, deadlineMs: TRANSFER_DEADLINE_MS, allowExit: [1, 128] };
  return gitWithHooks(home, ["push", "--porcelain", "--no-follow-tags", ...flags, "--", remote, refspec], options);
}

/**
 * The real push runs our own pre-push hook in place of the user's. So theirs runs in a dry run first, where git gives
 * it the arguments and input that it expects.
 */
export async function askPrePushHook(
  home: UserDir,
  remote: string,
  { branch, to }: Swap,
): Promise<PushResult | { kind: "vetoed"; output: string }> {
  if (!(await hasPrePushHook(home))) return { kind: "accepted" };
  const flags = ["--dry-run", "--recurse-submodules=no"];
  const result = await pushWithHook(home, remote, `${to}:refs/heads/${branch}`, flags);
  const isVeto = result.code === 1 && !/^!\t/m.test(result.stdout.toString());
  return isVeto ? { kind: "vetoed", output: endOfOutput(result) } : pushResultOf(result);
}

/** A hook may print a whole test run, and says last what went wrong. */
function endOfOutput({ stdout, stderr }: RunResult): string {
  const text = redact(stripVTControlCharacters(`${stdout}${stderr}`).replaceAll(/\r\n?/g, "\n").trim());
  return text.length > OUTPUT_SHOWN ? `…${text.slice(-OUTPUT_SHOWN)}` : text;
}

async function hasPrePushHook(home: UserDir): Promise<boolean> {
  if ((await configuredHooks(home)).some(({ event }) => event === "pre-push")) return true;
  const { stdout } = await gitWithHooks(home, ["rev-parse", "--git-path", "hooks/pre-push"]);
  return access(resolve(home.path, stdout.toString().trimEnd()), constants.X_OK).then(
    () => true,
    () => false,
  );
}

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

/** The subject of the newest commit on its line that is no merge, and that none of the `excluded` refs holds. */
export async function subjectOfCommit(
  dir: UserDir,
  commit: string,
  excluded: string[] = [],
): Promise<string | undefined> {
  const args = ["log", "--no-show-signature", "--no-merges", "--first-parent", "--ignore-missing", "-1", "--format=%s"];
  return (await userLines(dir, [...args, commit, "--not", ...excluded, "--"]))[0];
}

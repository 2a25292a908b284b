// The user's own pre-push hook, which is the only one of theirs that ever runs.
import { access, constants } from "node:fs/promises";
import { resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { redact } from "../model/redact.js";
import { configuredHooks, gitWithHooks, type UserDir } from "./as-user.js";
import { type PushResult, pushResultOf, type Swap } from "./push.js";
import { TRANSFER_DEADLINE_MS } from "./remote.js";
import type { RunResult } from "./run.js";

const OUTPUT_SHOWN = 1500;

/** Runs `git push` with their hooks. A relative `core.hooksPath` starts at `home`, so it never leads into a branch. */
export function pushWithHook(home: UserDir, remote: string, refspec: string, flags: string[]): Promise<RunResult> {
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
  const result = await pushWithHook(home, remote, `${to}:refs/heads/${branch}`, [
    "--dry-run",
    "--recurse-submodules=no",
  ]);
  const isVeto = result.code === 1 && !/^!\t/m.test(result.stdout.toString());
  return isVeto ? { kind: "vetoed", output: endOfOutput(result) } : pushResultOf(result);
}

/** A hook may print a whole test run, and says last what went wrong. */
export function endOfOutput({ stdout, stderr }: RunResult): string {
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

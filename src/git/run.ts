import { execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { errorText } from "../model/redact.js";
import { UserError } from "../model/user-error.js";

export const DEADLINE_MS = 120_000;
export const OUTPUT_LIMIT_BYTES = 1024 ** 3;
const HALF_MADE_WORKTREE = /(bad object|failed to read) .*worktrees\//;
const MOST_TRIES = 6;

export interface RunOptions {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  input?: string;
  deadlineMs?: number;
  /** Exit codes other than 0 that are not errors. */
  allowExit?: number[];
}

export interface RunResult {
  code: number;
  stdout: Buffer;
  stderr: string;
}

export class GitError extends Error {
  /** An error that comes from a worker has lost its class, and kept its name. */
  override name = "GitError";

  static of([command]: string[], detail: string): GitError {
    return new GitError(errorText(`git ${command} failed: ${detail.trim()}`));
  }
}

/** Runs git to its end, with no shell and with a deadline. */
export function runGit(args: string[], options: RunOptions = {}): Promise<RunResult> {
  const { cwd, env, input, deadlineMs = DEADLINE_MS, allowExit = [] } = options;
  return new Promise((resolve, reject) => {
    const child = execFile(
      "git",
      args,
      { cwd, env, encoding: "buffer", timeout: deadlineMs, maxBuffer: OUTPUT_LIMIT_BYTES },
      (error, stdout, stderr) => {
        const code = error ? error.code : 0;
        if (typeof code === "number" && (code === 0 || allowExit.includes(code))) {
          resolve({ code, stdout, stderr: stderr.toString() });
        } else {
          const timedOut = error?.killed ? `no answer within ${deadlineMs / 1000} s` : "";
          reject(GitError.of(args, timedOut || stderr.toString() || String(error?.message)));
        }
      },
    );
    // git may exit before it reads its input. The exit code then says what went wrong.
    child.stdin?.on("error", () => {}).end(input);
  });
}

let version: string | undefined;

/** `wanted` is a version such as `2.38`. git is asked for its own only once. */
export async function isGitOlderThan(wanted: string): Promise<boolean> {
  version ??= /\d+\.\d+/.exec((await runGit(["version"])).stdout.toString())?.[0] ?? "0.0";
  return version.localeCompare(wanted, "en", { numeric: true }) < 0;
}

export async function requireGit(): Promise<void> {
  const isTooOld = await isGitOlderThan("2.38").catch(() => {
    throw new UserError("git was not found on PATH. Install git 2.38 or newer.");
  });
  if (isTooOld) throw new UserError(`git ${version} is too old. Install git 2.38 or newer.`);
}

/** A command that reads every worktree fails while another process adds or removes one, so it is retried. */
export async function retryOnWorktreeRace<T>(command: () => Promise<T>): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await command();
    } catch (error) {
      if (!(error instanceof GitError && HALF_MADE_WORKTREE.test(error.message)) || tries === MOST_TRIES) throw error;
      await sleep(tries * 100);
    }
  }
}

import { devNull } from "node:os";
import { basename, dirname } from "node:path";
import { UserError } from "../model/user-error.js";
import type { GitOptions } from "./git-dir.js";
import type { Identity } from "./merge.js";
import { type RunResult, runGit } from "./run.js";
import type { UserRepository } from "./user-repository.js";
import { withoutGitLocation } from "./worktree/as-owner.js";

/** A repository together with its user's environment, which holds their credentials and their identity. */
export interface Owner {
  repository: UserRepository;
  env: NodeJS.ProcessEnv;
}

const NO_SIDE_EFFECTS = {
  "core.hooksPath": devNull,
  "core.fsmonitor": "false",
  "gc.auto": "0",
  "maintenance.auto": "false",
};

/** Runs git with the owner's configuration, but with none of their hooks and with no prompt. Never merge with it. */
export function gitAs(owner: Owner, args: string[], { config, env, ...options }: GitOptions = {}): Promise<RunResult> {
  const variables: NodeJS.ProcessEnv = {
    ...withoutGitLocation(owner.env),
    GIT_TERMINAL_PROMPT: "0",
    LC_ALL: "C",
    ...env,
  };
  let count = Number(owner.env.GIT_CONFIG_COUNT ?? 0);
  for (const [key, value] of Object.entries({ ...NO_SIDE_EFFECTS, ...config })) {
    variables[`GIT_CONFIG_KEY_${count}`] = key;
    variables[`GIT_CONFIG_VALUE_${count++}`] = value;
  }
  // Any linked worktree may be removed meanwhile, and a remote's relative path starts from the primary one.
  const { commonDir } = owner.repository;
  const cwd = basename(commonDir) === ".git" ? dirname(commonDir) : commonDir;
  return runGit(args, { cwd, ...options, env: { ...variables, GIT_CONFIG_COUNT: String(count) } });
}

export async function linesAs(owner: Owner, args: string[], options?: GitOptions): Promise<string[]> {
  const { stdout } = await gitAs(owner, args, options);
  return stdout.toString().split("\n").filter(Boolean);
}

/** Who would author a commit made where the command was started. */
export async function identityOf(owner: Owner): Promise<Identity> {
  const [line = ""] = await linesAs(owner, ["var", "GIT_AUTHOR_IDENT"], {
    cwd: owner.repository.path,
    allowExit: [128],
  });
  const [, name, email] = /^(.*) <(.*)> /.exec(line) ?? [];
  if (name !== undefined && email !== undefined) return { name, email };
  throw new UserError("git does not know who you are. Set `user.name` and `user.email` with `git config`.");
}

/** Whether a tracked file differs from HEAD. It leaves the index as it is. */
export async function hasUncommittedChanges(owner: Owner, path: string): Promise<boolean> {
  const args = ["status", "--porcelain", "--untracked-files=no", "--ignore-submodules"];
  return (await linesAs(owner, args, { cwd: path, env: { GIT_OPTIONAL_LOCKS: "0" } })).length > 0;
}

import { devNull } from "node:os";
import { basename, dirname } from "node:path";
import { type GitOptions, withConfig } from "./git-dir.js";
import { isGitOlderThan, type RunResult, runGit } from "./run.js";
import type { UserRepository } from "./user-repository.js";

/** A folder of someone's own repository, in which git runs with their configuration. */
export interface UserDir {
  path: string;
  /** Naming it keeps git from finding some enclosing repository instead. */
  gitDir?: string;
  /** Holds their credentials and their identity. By default this process's. */
  env?: NodeJS.ProcessEnv;
}

export type WorktreeDir = UserDir & { gitDir: string };

// A hook or an alias that starts us leaves these set, and they would point git at the wrong checkout.
const LOCATING = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|\w+_PATHSPECS)$/;

const QUIET_ENV = { GIT_OPTIONAL_LOCKS: "0", LANGUAGE: "en" };

const NO_SIDE_EFFECTS = {
  "core.hooksPath": devNull,
  "core.fsmonitor": "false",
  "gc.auto": "0",
  "maintenance.auto": "false",
  "submodule.recurse": "false",
};

/** These commands run no hooks, so they need no search for configured ones. */
const READS = new Set(
  `cat-file check-ref-format config diff-tree for-each-ref hash-object log ls-files ls-remote merge-base remote rev-list
   rev-parse status var`.split(/\s+/),
);

/** Where git runs for the whole repository. It outlasts the worktrees, and a remote's relative path starts here. */
export function homeOf({ commonDir }: UserRepository): string {
  return basename(commonDir) === ".git" ? dirname(commonDir) : commonDir;
}

export function withoutGitLocation(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !LOCATING.test(name)));
}

/** Runs git with the user's credentials and filters, but no hooks or prompts. Never use it for a verdict. */
export async function gitAsUser(dir: UserDir, args: string[], options: GitOptions = {}): Promise<RunResult> {
  const hooksOff = READS.has(args[0] ?? "") ? {} : await configuredHooksOff(dir, options.env);
  const config = { ...NO_SIDE_EFFECTS, ...hooksOff, ...options.config };
  return gitWithHooks(dir, args, { ...options, config, env: { ...QUIET_ENV, ...options.env } });
}

/** Runs git as the user would, hooks included, except that it asks for no password. */
export function gitWithHooks(
  { path, gitDir, env: inherited = process.env }: UserDir,
  args: string[],
  { config = {}, env, ...options }: GitOptions = {},
): Promise<RunResult> {
  const location = gitDir && { GIT_DIR: gitDir, GIT_WORK_TREE: path };
  const variables = { ...withoutGitLocation(inherited), GIT_TERMINAL_PROMPT: "0", ...location, ...env };
  return runGit(args, { ...options, cwd: path, env: withConfig(variables, config) });
}

/** From git 2.54, hooks can stand in configuration, where `core.hooksPath` does not reach them. */
export async function configuredHooks(
  dir: UserDir,
  env?: NodeJS.ProcessEnv,
): Promise<{ name: string; event: string }[]> {
  if (await isGitOlderThan("2.54")) return [];
  const args = ["config", "-z", "--get-regexp", "^hook\\..+\\.event$"];
  return (await userFields(dir, args, { env, allowExit: [1] })).map((field) => {
    const [key = "", event = ""] = field.split("\n");
    return { name: key.slice("hook.".length, -".event".length), event };
  });
}

export async function configuredHooksOff(dir: UserDir, env?: NodeJS.ProcessEnv): Promise<Record<string, string>> {
  return Object.fromEntries((await configuredHooks(dir, env)).map(({ name }) => [`hook.${name}.enabled`, "false"]));
}

export async function userLines(dir: UserDir, args: string[], options?: GitOptions): Promise<string[]> {
  const { stdout } = await gitAsUser(dir, args, options);
  return stdout.toString().split("\n").filter(Boolean);
}

/** The fields of a command that was given `-z`. */
export async function userFields(dir: UserDir, args: string[], options?: GitOptions): Promise<string[]> {
  const { stdout } = await gitAsUser(dir, args, options);
  return stdout.toString().split("\0").filter(Boolean);
}

import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { devNull } from "node:os";
import { type RunOptions, type RunResult, runGit } from "./run.js";

/** A bare git directory of our own. It is a plain value, so it can be handed to a worker. */
export interface GitDir {
  path: string;
  /** Another repository's object folder, used in place of our own. */
  objects?: string;
}

export interface GitOptions extends RunOptions {
  /** Passed in the environment, so a secret reaches neither the process list nor a file. */
  config?: Record<string, string>;
}

const INHERITED = /^(PATH|TMPDIR|TEMP|SYSTEMROOT|GIT_EXEC_PATH|GIT_SSL_CA(INFO|PATH)|SSL_CERT_(FILE|DIR)|\w+_PROXY)$/i;

const SEALED_ENV = {
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_CONFIG_GLOBAL: devNull,
  GIT_ATTR_NOSYSTEM: "1",
  GIT_LITERAL_PATHSPECS: "1",
  GIT_NO_REPLACE_OBJECTS: "1",
  GIT_TERMINAL_PROMPT: "0",
  LC_ALL: "C",
};

const SEALED_CONFIG = { "core.hooksPath": devNull, "gc.auto": "0", "maintenance.auto": "false" };

const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name)));

/** The environment of a git process that sees no user's or system's hooks, filters, merge drivers or secrets. */
function sealedEnv(dir: GitDir, config: Record<string, string> = {}): NodeJS.ProcessEnv {
  const location = { GIT_DIR: dir.path, GIT_OBJECT_DIRECTORY: dir.objects };
  return withConfig({ ...inherited, ...SEALED_ENV, ...location }, { ...SEALED_CONFIG, ...config });
}

/** Adds to the configuration that `env` already passes to git. */
export function withConfig(env: NodeJS.ProcessEnv, config: Record<string, string>): NodeJS.ProcessEnv {
  const result = { ...env };
  let count = Number(env.GIT_CONFIG_COUNT ?? 0);
  for (const [key, value] of Object.entries(config)) {
    result[`GIT_CONFIG_KEY_${count}`] = key;
    result[`GIT_CONFIG_VALUE_${count++}`] = value;
  }
  return { ...result, GIT_CONFIG_COUNT: String(count) };
}

export function git(dir: GitDir, args: string[], { config, env, ...options }: GitOptions = {}): Promise<RunResult> {
  return runGit(args, { cwd: dir.path, ...options, env: { ...sealedEnv(dir, config), ...env } });
}

/** A git that goes on running. */
export function startGit(dir: GitDir, args: string[], env?: NodeJS.ProcessEnv): ChildProcessWithoutNullStreams {
  return spawn("git", args, { cwd: dir.path, env: { ...sealedEnv(dir), ...env } });
}

export async function gitLines(dir: GitDir, args: string[], options?: GitOptions): Promise<string[]> {
  const { stdout } = await git(dir, args, options);
  return stdout.toString().split("\n").filter(Boolean);
}

/** The fields of a command that was given `-z`. */
export async function gitFields(dir: GitDir, args: string[], options?: GitOptions): Promise<string[]> {
  const { stdout } = await git(dir, args, options);
  return stdout.toString().split("\0").slice(0, -1);
}

/** `path` must be an existing, empty folder. */
export async function initGitDir(path: string, objectFormat = "sha1"): Promise<void> {
  await git({ path }, ["init", "--quiet", "--bare", "--template=", `--object-format=${objectFormat}`]);
}

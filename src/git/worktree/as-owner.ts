import { devNull } from "node:os";
import { type RunOptions, type RunResult, runGit } from "../run.js";

export const TRANSFER_DEADLINE_MS = 15 * 60_000;

/** Where git runs. Naming `gitDir` keeps it from finding some enclosing repository instead. */
export interface Site {
  path: string;
  gitDir?: string;
}

// A hook or an alias that starts us leaves these set, and they would point git at the wrong checkout.
const LOCATING = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|\w+_PATHSPECS)$/;

const CONFIG = {
  "core.hooksPath": devNull,
  "core.fsmonitor": "false",
  "gc.auto": "0",
  "maintenance.auto": "false",
  "submodule.recurse": "false",
};

export function withoutGitLocation(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !LOCATING.test(name)));
}

/** git with the user's own configuration, which holds their credentials and LFS. No hook runs, and a read writes no index. */
export function gitAsOwner({ path, gitDir }: Site, args: string[], options: RunOptions = {}): Promise<RunResult> {
  const env: NodeJS.ProcessEnv = { ...withoutGitLocation(process.env), GIT_OPTIONAL_LOCKS: "0", LANGUAGE: "en" };
  let count = Number(env.GIT_CONFIG_COUNT ?? 0);
  for (const [key, value] of Object.entries(CONFIG)) {
    env[`GIT_CONFIG_KEY_${count}`] = key;
    env[`GIT_CONFIG_VALUE_${count++}`] = value;
  }
  const location = gitDir && { GIT_DIR: gitDir, GIT_WORK_TREE: path };
  return runGit(args, {
    ...options,
    cwd: path,
    env: { ...env, GIT_CONFIG_COUNT: String(count), ...location, ...options.env },
  });
}

export async function ownerLines(site: Site, args: string[], options?: RunOptions): Promise<string[]> {
  const { stdout } = await gitAsOwner(site, args, options);
  return stdout.toString().split("\n").filter(Boolean);
}

/** The fields of a command that was given `-z`. */
export async function ownerFields(site: Site, args: string[], options?: RunOptions): Promise<string[]> {
  const { stdout } = await gitAsOwner(site, args, options);
  return stdout.toString().split("\0").filter(Boolean);
}

import { execFileSync } from "node:child_process";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "vitest";
import type { Project } from "./project.js";

const REAL_GIT = execFileSync("sh", ["-c", "command -v git"]).toString().trim();

/** Gives the environment in which a command dies at some point. `kill -9 0` ends its whole process group. */
export type Crash = (project: Project) => Promise<Record<string, string>>;

/** Runs `script` in place of the git command whose arguments start with `words`. In it, `real` runs that command. */
export function atGit(words: string, script: string): Crash {
  return async ({ folder }) => {
    await mkdir(join(folder, "bin"), { recursive: true });
    const shim = `#!/bin/sh\nreal() { '${REAL_GIT}' "$@"; }\ncase "$*" in "${words}"*) ${script};; *) real "$@";; esac\n`;
    await writeFile(join(folder, "bin", "git"), shim, { mode: 0o755 });
    return { PATH: `${join(folder, "bin")}:${process.env.PATH}` };
  };
}

export const beforeGit = (words: string) => atGit(words, "kill -9 0");
export const afterGit = (words: string) => atGit(words, 'real "$@"; kill -9 0');

/** Dies with git, while git writes the file `z.bin`. */
export const duringCheckout: Crash = async ({ primary }) => {
  await primary.write({ ".git/info/attributes": "z.bin filter=fatal\n" });
  return { GIT_CONFIG_COUNT: "1", GIT_CONFIG_KEY_0: "filter.fatal.smudge", GIT_CONFIG_VALUE_0: "kill -9 0" };
};

export function afterFileOperation(operation: "rename" | "rm", pattern: string): Crash {
  const preload = new URL("kill-after.mjs", import.meta.url);
  return async () => ({ NODE_OPTIONS: `--import=${preload}`, KILL_AFTER: `${operation} ${pattern}` });
}

/** Runs the real command until it is killed, and answers the manifest that it left. */
export async function crash(project: Project, how: Crash, args: string[]) {
  const { signal, stderr } = await project.start(args, { env: await how(project) }).ended;
  expect(signal, stderr).toBe("SIGKILL");
  return (await project.listed())?.manifest;
}

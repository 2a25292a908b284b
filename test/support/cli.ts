import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { gitEnv } from "./work-tree.js";

export const BUILT_CLI = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

/** Runs the built `integration-guard`, or another Node script. */
export function run(args: string[], { cwd = undefined, env = {}, script = [BUILT_CLI], input = undefined } = {}) {
  return new Promise<{ code: number; stdout: string; stderr: string }>((resolve) => {
    const child = execFile(
      process.execPath,
      [...script, ...args],
      { cwd, env: { ...gitEnv, ...env } },
      (error, stdout, stderr) => resolve({ code: error ? Number(error.code) : 0, stdout, stderr }),
    );
    if (input !== undefined) child.stdin.end(input);
  });
}

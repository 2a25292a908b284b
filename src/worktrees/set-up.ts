// Makes a checkout fit to run. It needs no branch and no manifest.
import { gitAsUser } from "../git/as-user.js";
import { runShell, type ShellOptions } from "../git/worktree/shell.js";
import type { ShellResult } from "../model/worktree/shell-result.js";
import { copyIncluded } from "./included-files.js";
import { reservePorts } from "./ports.js";
import type { Workspace } from "./workspace.js";

export const TIME_LIMIT_MS = 30 * 60_000;

export interface SetUpOptions extends Partial<ShellOptions> {
  /** Overwrites earlier copies of the included files, for a checkout in which nobody edits. */
  replace?: boolean;
}

export interface FolderSetUp {
  copied: string[];
  /** Absent when no set-up command is configured. */
  result?: ShellResult;
}

/** Copies the included files, and then runs the user's set-up command. */
export async function setUpFolder(
  workspace: Workspace,
  folder: string,
  { replace, ...options }: SetUpOptions = {},
): Promise<FolderSetUp> {
  const copied = await copyIncluded(workspace, folder, replace);
  const command = await configuredCommand(workspace, "setup");
  return command === undefined
    ? { copied }
    : { copied, result: await runInFolder(workspace, folder, command, options) };
}

/** Commands come from git's configuration, since any branch can change a file in the repository. */
export async function configuredCommand({ home }: Workspace, name: "setup" | "test"): Promise<string | undefined> {
  const { stdout } = await gitAsUser(home, ["config", "--get", `integration-guard.${name}`], { allowExit: [1] });
  return stdout.toString().trim() || undefined;
}

/** Runs a shell command with the folder's `GUARD_PORT`, and by default in the environment of whoever asked. */
export async function runInFolder(
  workspace: Workspace,
  folder: string,
  command: string,
  { env = workspace.home.env, timeoutMs = TIME_LIMIT_MS, ...options }: Partial<ShellOptions> = {},
): Promise<ShellResult> {
  const GUARD_PORT = String(await reservePorts(workspace, folder));
  return runShell(folder, command, { ...options, env: { ...env, GUARD_PORT }, timeoutMs });
}

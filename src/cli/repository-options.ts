import type { Command } from "commander";

export interface RepositoryOptions {
  repo: string;
  remote?: string;
  target?: string;
  json?: boolean;
}

/** For the commands that work through the service when `GUARD_URL` is set, and locally otherwise. */
export function addRepositoryOptions(command: Command, { json = true } = {}): Command {
  command
    .option("--target <name>", "the branch to land on (default: the remote's default branch, else main or master)")
    .option("--remote <name>", "the remote that holds the target (default: origin)")
    .option("--repo <path>", "the repository, which may be bare", ".");
  return json ? command.option("--json", "print one JSON document") : command;
}

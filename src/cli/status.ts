import type { Command } from "commander";
import { addRepositoryOptions } from "./repository-options.js";

export function addStatus(program: Command): void {
  const command = program
    .command("status")
    .description("list each live branch with its verdict, overlaps, live run and uncommitted work")
    .option("--all", "also list the last day's landings, which --json always does")
    .option("--symbols, --verbose", "show each card in full, with its files, symbols and next steps")
    .option("--quick", "with no server: judge nothing anew, and show the last verdicts")
    .option("--watch", "keep running, and print again on each change");
  addRepositoryOptions(command).action(async (options) => (await import("./status-action.js")).status(options));
}

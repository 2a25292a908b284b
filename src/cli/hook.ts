import type { Command } from "commander";

export function addHook(program: Command): void {
  program
    .command("hook")
    .description("read an agent client's edit event on standard input, and warn of others' work in that file")
    .action(async () => (await import("./hook-action.js")).hook());
}

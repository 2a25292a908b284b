import type { Command } from "commander";
import { addRepositoryOptions, type RepositoryOptions } from "./repository-options.js";

type StatusOptions = RepositoryOptions & { symbols?: boolean };

export function addStatus(program: Command): void {
  const command = program
    .command("status")
    .description("list who is doing what: cards, declarations, overlaps, and what each waits for")
    .option("--symbols", "with no server: also parse new commits for their symbols, which loads the compiler");
  addRepositoryOptions(command).action(async ({ json, symbols, ...options }: StatusOptions) => {
    const { withClient } = await import("../client/open-client.js");
    const { statusInTerminal } = await import("../messages/status.js");
    await withClient({ ...options, env: process.env }, async ({ mode, list }) => {
      const cards = await list({ filesOnly: !symbols });
      console.log(json ? JSON.stringify({ mode, cards }, null, 2) : statusInTerminal(mode, cards));
    });
  });
}

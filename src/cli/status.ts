import type { Command } from "commander";
import { addRepositoryOptions, type RepositoryOptions } from "./repository-options.js";

export function addStatus(program: Command): void {
  const command = program
    .command("status")
    .description("list who is doing what: cards, declarations, overlaps, and what each waits for")
    .option("--symbols", "with no server: also parse new commits for their symbols, which loads the compiler");
  addRepositoryOptions(command).action(
    async ({ json, symbols, ...options }: RepositoryOptions & { symbols?: boolean }) => {
      const [{ withClient }, { statusInTerminal }] = await Promise.all([
        import("../client/open-client.js"),
        import("../messages/status.js"),
      ]);
      await withClient({ ...options, env: process.env }, async (client) => {
        const cards = await client.list({ filesOnly: !symbols });
        console.log(
          json ? JSON.stringify({ mode: client.mode, cards }, null, 2) : statusInTerminal(client.mode, cards),
        );
      });
    },
  );
}

import type { Command } from "commander";
import { addPlaceOptions, type PlaceOptions } from "./place-options.js";

export function addStatus(program: Command): void {
  const command = program
    .command("status")
    .description("list who is doing what: cards, declarations, overlaps, and what each waits for")
    .option("--symbols", "with no server: also parse new commits for their symbols, which loads the compiler");
  addPlaceOptions(command).action(async ({ json, symbols, ...place }: PlaceOptions & { symbols?: boolean }) => {
    const [{ withDesk }, { statusInTerminal }] = await Promise.all([
      import("../client/open-desk.js"),
      import("../messages/status.js"),
    ]);
    await withDesk({ ...place, env: process.env }, async (desk) => {
      const cards = await desk.list({ filesOnly: !symbols });
      console.log(json ? JSON.stringify({ mode: desk.mode, cards }, null, 2) : statusInTerminal(desk.mode, cards));
    });
  });
}

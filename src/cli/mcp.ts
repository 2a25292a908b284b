import type { Command } from "commander";
import { addPlaceOptions, type PlaceOptions } from "./place-options.js";

export function addMcp(program: Command): void {
  const command = program.command("mcp").description("serve an agent's tools over MCP, on standard input and output");
  addPlaceOptions(command, { json: false }).action(async (place: PlaceOptions) => {
    const { serveOnStdio } = await import("../mcp/server.js");
    await serveOnStdio({ ...place, env: process.env }, program.version() ?? "");
  });
}

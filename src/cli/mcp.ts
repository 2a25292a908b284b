import type { Command } from "commander";
import { addRepositoryOptions, type RepositoryOptions } from "./repository-options.js";

export function addMcp(program: Command): void {
  const command = program.command("mcp").description("serve an agent's tools over MCP, on standard input and output");
  addRepositoryOptions(command, { json: false }).action(async (options: RepositoryOptions) => {
    const { serveOnStdio } = await import("../mcp/server.js");
    await serveOnStdio({ ...options, env: process.env }, program.version() ?? "");
  });
}

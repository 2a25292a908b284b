import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { onTestFinished } from "vitest";
import { BUILT_CLI } from "../support/cli.js";
import { gitEnv, type WorkTree } from "../support/work-tree.js";

/** A coding agent: a checkout, and its own `integration-guard mcp` process behind the SDK's client. */
export class Agent {
  readonly client = new Client({ name: "agent", version: "1" });

  private constructor(readonly tree: WorkTree) {}

  static async start(tree: WorkTree, env: Record<string, string> = {}) {
    const agent = new Agent(tree);
    const server = { command: process.execPath, args: [BUILT_CLI, "mcp"], cwd: tree.path, env: { ...gitEnv, ...env } };
    onTestFinished(() => agent.client.close());
    await agent.client.connect(new StdioClientTransport(server));
    // From here on, the client holds each reply to its tool's schema.
    await agent.client.listTools();
    return agent;
  }

  async call(name: string, args: object = {}) {
    const { isError, content, structuredContent } = await this.client.callTool({ name, arguments: { ...args } });
    if (isError) throw new Error(content[0].text);
    return structuredContent;
  }

  /** Calls again while it is told to, as its description asks. */
  async complete(args: object = {}) {
    const reply = await this.call("complete_workspace_card", args);
    return reply.outcome === "waiting" ? this.call("complete_workspace_card", args) : reply;
  }
}

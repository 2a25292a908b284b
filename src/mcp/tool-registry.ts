import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import {
  type CallToolResult,
  type Tool as ListedTool,
  ListToolsRequestSchema,
  type ToolAnnotations,
} from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import { type ClientOptions, modeOf } from "../client/guard-client.js";
import { errorText } from "../model/redact.js";
import { modeSchema } from "../model/views.js";
import { withProgress } from "./progress.js";

export const branchInput = {
  branch: z.string().nullish().describe("Your branch. By default the one that is checked out where this server runs"),
};

export interface ToolCall {
  /** Aborted when the client cancels the call. */
  signal: AbortSignal;
  report(waitsFor: string): void;
}

export interface Tool<Input extends z.ZodObject, Output extends z.ZodRawShape> {
  title: string;
  description: string;
  /** It must not drop a misspelt key: without its `branch`, a tool would act on another one. */
  input: Input;
  output: Output;
  annotations: ToolAnnotations;
  run(input: z.infer<Input>, call: ToolCall): Promise<z.infer<z.ZodObject<Output>>>;
}

/** Gives every tool one form of reply, and ends whatever the tools have left running. */
export class ToolRegistry {
  readonly #endings: (() => Promise<void> | void)[] = [];
  readonly #listed: ListedTool[] = [];
  readonly #calls = new Set<Promise<unknown>>();

  constructor(
    private readonly server: McpServer,
    readonly options: ClientOptions,
  ) {}

  add<Input extends z.ZodObject, Output extends z.ZodRawShape>(name: string, tool: Tool<Input, Output>): void {
    const { title, description, annotations, input, output } = tool;
    const mode = modeOf(this.options.env);
    const outputSchema = z.object({ mode: modeSchema, ...output });
    const answer = async (args: unknown, call: ToolCall): Promise<CallToolResult> => {
      try {
        const structuredContent = { mode, ...(await tool.run(args as z.infer<Input>, call)) };
        // As JSON, another agent's words stay inside their quotes.
        return { structuredContent, content: [{ type: "text", text: JSON.stringify(structuredContent) }] };
      } catch (error) {
        return { isError: true, content: [{ type: "text", text: `${errorText(error)}\n(${mode} mode)` }] };
      }
    };
    const config = { title, description, annotations, inputSchema: input as z.ZodObject, outputSchema };
    this.server.registerTool(name, config, (args, extra) => {
      const call = withProgress(extra, (report) => answer(args, { signal: extra.signal, report })).finally(() =>
        this.#calls.delete(call),
      );
      this.#calls.add(call);
      return call;
    });
    const schemas = { inputSchema: jsonSchemaOf(input, "input"), outputSchema: jsonSchemaOf(outputSchema, "output") };
    this.#listed.push({ name, title, description, annotations, ...schemas });
    // The SDK's own list is in JSON Schema draft-07, which Claude's clients reject.
    this.server.server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: this.#listed }));
  }

  on(branch: string | null | undefined): ClientOptions {
    return { ...this.options, branch: branch ?? undefined };
  }

  onClose(end: () => Promise<void> | void): void {
    this.#endings.push(end);
  }

  /** A script may send its calls and hang up at once, so those are answered first. */
  async close(): Promise<void> {
    await Promise.all(this.#calls);
    await Promise.all(this.#endings.map((end) => end()));
  }
}

/** In 2020-12, which is MCP's default. It goes unnamed, since older clients reject that name. */
function jsonSchemaOf(schema: z.ZodObject, io: "input" | "output"): ListedTool["inputSchema"] {
  const override = io === "input" ? offerFirstForm : undefined;
  const { $schema: _, ...unnamed } = z.toJSONSchema(schema, { io, override });
  // A tool that takes unknown keys does so only to report them.
  return { ...unnamed, additionalProperties: false } as ListedTool["inputSchema"];
}

/** Some clients give a model only one type for each argument. Its other forms, such as null, are still accepted. */
function offerFirstForm({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  while (jsonSchema.anyOf) {
    const [first] = jsonSchema.anyOf;
    delete jsonSchema.anyOf;
    Object.assign(jsonSchema, first);
  }
}

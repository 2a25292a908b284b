// Each agent client's files, in the format that its maker documents.
import { stringify as stringifyToml } from "smol-toml";
import { AGENTS_HEADING, INLINE_SERVERS, unexpectedValue } from "../messages/init.js";
import type { AgentClient } from "../model/agent-client.js";
import { UserError } from "../model/user-error.js";
import { type FileEdit, isTable, jsonAt, readToml, withJson, withParagraphs } from "./file-edits.js";

const PROGRAM = "integration-guard";
const SERVER = { command: PROGRAM, args: ["mcp"] };
const HOOK = { command: `${PROGRAM} hook`, timeout: 15 };

/** Codex gives a server only the variables that it is told to. */
const PASSED_ON = ["GUARD_URL", "GITHUB_TOKEN", "GH_TOKEN", "SSH_AUTH_SOCK", "GUARD_RUN_ID", "GUARD_CLAIM_ID"];

/** `signs` are the files that show a client to be in use. */
export const CLIENT_FILES: Record<AgentClient, { signs: string[]; edits: FileEdit[] }> = {
  claude: {
    signs: [".claude", ".mcp.json", "CLAUDE.md"],
    edits: [
      { path: ".mcp.json", edit: (text) => withJsonServer(text, SERVER) },
      { path: ".claude/settings.json", edit: (text) => withPreToolUse(text, "Edit|Write|MultiEdit|NotebookEdit") },
      { path: "CLAUDE.md", edit: withAgentsImport },
    ],
  },
  codex: {
    signs: [".codex"],
    edits: [
      { path: ".codex/config.toml", edit: withTomlServer },
      { path: ".codex/hooks.json", edit: (text) => withPreToolUse(text, "apply_patch") },
    ],
  },
  cursor: {
    signs: [".cursor", ".cursorrules"],
    edits: [
      {
        path: ".cursor/mcp.json",
        // biome-ignore lint/suspicious/noTemplateCurlyInString: Cursor fills it in.
        edit: (text) => withJsonServer(text, { ...SERVER, args: ["mcp", "--repo", "${workspaceFolder}"] }),
      },
      { path: ".cursor/hooks.json", edit: withCursorHook },
    ],
  },
};

function withJsonServer(text: string, server: object): string {
  const name = nameAmong(jsonAt(text, ["mcpServers"]), "mcpServers");
  return name === undefined ? text : withJson(text, ["mcpServers", name], server);
}

function withTomlServer(text: string): string {
  const name = nameAmong(readToml(text).mcp_servers, "mcp_servers");
  if (name === undefined) return text;
  const edited = withParagraphs(text, stringifyToml({ mcp_servers: { [name]: { ...SERVER, env_vars: PASSED_ON } } }));
  try {
    readToml(edited);
  } catch {
    throw new UserError(INLINE_SERVERS);
  }
  return edited;
}

/** Undefined if the Guard is among the servers already, under whatever name. */
function nameAmong(servers: unknown = {}, key: string): string | undefined {
  if (!isTable(servers)) throw new UserError(unexpectedValue([key], "an object"));
  if (PROGRAM in servers || runs("mcp", Object.values(servers))) return undefined;
  return "guard" in servers ? PROGRAM : "guard";
}

function withPreToolUse(text: string, matcher: string): string {
  return withHook(text, "PreToolUse", { matcher, hooks: [{ type: "command", ...HOOK }] });
}

function withCursorHook(text: string): string {
  const versioned = jsonAt(text, ["version"]) === undefined ? withJson(text, ["version"], 1) : text;
  return withHook(versioned, "postToolUse", { ...HOOK, matcher: "Write" });
}

function withHook(text: string, event: string, hook: object): string {
  const path = ["hooks", event];
  const hooks = jsonAt(text, path);
  if (hooks === undefined) return withJson(text, path, [hook]);
  if (!Array.isArray(hooks)) throw new UserError(unexpectedValue(path, "a list"));
  return runs("hook", hooks) ? text : withJson(text, [...path, -1], hook);
}

/** The user may start the Guard in a way of their own, such as through npx. */
function runs(command: string, entries: unknown[]): boolean {
  const call = new RegExp(`${PROGRAM}\\S*[ "]${command}[ "]`);
  return entries.some((entry) => call.test(JSON.stringify(entry)));
}

/** Claude Code reads CLAUDE.md, which may import AGENTS.md or be a link to it. */
function withAgentsImport(text: string): string {
  const isCovered = /@(\.\/)?AGENTS\.md/.test(text) || AGENTS_HEADING.test(text);
  return isCovered ? text : withParagraphs(text, "@AGENTS.md\n");
}

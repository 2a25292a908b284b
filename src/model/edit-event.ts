// What Claude Code, Codex and Cursor tell a hook about an edit. It is read by hand, since loading zod would take
// longer than all the rest of the hook.
import { resolve } from "node:path";

export interface EditEvent {
  /** The conversation, or the subagent within it. */
  session: string;
  cwd: string;
  /** Absolute. */
  files: string[];
  /** The answer that shows a text to the agent, and neither allows nor refuses the edit. */
  reply(text: string): object;
}

const REPLIES = new Map<unknown, EditEvent["reply"]>([
  ["PreToolUse", (text) => ({ hookSpecificOutput: { hookEventName: "PreToolUse", additionalContext: text } })],
  // Before an edit, Cursor shows the agent only the words of a hook that refuses it.
  ["postToolUse", (text) => ({ additional_context: text })],
]);

/** Codex sends one patch for any number of files. */
const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;

/** Undefined for an event whose answer no agent would see. */
export function editEventIn(json: string, usualCwd: string): EditEvent | undefined {
  const event = JSON.parse(json.trim());
  const reply = REPLIES.get(event.hook_event_name);
  if (!reply) return undefined;
  const { file_path, notebook_path, command = "" } = event.tool_input;
  const patched = [...String(command).matchAll(PATCHED_FILE)].map(([, path = ""]) => path.trim());
  const cwd = event.cwd || event.workspace_roots?.[0] || usualCwd;
  return {
    session: [event.session_id ?? event.conversation_id, event.agent_id].join("-"),
    cwd,
    files: [file_path, notebook_path, ...patched].flatMap((path) => (path ? resolve(cwd, path) : [])),
    reply,
  };
}

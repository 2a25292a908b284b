export const AGENT_CLIENTS = ["claude", "codex", "cursor"] as const;

export type AgentClient = (typeof AGENT_CLIENTS)[number];

import type { Settings } from "./settings.js";

export interface Actor {
  id: number;
  login: string;
  bot: boolean;
  /** Where the actor is a git identity. */
  email?: string;
}

/** A host reports no permission for a bot, so the settings list the ones that may land, by login or by id. */
export function isListedBot({ id, login, bot }: Actor, settings: Settings): boolean {
  const names = [String(id), login.toLowerCase()];
  return bot && settings.agents.accounts.some((account) => names.includes(account.toLowerCase().replace(/^@/, "")));
}

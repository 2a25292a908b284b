import { z } from "zod";
import type { Settings } from "./settings.js";

export const actorSchema = z.object({
  id: z.number(),
  login: z.string(),
  bot: z.boolean(),
  /** Where the actor is a git identity. */
  email: z.string().optional(),
});

/** In the audit log, for someone whom the host does not name. No login can look like this. */
export const UNKNOWN_ACTOR = "(unknown)";

export type Actor = z.infer<typeof actorSchema>;

/** A host reports no permission for a bot, so the settings list the ones that may land, by login or by id. */
export function isListedBot({ id, login, bot }: Actor, settings: Settings): boolean {
  const names = [String(id), login.toLowerCase()];
  return bot && settings.agents.accounts.some((account) => names.includes(account.toLowerCase().replace(/^@/, "")));
}

import { SETTINGS_PATH } from "../model/settings.js";
import type { ValueChange } from "../model/settings-layers.js";
import { code, shortened } from "./text.js";

/** For advice that does not know which of the two a repository has. Adding the other would be an error. */
export const EITHER_SETTINGS_FILE = `${code(SETTINGS_PATH)} (or \`.yaml\`)`;
/** For advice from the service. With no server there is only the file. */
export const WHERE_TO_SET = `on the settings page or in ${EITHER_SETTINGS_FILE}`;
export const SAVED_MEANWHILE = "Someone else has saved the settings meanwhile, so nothing was changed.";
export const FILE_IS_INVALID =
  "The settings file is invalid. Mend it first: until then, the last valid settings stay in force.";

/** Only `targets` has no default value. */
export function valueText(value: unknown): string {
  if (value === undefined) return "the default branch";
  return Array.isArray(value) ? value.join(", ") || "none" : String(value);
}

export function notSaved(problems: Record<string, string>): string {
  const lines = Object.entries(problems).map(([key, problem]) => `${code(shortened(key, 100))}: ${problem}`);
  return `Nothing was changed. ${lines.slice(0, 10).join("; ")}.`;
}

export function changedOnPage(changes: ValueChange[], reason: string): string {
  return `Set ${changesText(changes) || "a value to its default"}${reason === "" ? "." : `: ${code(reason)}`}`;
}

export function changedByFile(changes: ValueChange[], path?: string): string {
  return `${path === undefined ? "The removal of the settings file" : code(path)} set ${changesText(changes)}.`;
}

function changesText(changes: ValueChange[]): string {
  const quoted = (value: unknown): string => code(shortened(valueText(value), 200));
  return changes.map(({ key, from, to }) => `${code(key)} from ${quoted(from)} to ${quoted(to)}`).join(", ");
}

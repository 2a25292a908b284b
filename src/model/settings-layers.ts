// Defaults, then the settings page, then the repository's file.
import { isDeepStrictEqual } from "node:util";
import { stringify } from "yaml";
import { faultInIgnoreEntry } from "./ignore-entry.js";
import { SETTINGS_LIMIT_BYTES, type Settings, settingsSchema } from "./settings.js";
import { type SettingsFile, typedSettingsSchema } from "./settings-file.js";
import { SETTINGS_FIELDS } from "./settings-reference.js";

/** By full key, such as `checks.required`. */
export type Values = Record<string, unknown>;

export interface PageSettings {
  values: Values;
  /** Counts the saves, so that a stale page cannot overwrite a newer one. */
  version: number;
}

export interface ValueChange {
  key: string;
  from: unknown;
  to: unknown;
}

const KEYS = SETTINGS_FIELDS.map(({ key }) => key);

export function valuesOf(settings: Settings, keys = KEYS): Values {
  const valueAt = (key: string) =>
    key.split(".").reduce((section: unknown, name) => (section as Values)[name], settings);
  return Object.fromEntries(keys.map((key) => [key, valueAt(key)]).filter(([, value]) => value !== undefined));
}

export function valuesInFile({ settings, keys = [] }: SettingsFile): Values {
  const isSet = (key: string) => keys.some((set) => `${key}.`.startsWith(`${set}.`));
  return valuesOf(settings, KEYS.filter(isSet));
}

/** The page's values that are in force. The file wins, also over a value that cannot go with one of its own. */
export function valuesFromPage(page: Values, file: SettingsFile): Values {
  const fromFile = valuesInFile(file);
  const kept: Values = {};
  for (const key of KEYS.filter((key) => key in page && !(key in fromFile))) {
    if (settingsSchema.safeParse(nested({ ...kept, [key]: page[key], ...fromFile })).success) kept[key] = page[key];
  }
  return kept;
}

export function layered(page: Values, file: SettingsFile): Settings {
  return settingsSchema.parse(nested({ ...valuesFromPage(page, file), ...valuesInFile(file) }));
}

/** An entry of `ignore` that was valid when it was stored may be so no longer, and must not stop the repository. */
export function storedSettings(stored: unknown): Settings {
  const { ignore = [], ...rest } = stored as Partial<Settings>;
  return settingsSchema.parse({ ...rest, ignore: ignore.filter((entry) => faultInIgnoreEntry(entry) === undefined) });
}

/** Values as they were typed, in their stored form; or what is wrong, by key. */
export function readValues(
  typed: Values,
  file: SettingsFile,
): { values: Values } | { problems: Record<string, string> } {
  const fromFile = valuesInFile(file);
  const problems = Object.entries(typed).flatMap(([key, value]) => {
    if (!KEYS.includes(key)) return [[key, "unknown key"]];
    if (key in fromFile) return [[key, "the repository's file sets this; change it there"]];
    const isTooLong = JSON.stringify(value).length > SETTINGS_LIMIT_BYTES;
    return isTooLong ? [[key, `over the limit of ${SETTINGS_LIMIT_BYTES / 1024} KB`]] : [];
  });
  if (problems.length > 0) return { problems: Object.fromEntries(problems) };

  const parsed = typedSettingsSchema.safeParse(nested({ ...typed, ...fromFile }));
  if (parsed.success) return { values: valuesOf(parsed.data, Object.keys(typed)) };
  const keyAt = (path: PropertyKey[]) => path.filter((part) => typeof part === "string").join(".");
  return { problems: Object.fromEntries(parsed.error.issues.map(({ path, message }) => [keyAt(path), message])) };
}

/** A key with no value has its default. */
export function changesBetween(before: Values, after: Values): ValueChange[] {
  return SETTINGS_FIELDS.map(({ key, usual }) => ({ key, from: before[key] ?? usual, to: after[key] ?? usual })).filter(
    ({ from, to }) => !isDeepStrictEqual(from, to),
  );
}

/** A settings file that says the same. */
export function valuesInYaml(values: Values): string {
  return stringify(nested(values));
}

function nested(values: Values): object {
  const root: Values = {};
  for (const [key, value] of Object.entries(values)) {
    const [first = "", second] = key.split(".");
    root[first] = second === undefined ? value : { ...(root[first] as Values), [second]: value };
  }
  return root;
}

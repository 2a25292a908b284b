// Defaults, then the settings page, then the repository's file.
import { isDeepStrictEqual } from "node:util";
import { Document, visit } from "yaml";
import { faultInIgnoreEntry } from "./ignore-entry.js";
import { SETTINGS_LIMIT_BYTES, type Settings, settingsSchema } from "./settings.js";
import { type SettingsFile, typedSettingsSchema } from "./settings-file.js";
import { misreadingOf, misreadingOfUnquoted } from "./settings-misreadings.js";
import { SETTINGS_FIELDS } from "./settings-reference.js";

/** By full key, such as `checks.required`. */
export type Values = Record<string, unknown>;

interface Reading {
  values: Values;
  /** By key. With any, `values` is incomplete. */
  problems: Record<string, string>;
}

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

export const OVER_THE_LIMIT = `over the limit of ${SETTINGS_LIMIT_BYTES / 1024} KB`;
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

/** What the page holds once `typed` has replaced `stored`. A value that the file keeps out of force stays for later. */
export function valuesAfter(stored: Values, typed: Values, file: SettingsFile): Reading {
  const [inForce, fromFile] = [valuesFromPage(stored, file), valuesInFile(file)];
  const isUntouched = (key: string) => (key in typed ? isDeepStrictEqual(typed[key], stored[key]) : key in fromFile);
  const kept = Object.fromEntries(Object.entries(stored).filter(([key]) => !(key in inForce) && isUntouched(key)));
  const read = readValues(Object.fromEntries(Object.entries(typed).filter(([key]) => !Object.hasOwn(kept, key))), file);
  return { ...read, values: { ...kept, ...read.values } };
}

function readValues(typed: Values, file: SettingsFile): Reading {
  const fromFile = valuesInFile(file);
  const refused = Object.entries(typed).flatMap(([key, value]) => {
    if (!KEYS.includes(key)) return [[key, "unknown key"]];
    if (key in fromFile) return [[key, "the repository's file sets this; change it there"]];
    const problem = JSON.stringify(value).length > SETTINGS_LIMIT_BYTES ? OVER_THE_LIMIT : misreadingIn(key, value);
    return problem === undefined ? [] : [[key, problem]];
  });
  const sound = Object.entries(typed).filter(
    ([key]) => KEYS.includes(key) && !refused.some(([other]) => other === key),
  );

  const { data, error } = typedSettingsSchema.safeParse(nested({ ...Object.fromEntries(sound), ...fromFile }));
  const keyAt = (path: PropertyKey[]) => path.filter((part) => typeof part === "string").join(".");
  const invalid = error?.issues.map(({ path, message }) => [keyAt(path), message]) ?? [];
  const values = data
    ? valuesOf(
        data,
        sound.map(([key]) => key),
      )
    : {};
  return { values, problems: Object.fromEntries([...refused, ...invalid]) };
}

/** The entries of a list stand for themselves, as if in quotes. A lone text may be a list in disguise. */
function misreadingIn(key: string, value: unknown): string | undefined {
  if (typeof value === "string") return misreadingOf(key, value.trim()) ?? misreadingOfUnquoted(value);
  return [value].flat().flatMap((entry) => (typeof entry === "string" && misreadingOf(key, entry.trim())) || [])[0];
}

/** A key with no value has its default. */
export function changesBetween(before: Values, after: Values): ValueChange[] {
  return SETTINGS_FIELDS.map(({ key, usual }) => ({ key, from: before[key] ?? usual, to: after[key] ?? usual })).filter(
    ({ from, to }) => !isDeepStrictEqual(from, to),
  );
}

/** A settings file that says the same. */
export function valuesInYaml(values: Values): string {
  const document = new Document(nested(values));
  visit(document, {
    Scalar(place, node) {
      const text = String(node.value);
      if (misreadingOfUnquoted(text) || (typeof place === "number" && /^auto$/i.test(text))) node.type = "QUOTE_DOUBLE";
    },
  });
  return String(document);
}

function nested(values: Values): object {
  const root: Values = {};
  for (const [key, value] of Object.entries(values)) {
    const [first = "", second] = key.split(".");
    root[first] = second === undefined ? value : { ...(root[first] as Values), [second]: value };
  }
  return root;
}

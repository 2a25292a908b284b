// The settings as plain data, for editors and for pages that are made from them.
import { z } from "zod";
import { DEFAULT_LEVELS } from "./rules.js";
import { DEFAULT_SETTINGS, settingsSchema } from "./settings.js";

type JsonSchema = z.core.JSONSchema.JSONSchema;

/** It describes the file's plain form. The Guard also reads dotted keys and any letter case. */
export function settingsJsonSchema(): JsonSchema {
  const schema = z.toJSONSchema(settingsSchema, { io: "input", target: "draft-7" });
  return withDefaults(schema, { ...DEFAULT_SETTINGS, rules: DEFAULT_LEVELS });
}

/** One key, as a form needs it. */
export interface SettingsField {
  /** Such as `checks.required`. */
  key: string;
  meaning: string;
  usual: unknown;
  /** All the values that it may have, where there are few. */
  choices?: string[];
  isList: boolean;
}

export const SETTINGS_FIELDS: SettingsField[] = fieldsIn(settingsJsonSchema(), []);

function fieldsIn(schema: JsonSchema, path: string[]): SettingsField[] {
  const { properties, description: meaning = "", default: usual, type } = schema;
  if (properties)
    return Object.entries(properties).flatMap(([key, inner]) => fieldsIn(inner as JsonSchema, [...path, key]));
  const choices = type === "boolean" ? ["true", "false"] : schema.enum?.map(String);
  return [{ key: path.join("."), meaning, usual, choices, isList: !choices && type !== "integer" }];
}

/** zod leaves out the default of any value that it transforms. */
function withDefaults({ default: _, ...schema }: JsonSchema, usual: unknown): JsonSchema {
  if (!schema.properties) return usual === undefined ? schema : { ...schema, default: usual };
  const properties = Object.entries(schema.properties).map(([key, inner]) => [
    key,
    withDefaults(inner as JsonSchema, (usual as Record<string, unknown>)[key]),
  ]);
  return { ...schema, properties: Object.fromEntries(properties) };
}

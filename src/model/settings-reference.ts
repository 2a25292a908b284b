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

/** zod leaves out the default of any value that it transforms. */
function withDefaults({ default: _, ...schema }: JsonSchema, usual: unknown): JsonSchema {
  if (!schema.properties) return usual === undefined ? schema : { ...schema, default: usual };
  const properties = Object.entries(schema.properties).map(([key, inner]) => [
    key,
    withDefaults(inner as JsonSchema, (usual as Record<string, unknown>)[key]),
  ]);
  return { ...schema, properties: Object.fromEntries(properties) };
}

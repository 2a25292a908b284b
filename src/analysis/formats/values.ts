import { parse as parseToml } from "smol-toml";
import { type Fields, fieldsOf } from "../../packages/lock-files/fields.js";

/** Anything but a list counts as an empty list. */
export function itemsOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** Undefined if the text cannot be read. */
export function jsonFields(text: string): Fields | undefined {
  return parsedBy(JSON.parse, text);
}

export function tomlFields(text: string): Fields | undefined {
  return parsedBy(parseToml, text);
}

function parsedBy(parse: (text: string) => unknown, text: string): Fields | undefined {
  try {
    return fieldsOf(parse(text));
  } catch {
    return undefined;
  }
}

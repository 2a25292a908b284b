// A setting's value in a form's field, and back.
import { isScalar, isSeq, parseDocument } from "yaml";
import type { Edit } from "../guard/request/page-settings.js";
import { SETTINGS_LIMIT_BYTES } from "../model/settings.js";
import { OVER_THE_LIMIT, type Values } from "../model/settings-layers.js";
import { misreadingOfEntry, misreadingOfUnquoted, misreadingsIn, QUOTE_IT } from "../model/settings-misreadings.js";
import { SETTINGS_FIELDS } from "../model/settings-reference.js";
import type { Fields } from "./forms.js";

type Typed = { value: unknown } | { problem: string };

/** Entries that would be read as something else: a list, a quotation, a bullet, a keyword, or several lines. */
const NEEDS_QUOTES = /^[["'-]|^[*\u2022]\s|^auto$|[\p{C}\u00a0]/iu;
const IN_ONE_PAIR_OF_BRACKETS = /^\[([^[\]]|\[[^[\]]*\])*\]$/;

export function typedForm(value: unknown): string {
  if (!Array.isArray(value)) return String(value ?? "");
  const quoted = (entry: string) => JSON.stringify(entry).replaceAll("\u00a0", "\\u00a0");
  const needsQuotes = (entry: string) => entry === "" || NEEDS_QUOTES.test(entry) || misreadingOfUnquoted(entry);
  return value.map((entry) => (needsQuotes(entry) ? quoted(entry) : entry)).join("\n") || "[]";
}

/** A blank field leaves its key at the default, and one that still shows the `stored` value means exactly that. */
export function valuesIn(form: Fields, stored: Values): Pick<Edit, "values" | "unreadable"> {
  const values: Values = {};
  const unreadable: Record<string, string> = {};
  for (const { key, isList } of SETTINGS_FIELDS.filter(({ key }) => form(key) !== "")) {
    const text = form(key);
    const typed =
      text === typedForm(stored[key]) ? { value: stored[key] } : isList ? listIn(text, key) : { value: text };
    if ("problem" in typed) unreadable[key] = typed.problem;
    else values[key] = typed.value;
  }
  return { values, unreadable };
}

/** One entry on each line, or a list as the file would have it. One value stands for itself: `auto` is no check's name. */
export function listIn(typed: string, key: string): Typed {
  if (typed.length > SETTINGS_LIMIT_BYTES) return { problem: OVER_THE_LIMIT };
  const text = typed.replaceAll("\u00a0", " ");
  const list = text.startsWith("[") ? yamlIn(text) : undefined;
  if (list && isSeq(list.contents)) {
    const [misreading] = misreadingsIn(list, key);
    return misreading ? { problem: misreading.message } : { value: list.toJS() };
  }
  if (IN_ONE_PAIR_OF_BRACKETS.test(text))
    return { problem: `write one entry on each line, with no [ ] around them, or ${QUOTE_IT}` };

  const entries = text
    .split(/[\r\n]/)
    .map((line) => line.trim().replace(/^[*\u2022-]\s+/, ""))
    .filter((line) => line !== "")
    .map((line) => ({ line, quoted: quotationIn(line) }));
  const isLone = entries.length === 1 && entries[0]?.quoted === undefined;
  for (const { line } of entries.filter(({ quoted }) => quoted === undefined)) {
    const problem = misreadingOfUnquoted(line) ?? (isLone ? undefined : misreadingOfEntry(key, line));
    if (problem) return { problem };
  }
  const value = entries.map(({ line, quoted }) => quoted ?? line);
  return { value: isLone ? value[0] : value };
}

function quotationIn(line: string): string | undefined {
  const contents = /^["']/.test(line) ? yamlIn(line)?.contents : undefined;
  return isScalar(contents) ? String(contents.value) : undefined;
}

/** Undefined for text that only looks like YAML, as a glob may. */
function yamlIn(text: string): ReturnType<typeof parseDocument> | undefined {
  const document = parseDocument(text, { schema: "failsafe", prettyErrors: false });
  return document.errors.length === 0 ? document : undefined;
}

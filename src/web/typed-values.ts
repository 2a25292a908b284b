// A setting's value in a form's field, and back.
import { parseDocument } from "yaml";

export function typedForm(value: unknown): string {
  if (!Array.isArray(value)) return String(value ?? "");
  const lines = value.join("\n");
  // Some entries would be read as something else.
  const isPlain = lines !== "auto" && JSON.stringify([listIn(lines)].flat()) === JSON.stringify(value);
  return isPlain ? lines : JSON.stringify(value);
}

/** One entry on each line, or a list as the file would have it. One value stands for itself: `auto` is no check's name. */
export function listIn(text: string): string | string[] {
  const whole = /^\[.*\]$/s.test(text) ? yamlIn(text) : undefined;
  if (Array.isArray(whole) && whole.every((entry) => typeof entry === "string")) return whole;
  const lines = text
    .split(/[\r\n]/)
    .map((line) => line.trim().replace(/^-\s+/, ""))
    .filter((line) => line !== "")
    .map((line) => (/^(["']).*\1$/.test(line) ? String(yamlIn(line) ?? line) : line));
  return lines.length === 1 ? (lines[0] ?? "") : lines;
}

/** Undefined for text that only looks like YAML, as a glob may. */
function yamlIn(text: string): unknown {
  const document = parseDocument(text, { schema: "failsafe", prettyErrors: false });
  try {
    return document.errors.length === 0 ? document.toJS() : undefined;
  } catch {
    // `*.js` reads as an alias.
    return undefined;
  }
}

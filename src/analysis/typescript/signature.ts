import { type Definition, isLink } from "../symbols/outline.js";

const MOST_READ = 5000;

/** A brace after one of these opens a type or a pattern. */
const BEFORE_NO_BODY = /([:|&<,(?]|\b(is|extends))\s*$/;

/** What a caller needs of a definition, from its file's text: all of a type or a value, and the rest up to its body. */
export function signatureOf(definition: Definition, source: string): string | undefined {
  if (isLink(definition) || definition.kind === "file") return undefined;
  const text = source
    .slice(definition.start, Math.min(definition.end, definition.start + MOST_READ))
    .replace(/\/\*.*?\*\/|(?<=\s)\/\/[^\n]*/gs, "");
  if (definition.kind !== "function" && definition.kind !== "class") return text;
  let depth = 0;
  for (const { 0: bracket, index } of text.matchAll(/[(){}]/g)) {
    if (bracket === "{" && depth === 0 && !BEFORE_NO_BODY.test(text.slice(0, index))) return text.slice(0, index);
    depth += "({".includes(bracket) ? 1 : -1;
  }
  return text;
}

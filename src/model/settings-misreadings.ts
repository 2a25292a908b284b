// Text that could be read as a setting, though as something other than what was meant. The file, the page and the API
// all refuse it in the same words.
import { type Document, isAlias, isPair, isScalar, isSeq, visit } from "yaml";
import { SETTINGS_FIELDS } from "./settings-reference.js";

export const QUOTE_IT = "put a value that holds [ ] * ! or : in quotes";
const AS_A_LIST = "write a list as [a, b] or with one entry on each line";
const QUOTE_COMMAS = "put a value that holds a comma in quotes";
const NUMBER_KEYS = SETTINGS_FIELDS.filter(({ choices, isList }) => !choices && !isList).map(({ key }) => key);

/** One value of `key`, whether or not it stood in quotes. */
export function misreadingOf(key: string, text: string): string | undefined {
  if (/^[\u2018\u201c\u201e]/.test(text)) return "replace the curly quotes with straight ones";
  if (NUMBER_KEYS.includes(key) && /^\d+,[\d,]+$/.test(text)) return "write a number with no comma";
  if (key === "targets" && /^(refs\/heads|origin)\//.test(text))
    return "name a target as main, with no origin/ or refs/heads/ before it";
  if (key.startsWith("agents") && /[^,\s]\s+\S/.test(text)) return `no branch or login holds a space; ${AS_A_LIST}`;
  return undefined;
}

/** One entry of a list, with no quotes around it. The Guard would wait for ever for a check named `auto`. */
export function misreadingOfEntry(key: string, text: string): string | undefined {
  if (!key.startsWith("checks") || text.toLowerCase() !== "auto") return undefined;
  return "auto cannot be part of a list; write it alone, or name every check";
}

/** `build, test` may be one name or two. The commas of `test (20, ubuntu)` and `*.{js,map}` leave no doubt. */
export function misreadingOfUnquoted(text: string): string | undefined {
  const { hasLooseComma, isOpen } = bracketsIn(text);
  const isAmbiguous = hasLooseComma || (isOpen && text.includes(","));
  return isAmbiguous ? `${AS_A_LIST}, or ${QUOTE_COMMAS}` : undefined;
}

/** `field` is the key of a document that holds one value alone. */
export function misreadingsIn(document: Document, field?: string): { offset?: number; message: string }[] {
  const found: ReturnType<typeof misreadingsIn> = [];
  const anchors = new Set<string | undefined>();
  visit(document, {
    Node(_, node, parents) {
      const note = (message?: string) => message && found.push({ offset: node.range?.[0], message });
      const text = isScalar(node) ? String(node.value) : "";
      const parent = parents.at(-1);
      const key =
        field ??
        parents
          .filter(isPair)
          .map((pair) => String(pair.key).toLowerCase())
          .join(".");
      anchors.add(node.anchor);
      if (node.tag?.startsWith("!")) note(`YAML reads a leading ! as a tag; ${QUOTE_IT}`);
      if (isAlias(node) && !anchors.has(node.source)) note(`YAML reads a leading * as an alias; ${QUOTE_IT}`);
      const isUnquoted = isScalar(node) && node.type === "PLAIN";
      note(misreadingOf(key, text) ?? (isUnquoted ? misreadingOfUnquoted(text) : undefined));
      if (isUnquoted && isSeq(parent)) {
        note(misreadingOfEntry(key, text));
        if (parent.flow && bracketsIn(text).isOpen) note(`within [ ] every comma ends an entry; ${QUOTE_COMMAS}`);
      }
      if (text.includes("\ufffd")) note("this line is not UTF-8 text; save the file as UTF-8");
    },
  });
  return found;
}

function bracketsIn(text: string): { hasLooseComma: boolean; isOpen: boolean } {
  let depth = 0;
  let hasLooseComma = false;
  for (const character of text) {
    if ("({".includes(character)) depth++;
    else if (")}".includes(character)) depth = Math.max(0, depth - 1);
    else hasLooseComma ||= character === "," && depth === 0;
  }
  return { hasLooseComma, isOpen: depth > 0 };
}

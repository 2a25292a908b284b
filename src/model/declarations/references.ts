import { posix } from "node:path";
import { z } from "zod";
import { covers, patternsMeet } from "./patterns.js";

/** A definition in a file. `name` is `name` or `Type.member`. */
export const symbolAtSchema = z.object({ path: z.string(), name: z.string() });

export type SymbolAt = z.infer<typeof symbolAtSchema>;

/** One entry of `symbols` or `dependencies`. `config.json` could be a path or a member, so it has both readings. */
export interface Reference {
  text: string;
  /** Read as whole files. */
  pattern?: string;
  /** Read as a definition: its last two parts at most. */
  parts?: string[];
  /** The file that `path#name` gives. */
  within?: string;
}

export function referenceTo(text: string): Reference {
  const hash = text.search(/(?<=[^.])#/);
  const partsOf = (name: string): string[] => name.split(".").slice(-2);
  if (hash > 0) return { text, within: text.slice(0, hash), parts: partsOf(text.slice(hash + 1)) };
  return /[/*?{]|^\./.test(text) ? { text, pattern: text } : { text, pattern: text, parts: partsOf(text) };
}

/** A type stands for its members too, and `users.create` may mean `create` in users.ts. */
export function refersTo({ parts, within }: Reference, { path, name }: SymbolAt): boolean {
  if (!parts || (within !== undefined && !covers(within, path))) return false;
  const [first = "", second] = parts;
  const own = name.split(".");
  if (second === undefined) return own.includes(first);
  return name === parts.join(".") || (own[0] === second && posix.parse(path).name === first);
}

/** The symbols that any of many references means. Few share a word with one, so the rest are not tried. */
export function symbolsMeantBy(references: Reference[], symbols: SymbolAt[]): SymbolAt[] {
  if (references.length === 0) return [];
  const words = new Set(references.map(({ parts }) => parts?.at(-1)));
  return symbols.filter(
    (symbol) =>
      symbol.name.split(".").some((word) => words.has(word)) && references.some((one) => refersTo(one, symbol)),
  );
}

export function coversPath({ pattern }: Reference, path: string): boolean {
  return pattern !== undefined && covers(pattern, path);
}

/** Whether two declared names could mean one definition. */
export function namesMeet(a: Reference, b: Reference): boolean {
  if (!a.parts || !b.parts) return false;
  const [shorter, longer] = a.parts.length <= b.parts.length ? [a.parts, b.parts] : [b.parts, a.parts];
  const isSame =
    shorter.length === 1 ? longer.includes(shorter[0] ?? "") : shorter.every((part, at) => part === longer[at]);
  return isSame && (a.within === undefined || b.within === undefined || patternsMeet(a.within, b.within));
}

/** The path that it surely names, if any. */
export function pathIn({ within, pattern, parts }: Reference): string | undefined {
  return within ?? (parts ? undefined : pattern);
}

// A declaration's values as people and models type them, from any source.

import { z } from "zod";
import { branchNameOf } from "../ref-names.js";
import { isBranchName } from "../settings.js";
import {
  AGENT_LIMIT,
  DECLARATION_KEYS,
  type Declaration,
  type DeclarationProblem,
  ENTRY_LIMIT,
  INTENT_LIMIT,
  MOST_ENTRIES,
  NOTHING_DECLARED,
  type Reading,
} from "./declaration.js";
import { MOST_ALTERNATIVES, writtenOut } from "./patterns.js";

const scalar = z.union([z.string(), z.number()]);
const list = z.union([z.array(scalar), scalar]).nullish();

/** What programs may send. `declarationFrom` does the checking, so that every way in gives the same advice. */
export const typedDeclarationShape = {
  agent: z.string().nullish().describe("A short name for you, which other agents will see"),
  intent: z.string().nullish().describe("What you are doing, in a sentence or two"),
  files: list.describe("Paths, folders or globs that you will change, from the repository's root"),
  symbols: list.describe("Definitions that you will change: name, Type.member or path#name"),
  dependencies: list.describe("What you rely on staying as it is: name, Type.member, path#name or a path"),
  after: list.describe("Numbers of pull requests, or names of branches, that must land first"),
  reverts: list.describe("Pull requests or commits that you undo on purpose"),
};

export interface TypedEntry {
  key: string;
  value: unknown;
  line?: number;
}

class Unreadable extends Error {
  constructor(
    message: string,
    readonly typed?: string,
  ) {
    super(message);
  }
}

const READERS: { [Key in keyof Declaration]: (value: unknown, isText: boolean) => Declaration[Key] } = {
  agent: (value) => textOf(value, AGENT_LIMIT),
  intent: (value) => textOf(value, INTENT_LIMIT),
  files: (value) => listOf(value, pathOf),
  symbols: (value) => listOf(value, referenceOf),
  dependencies: (value) => listOf(value, referenceOf),
  after: (value, isText) => listOf(value, (text) => predecessorOf(text, isText)),
  reverts: (value) => listOf(value, landingOf),
};

export function declarationFrom(entries: TypedEntry[]): Reading {
  const values: Partial<Declaration> = {};
  const problems: DeclarationProblem[] = [];
  for (const { key: typedKey, value, line } of entries) {
    const key = DECLARATION_KEYS.find((known) => known === typedKey.trim().toLowerCase());
    try {
      if (!key) throw new Unreadable(`unknown key; use one of ${DECLARATION_KEYS.join(", ")}`, typedKey);
      if (key in values) throw new Unreadable("set more than once; keep one");
      Object.assign(values, { [key]: READERS[key](value ?? "", line !== undefined) });
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      problems.push({ line, key, message: error.message, typed: error.typed });
    }
  }
  return problems.length > 0 ? { problems } : { declaration: { ...NOTHING_DECLARED, ...values } };
}

export function entriesIn(values: Record<string, unknown>): TypedEntry[] {
  return Object.entries(values).flatMap(([key, value]) => (value === undefined ? [] : { key, value }));
}

/** Cuts at commas, semicolons and line ends, but not inside `{ts,tsx}`, a call's parentheses or a type's arguments. */
export function splitList(text: string): string[] {
  const parts = text.match(/(?:\{[^{}\n]*\}|\([^()\n]*\)|<[^<>\n]*>|[^,;\n])+/g) ?? [];
  return parts.map((part) => part.trim()).filter(Boolean);
}

function scalarOf(value: unknown, advice: string): string {
  if (typeof value !== "string" && typeof value !== "number") throw new Unreadable(advice);
  return String(value).replace(/\r\n?/g, "\n").trim();
}

function textOf(value: unknown, limit: number): string | null {
  const text = scalarOf(value, "expected text; put it in quotes").replace(/^`([^`]*)`$/, "$1");
  if (text.length > limit) throw new Unreadable(`over the limit of ${limit} characters; shorten it`);
  return text || null;
}

function listOf<Entry>(value: unknown, read: (text: string) => Entry): Entry[] {
  const items = [value].flat().map((item) => scalarOf(item, "expected a value or a flat list, such as [a, b]"));
  const texts = items.flatMap((item) => (Array.isArray(value) && !/[,;] |\n/.test(item) ? item : splitList(item)));
  const meant = texts
    .map((text) => text.replace(/[`\u200b\u2060\ufeff]/g, "").trim())
    .filter((text) => !isNothing(text));
  if (meant.length > MOST_ENTRIES) throw new Unreadable(`over the limit of ${MOST_ENTRIES} entries; use a glob`);
  const long = meant.find((text) => text.length > ENTRY_LIMIT);
  if (long) throw new Unreadable(`an entry is over the limit of ${ENTRY_LIMIT} characters; shorten it`, long);
  const garbled = meant.find((text) => /[\p{Cc}\p{Cs}]/u.test(text));
  if (garbled) throw new Unreadable("an entry holds a tab or another control character; remove it", garbled);
  const misread = meant.find((text) => text.includes("\ufffd"));
  if (misread) throw new Unreadable("an entry is not UTF-8 text; save it as UTF-8", misread);
  const joined = meant.find((text) => /(\.\w{1,5}|\*|\/) +[\w.*-]+\//.test(text));
  if (joined) throw new Unreadable("an entry holds several paths; put a comma between them", joined);
  requireFewAlternatives(meant);
  return [...new Set(meant.map(read))];
}

function requireFewAlternatives(entries: string[]): void {
  let room = MOST_ALTERNATIVES;
  for (const entry of entries) {
    const alternatives = writtenOut(entry, room);
    if (!alternatives)
      throw new Unreadable(`over the limit of ${MOST_ALTERNATIVES} entries with each {a,b} written out; use *`, entry);
    room -= alternatives.length;
  }
}

function isNothing(text: string): boolean {
  return /^(|-|~|null|none|nothing|n\/a)$/i.test(text);
}

function pathOf(text: string): string {
  const path = text
    .replace(/[\\/]+/g, "/")
    .replace(/^\/|(?<=^|\/)\.\//g, "")
    .replace(/:\d+([-:]\d+)?$/, "");
  if (path.split("/").includes("..") || /^(!|[a-z]:\/)/i.test(path)) {
    throw new Unreadable("expected a path or glob from the repository's root, such as src/users/**", text);
  }
  return path === "" || path === "." ? "**" : path;
}

/** `name`, `Type.member`, `path#name` or a path. */
function referenceOf(text: string): string {
  if (/^(PR\s*)?#?\d+$/i.test(text))
    throw new Unreadable("expected a name or a path; a pull request goes under after", text);
  // Many write `path:name` or `path::name` for `path#name`.
  const [, path, name] = /^([^#]*[/\\.][^#]*?)(?:#|(?<=\.\w{1,6})::?(?=[^\d:/\\]))(.+)$/.exec(text) ?? [];
  if (path !== undefined && name !== undefined && !path.endsWith(".")) return `${pathOf(path)}#${nameOf(name)}`;
  return /[/\\*]|^\./.test(text) ? pathOf(text) : nameOf(text);
}

function nameOf(text: string): string {
  const plain = text.replace(/(::)?<[^()]*>(?=\.|::|#)/, "");
  return plain.replace(/(?<=\S)\s*[(<].*$/, "").replace(/::|(?<=[^.])#/g, ".");
}

/** In a text, a bare word is more often prose than a branch, so a branch there has a slash, as `refs/heads/` gives it. */
function predecessorOf(text: string, isText: boolean): number | string {
  const isBranch = isBranchName(text) && !/#|^(PR)?\d+$/i.test(text) && (!isText || text.includes("/"));
  return isBranch ? branchNameOf(text) : pullOf(text);
}

function pullOf(text: string): number {
  const digits = /^(?:PR\s*)?#?([1-9]\d{0,8})$/i.exec(text)?.[1];
  if (digits === undefined) throw new Unreadable("expected a pull request of this repository, such as 12", text);
  return Number(digits);
}

/** No repository has a million pull requests, and no commit id is shorter than that number. */
function landingOf(text: string): number | string {
  if (/^[0-9a-f]{7,64}$/i.test(text)) return text.toLowerCase();
  if (/^(PR\s*)?#?\d+$/i.test(text)) return pullOf(text);
  throw new Unreadable("expected a pull request's number or a commit's id", text);
}

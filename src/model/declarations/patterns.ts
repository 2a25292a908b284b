// Declared paths. Only `*`, `?` and `{a,b}` are special, since frameworks name real folders `[id]` and `(group)`.
import { LRUCache } from "lru-cache";
import { fits, meet } from "./wildcards.js";

/** In one list, once its braces are written out. */
export const MOST_ALTERNATIVES = 1000;

const SPECIAL = /[*?{]/;
const INNERMOST_CHOICE = /\{([^{},]*,[^{}]*)\}/;

/** A pattern with no braces left in it. */
interface Alternative {
  segments: string[];
  /** Its longest run of plain characters. Searching for that rules out most paths at once. */
  clue: string;
}

const parsed = new LRUCache<string, Alternative[]>({
  maxSize: 50_000,
  sizeCalculation: (alternatives) => alternatives.length,
  memoMethod: (pattern) => (writtenOut(pattern) ?? [pattern]).map(alternativeOf),
});

export function isGlob(pattern: string): boolean {
  return SPECIAL.test(pattern);
}

/** `a.{ts,tsx}` as `a.ts` and `a.tsx`. Undefined where that gives more than `most`. */
export function writtenOut(pattern: string, most = MOST_ALTERNATIVES): string[] | undefined {
  const [done, left] = [[] as string[], [pattern]];
  for (let text = left.pop(); text !== undefined; text = left.pop()) {
    const [braces, choices] = INNERMOST_CHOICE.exec(text) ?? [];
    if (braces === undefined || choices === undefined) done.push(text);
    else for (const choice of choices.split(",")) left.push(text.replace(braces, () => choice.trim()));
    if (done.length + left.length > most) return undefined;
  }
  return done;
}

/** A pattern that ends in a folder's name also covers all that lies under it. */
export function covers(pattern: string, path: string): boolean {
  if (isAtOrUnder(path, pattern)) return true;
  const matches = ({ segments, clue }: Alternative) =>
    path.includes(clue) && fits(segments, path.split("/"), "**", nameFits);
  return isGlob(pattern) && parsed.memo(pattern).some(matches);
}

/** Tells whether any of many patterns covers a path, trying only those that are rooted above it. */
export function coveredByAny(patterns: string[]): (path: string) => boolean {
  const byRoot = new Map<string, string[]>();
  for (const pattern of patterns) byRoot.set(rootOf(pattern), [...(byRoot.get(rootOf(pattern)) ?? []), pattern]);
  return (path) =>
    byRoot.size > 0 && withFolders(path).some((root) => byRoot.get(root)?.some((pattern) => covers(pattern, path)));
}

/** A path, each folder above it, and the root. */
export function withFolders(path: string): string[] {
  const segments = path.split("/");
  return ["", ...segments.map((_, index) => segments.slice(0, index + 1).join("/"))];
}

/** The deepest file or folder that holds all that a pattern covers. Empty for the root. */
export function rootOf(pattern: string): string {
  const segments = pattern.split("/").filter(Boolean);
  const firstGlob = segments.findIndex(isGlob);
  return segments.slice(0, firstGlob < 0 ? undefined : firstGlob).join("/");
}

/** Whether some path could fall under both. */
export function patternsMeet(a: string, b: string): boolean {
  if (isAtOrUnder(a, b) || isAtOrUnder(b, a)) return true;
  const those = parsed.memo(b);
  return parsed.memo(a).some((one) => those.some((other) => meet(one.segments, other.segments, "**", namesMeet)));
}

function isAtOrUnder(path: string, folder: string): boolean {
  return path.startsWith(folder) && (folder.endsWith("/") || (path[folder.length] ?? "/") === "/");
}

function alternativeOf(pattern: string): Alternative {
  // `src/**.ts` is a common slip for `src/**/*.ts`.
  const segments = pattern.split("/").flatMap((name) => (/^\*\*[^*]/.test(name) ? ["**", name.slice(1)] : name || []));
  const mayBeFolder = pattern.endsWith("/") || !/[*?]|.\.\w+$/.test(segments.at(-1) ?? "");
  const clue = pattern.split(/[*?/]/).reduce((longest, run) => (run.length > longest.length ? run : longest));
  return { segments: mayBeFolder ? [...segments, "**"] : segments, clue };
}

function nameFits(pattern: string, name: string): boolean {
  return fits(pattern, name, "*", (wanted, character) => wanted === character || wanted === "?");
}

function namesMeet(a: string, b: string): boolean {
  return meet(a, b, "*", (one, other) => one === other || one === "?" || other === "?");
}

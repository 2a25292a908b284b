// How a resolver sees a file: as groups of named entries, each of which may hold further groups.

export interface Sides<Value> {
  base: Value;
  target: Value;
  head: Value;
}

export interface Span {
  start: number;
  end: number;
}

/**
 * - `free`: its place among its neighbours has no meaning.
 * - `ordered`: its place among other ordered entries has, so only one side may change those.
 * - `fixed`: it bears on all its neighbours, so neither side may add, change or remove it.
 */
export type Order = "free" | "ordered" | "fixed";

/** Its span leaves out the comments around it, and its separator. */
export interface Entry extends Span {
  /** What makes it the same entry in another version of the file. */
  key: string;
  order: Order;
  /** What it defines, and so no other new entry may. By default, its key. */
  names?: string[];
  /** Imports go before all else, and replacing one is no edit to it. */
  isImport?: boolean;
  /** It must stay above the entries that lack this mark. */
  goesFirst?: boolean;
  /** It only holds its groups, so both sides may add it with different content. */
  isOpen?: boolean;
  /** The outermost groups within it. Without any, only one side may change it. */
  groups?(): Group[];
}

/** Its span is all that lies between its brackets. */
export interface Group extends Span {
  /** What the entries are, in the plural, for the verdict. */
  noun: string;
  entries: Entry[];
  /** New entries follow each other as they landed, even where the group happens to look sorted. */
  isChronological?: boolean;
  /** What follows an entry, or with `|` precedes it. Without one, each entry starts a line. */
  separator?: "," | ";" | "|";
}

export interface Resolver {
  /** The whole file as a group. Undefined if it does not parse. */
  read(text: string, path: string): Group | undefined;
  /**
   * It merges the files as they were committed, and not only what git left in conflict. git may have merged in a
   * heading above the conflict, and the other side's entries would slip under it.
   */
  distrustsGit?: boolean;
  /** `accepts` follows every reference, so a mere mention of a removed name is no reason to decline. */
  checksReferences?: boolean;
  /** A last look at the result, beside the files as they were committed. */
  accepts?(merged: string, sides: Sides<string>, path: string): boolean;
}

/** Thrown from any depth of a merge. The message is the kind of conflict, as `replay --conflicts` counts it. */
export class Declined extends Error {}

export function decline(reason: string): never {
  throw new Declined(reason);
}

export function mapSides<From, To>(sides: Sides<From>, map: (side: From, name: keyof Sides<From>) => To): Sides<To> {
  return { base: map(sides.base, "base"), target: map(sides.target, "target"), head: map(sides.head, "head") };
}

export function countsOf(items: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/** The value of the side that changed it. Undefined if both did, differently. */
export function changed<Value>({ base, target, head }: Sides<Value>): Value | undefined {
  if (target === base) return head;
  return head === base || head === target ? target : undefined;
}

/** Where the line that holds `offset` ends, less its trailing space. */
export function endOfLine(text: string, offset: number): number {
  const next = text.indexOf("\n", offset);
  return offset + text.slice(offset, next < 0 ? undefined : next).trimEnd().length;
}

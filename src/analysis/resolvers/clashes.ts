// Ways in which two changes to different entries still disagree.
import { decline, type Group, type Sides } from "./entries.js";
import type { Layout, Piece } from "./layout.js";

export type Changes = Record<"target" | "head", Piece[]>;

const WORD = /[\w$]+(-[a-z]\w*)*/g;
const NUMBER = /[=:]\s*(0x[\da-f]+|\d+|1 ?<< ?\d+);?$/i;
/** A pragma, or a paragraph that a blank line sets apart, such as a licence. */
const HEADER = /^#!|^\/\/!|<reference|@(ts-(no)?check|jsx|flow|\w+-environment)|eslint-disable(?!-)|coding[:=]|\n\s*\n/;

/** The names that each side took out of a group, but for imports, which may have moved to another. */
export function droppedNames(own: Changes, kept: Piece[]): Record<keyof Changes, string[]> {
  const namesOf = ({ entry }: Piece) => entry.names ?? [entry.key];
  const left = new Set(kept.flatMap(namesOf));
  const dropped = (pieces: Piece[]) =>
    pieces.flatMap((piece) => (piece.entry.isImport ? [] : namesOf(piece))).filter((name) => !left.has(name));
  return { target: dropped(own.target), head: dropped(own.head) };
}

/** Whether `text` mentions one of `names` more often than `base` does. */
export function startsToUse(names: string[], text: string, base: string): boolean {
  if (names.length === 0) return false;
  const gains = new Map(names.map((name) => [name.replace(/^#|\(.*|"/g, ""), 0]));
  const count = (source: string, step: number) => {
    for (const [word] of source.matchAll(WORD)) if (gains.has(word)) gains.set(word, (gains.get(word) ?? 0) + step);
  };
  count(text, 1);
  count(base, -1);
  return [...gains.values()].some((gain) => gain > 0);
}

/** Among numbered constants, such as error codes, each side takes the next free number. */
export function requireDistinctNumbers(own: Changes, base: Layout): void {
  const numbersOf = (pieces: Piece[]) =>
    pieces.flatMap(({ entry, body }) => {
      const written = /^[A-Z]/.test(entry.names?.[0] ?? "") ? NUMBER.exec(body.slice(-40))?.[1] : undefined;
      const [number, shift = 0] = written?.split("<<") ?? [];
      return number === undefined ? [] : Number(number) * 2 ** Number(shift);
    });
  const [old, ours] = [new Set(numbersOf(base.pieces)), new Set(numbersOf(own.target))];
  if (old.size > 0 && numbersOf(own.head).some((number) => ours.has(number) && !old.has(number)))
    decline("one number for two names");
}

/** A comment that heads a file may work nowhere else. */
export function requireHeaderFirst(pieces: Piece[], { target, head }: Sides<Layout>): void {
  for (const [first] of [target.pieces, head.pieces]) {
    const isMoved = pieces.slice(1).some(({ id, lead }) => id === first?.id && lead === first.lead);
    if (isMoved && HEADER.test(first?.lead ?? "")) decline("order has meaning");
  }
}

/** git may merge in the start of a new class or suite above a conflict, which then takes in the other side's members. */
export function requireSameOwners(merged: Group, { base, target, head }: Sides<Group>): void {
  const [old, found] = [new Set(pathsIn(base)), new Set(pathsIn(merged))];
  if ([target, head].some((side) => pathsIn(side).some((path) => !old.has(path) && !found.has(path))))
    decline("entries were moved");
}

/** Each entry's key, after those of the entries around it. */
function pathsIn({ entries }: Group, outer = ""): string[] {
  return entries.flatMap(({ key, isImport, groups }) => {
    const path = `${outer}\0${key}`;
    return isImport ? [] : [path, ...(groups?.() ?? []).flatMap((group) => pathsIn(group, path))];
  });
}

// Two versions of a file differ in a few definitions, so a file is read in pieces and each piece is remembered.
import { LRUCache } from "lru-cache";
import { digest } from "../symbols/facet.js";
import type { Item, Source } from "./items.js";

/** Measured in characters of source. */
const known = new LRUCache<string, Source>({ maxSize: 12e6 });

/** `boundary` matches where a piece ends. It may be wrong, as inside a string: then a piece does not parse. */
export function readInPieces(text: string, boundary: RegExp, read: (text: string) => Source, kind: string): Source {
  const ends = [...Array.from(text.matchAll(boundary), (match) => match.index + match[0].length), text.length];
  let whole: Source | undefined;
  let [start, lines] = [0, 0];
  for (const end of ends) {
    const piece = text.slice(start, end);
    const key = kind + digest(piece);
    // A slice would keep its whole file in memory.
    const source = known.get(key) ?? read(Buffer.from(piece).toString());
    known.set(key, source, { size: piece.length + 200 });
    if (source.hasSyntaxErrors) return ends.length === 1 ? source : read(text);
    whole ??= { ...source, definitions: [], items: [], top: [] };
    whole.isOpen ||= source.isOpen;
    append(whole, source, start, lines);
    start = end;
    lines += piece.split("\n").length - 1;
  }
  return whole as Source;
}

function append(whole: Source, piece: Source, offset: number, lines: number): void {
  const copies = new Map<Item | undefined, Item>();
  for (const item of piece.items) {
    const parent = copies.get(item.parent);
    const copy: Item = {
      ...item,
      parent,
      members: [],
      start: item.start + offset,
      end: item.end + offset,
      bodyStart: item.bodyStart + offset,
      line: item.line + lines,
      endLine: item.endLine + lines,
      linesAbove: lines,
    };
    copies.set(item, copy);
    (parent?.members ?? whole.top).push(copy);
    whole.items.push(copy);
    if (!copy.isImplicit) whole.definitions.push(copy);
  }
}

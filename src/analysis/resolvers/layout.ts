// Cuts a group's text into entries with their comments, and puts chosen entries together again in the same style.
import { changed, countsOf, decline, type Entry, type Group, mapSides, type Sides } from "./entries.js";

export interface Piece {
  /** The entry's key, numbered where it repeats. */
  id: string;
  entry: Entry;
  /** The space before it. */
  gap: string;
  /** The comments above it. */
  lead: string;
  body: string;
  separator: string;
  /** The comment on its last line. */
  tail: string;
}

export interface Layout {
  pieces: Piece[];
  /** What follows the last entry. */
  close: string;
}

export function layoutOf(text: string, group: Group): Layout {
  const counts = new Map<string, number>();
  const space = group.separator === "|" ? /^[\s|]*/ : /^\s*/;
  let at = group.start;
  const pieces = group.entries.map((entry, index): Piece => {
    const before = text.slice(at, entry.start);
    const gap = space.exec(before)?.[0] ?? "";
    const after = text.slice(entry.end, group.entries[index + 1]?.start ?? group.end);
    const separator = (group.separator && /^[ \t]*[,;]/.exec(after)?.[0]) || "";
    const tail = /^[ \t]*(\/\/|#|\/\*.*\*\/).*/.exec(after.slice(separator.length))?.[0] ?? "";
    at = entry.end + separator.length + tail.length;
    const count = counts.get(entry.key) ?? 0;
    counts.set(entry.key, count + 1);
    const id = count === 0 ? entry.key : `${entry.key}\0${count}`;
    const [lead, body] = [before.slice(gap.length), text.slice(entry.start, entry.end)];
    return { id, entry, gap, lead, body, separator, tail };
  });
  return { pieces, close: text.slice(at, group.end) };
}

/** Takes off the first entries a comment that heads the whole group, such as a licence, and returns it. */
export function takeHeader(layouts: Sides<Layout>): string {
  const all = Object.values(layouts) as Layout[];
  const firsts = all.flatMap(({ pieces }) => pieces[0] ?? []);
  const [first] = firsts;
  if (!first || firsts.every(({ id }) => id === first.id)) return "";
  // In a group with no entries yet, it is all that there is.
  const leads = all.map(({ pieces, close }) => pieces[0]?.lead ?? close.trimStart());
  const paragraphs = [...first.lead.matchAll(/\n\s*\n[ \t]*/g)].map((gap) =>
    first.lead.slice(0, gap.index + gap[0].length),
  );
  const header = [first.lead, ...paragraphs.reverse()]
    .map((lead) => lead.trimEnd())
    .find((lead) => leads.every((other) => other.startsWith(lead) && /^(\s|$)/.test(other.slice(lead.length))));
  if (!header || all.some(({ pieces }) => pieces.slice(1).some(({ lead }) => lead.includes(header)))) return "";
  const opening = first.gap + header;
  for (const layout of all) {
    const [piece] = layout.pieces;
    if (!piece) layout.close = layout.close.trimStart().slice(header.length);
    else {
      const rest = piece.lead.slice(header.length);
      piece.lead = rest.trimStart();
      piece.gap = rest.slice(0, rest.length - piece.lead.length);
    }
  }
  return opening;
}

export function joined(pieces: Piece[], layouts: Sides<Layout>, group: Group, lineEnd: string): string {
  const { base, target, head } = layouts;
  const isTall = mapSides(layouts, (layout) => layout.pieces.slice(0, 2).some(({ gap }) => gap.includes("\n")));
  // A formatter spreads a list over several lines once it grows, and that side's layout then suits all of it.
  const isReshaped = group.separator !== undefined && isTall.target !== isTall.head;
  const models = isReshaped ? [isTall.target ? target : head] : [target, head].filter((side) => side.pieces.length > 0);
  const gaps = mapSides(layouts, gapsOf);
  const modelGaps = models.map((model) => (model === target ? gaps.target : gaps.head));
  const inModels = (key: string) => modelGaps.map((known) => known.get(key)).find((gap) => gap !== undefined);
  const opening = inModels(pair(undefined, "")) ?? "";
  const plain = { ",": " ", ";": " ", "|": " | ", "": lineEnd }[group.separator ?? ""];

  function gapBefore(piece: Piece, previous?: Piece): string {
    const key = pair(previous?.id, piece.id);
    const known = (isReshaped ? undefined : changed(mapSides(gaps, (side) => side.get(key)))) ?? inModels(key);
    if (known !== undefined || !previous) return known ?? opening;
    const [, ...near] = pairsOf(previous, piece).map(inModels);
    return near.find((gap) => gap !== undefined) ?? /\r?\n[ \t]*$/.exec(opening)?.[0] ?? plain;
  }

  const inner = [target, head, base].flatMap((side) => side.pieces.slice(0, -1));
  const between = inner[0]?.separator ?? (group.separator === "|" ? "" : (group.separator ?? ""));
  const ending = (layout: Layout) => ({ separator: layout.pieces.at(-1)?.separator ?? "", close: layout.close });
  // A side with no entries left says nothing about the space around the last one.
  const endings = mapSides(layouts, (side) =>
    ending(side.pieces.length === 0 && side.close.trim() === "" ? base : side),
  );
  const model = ending(models[0] ?? target);
  const hasComment = Object.values(endings).some(({ close }) => close.trim() !== "");
  const close = isReshaped && !hasComment ? model.close : changed(mapSides(endings, (side) => side.close));
  if (close === undefined && hasComment) decline("both sides changed one comment");

  const parts = pieces.map((piece, index) => {
    const previous = pieces[index - 1];
    const gap = gapBefore(piece, previous);
    if (previous?.tail && !gap.includes("\n")) decline("the layouts do not fit together");
    const separator = index === pieces.length - 1 ? model.separator : piece.separator || between;
    return gap + piece.lead + piece.body + separator + piece.tail;
  });
  requireComments(pieces, close ?? "", layouts);
  return parts.join("") + (close ?? model.close);
}

function pair(previous: string | undefined, next: string): string {
  return `${previous ?? ""}\0\0${next}`;
}

/** Prefers the spacing between these same two entries, since imports are seldom spaced as functions are. */
function pairsOf(previous: Piece | undefined, next: Piece): string[] {
  if (!previous) return [pair(undefined, next.id), pair(undefined, "")];
  const kindOf = ({ entry }: Piece) => `\0${entry.order === "fixed"} ${entry.isImport}`;
  const [before, after] = [kindOf(previous), kindOf(next)];
  const byName = [pair(previous.id, next.id), pair(before, next.id), pair(previous.id, after)];
  return [...byName, pair(before, after), pair("\0", "")];
}

function gapsOf({ pieces }: Layout): Map<string, string> {
  return new Map(
    pieces.flatMap((piece, index) => pairsOf(pieces[index - 1], piece).map((key) => [key, piece.gap] as const)),
  );
}

/** Where both sides put an entry under one old comment, each would bring its own copy. */
function requireComments(pieces: Piece[], close: string, layouts: Sides<Layout>): void {
  const tally = (layout: Layout) => {
    const lines = [...layout.pieces.map(({ lead }) => lead), layout.close].flatMap((text) => text.split("\n"));
    return countsOf(lines.map((line) => line.trim()).filter((line) => /\w/.test(line)));
  };
  const counts = mapSides(layouts, tally);
  for (const [line, count] of tally({ pieces, close })) {
    const { base, target, head } = mapSides(counts, (side) => side.get(line) ?? 0);
    if (count > Math.max(target + head - base, Math.min(target, head))) decline("both sides changed one comment");
  }
}

// The one three-way merge that all resolvers share. It keeps every change of both sides, or declines.
import { type Changes, droppedNames, requireDistinctNumbers, requireHeaderFirst } from "./clashes.js";
import { changed, countsOf, decline, type Entry, type Group, mapSides, type Sides, type Span } from "./entries.js";
import { joined, type Layout, layoutOf, type Piece, takeHeader } from "./layout.js";
import { interleaved } from "./order.js";

export interface Merged {
  text: string;
  /** The groups in which both sides' changes now stand together, by their offset in `text`. */
  places: { offset: number; noun: string }[];
  /** The names that each side removed, at any depth. */
  dropped: Record<keyof Changes, string[]>;
  /** Whether a group that was read from the result holds the entries that were put there. */
  isReadBack(group: Group | undefined): boolean;
}

interface MergedPiece extends Piece {
  inner?: Omit<Merged, "text" | "isReadBack"> & { isReadBack(entry: Entry): boolean };
}

const NOTHING = { start: 0, end: 0, entries: [] };

export function mergeGroups(texts: Sides<string>, groups: Sides<Group>): Merged {
  const layouts = mapSides(groups, (group, side) => layoutOf(texts[side], group));
  const header = takeHeader(layouts);
  const byId = mapSides(layouts, ({ pieces }) => new Map(pieces.map((piece) => [piece.id, piece])));
  const kept = new Map<string, MergedPiece>();
  const own: Changes = { target: [], head: [] };
  for (const id of new Set([...byId.target.keys(), ...byId.head.keys(), ...byId.base.keys()])) {
    const versions = mapSides(byId, (pieces) => pieces.get(id));
    const { base, target, head } = mapSides(versions, contentOf);
    const side = target === head ? undefined : target === base ? "head" : head === base ? "target" : "both";
    const piece = side === "both" ? mergePiece(texts, versions, groups) : versions[side ?? "target"];
    if (piece) kept.set(id, piece);
    if (side && side !== "both") own[side].push(...[versions.base, piece].flatMap((touched) => touched ?? []));
  }
  requireFreeOrder(own, byId);
  const pieces = interleaved(layouts, kept, groups.target);
  requireDistinctNames(pieces, layouts);
  requireDistinctNumbers(own, layouts.base);
  if (groups.target.start === 0) requireHeaderFirst(pieces, layouts);
  if (pieces.length === 0) decline("no entry would be left");

  const text = header + joined(pieces, layouts, groups.target, texts.target.includes("\r\n") ? "\r\n" : "\n");
  const touched = new Set([...own.target, ...own.head].map(({ id }) => id));
  const [first] = pieces.filter(({ id }) => touched.has(id));
  let at = 0;
  const offsets = new Map(
    pieces.map(({ id, lead, body }) => {
      at = text.indexOf(lead + body, at) + lead.length + body.length;
      return [id, at - body.length];
    }),
  );
  const offsetOf = ({ id }: Piece) => offsets.get(id) ?? 0;
  const noun = [...own.target, ...own.head].every(({ entry }) => entry.isImport) ? "imports" : groups.target.noun;
  const places = pieces.flatMap((piece) =>
    (piece.inner?.places ?? []).map((place) => ({ ...place, offset: offsetOf(piece) + place.offset })),
  );
  if (touched.size > 0 || places.length === 0) places.push({ offset: first ? offsetOf(first) : 0, noun });
  const isReadBack = (group?: Group) =>
    group?.entries.length === pieces.length &&
    group.entries.every((entry, index) => {
      const piece = pieces[index];
      return entry.key === piece?.entry.key && (piece.inner?.isReadBack(entry) ?? true);
    });
  const dropped = together([droppedNames(own, pieces), ...pieces.flatMap(({ inner }) => inner?.dropped ?? [])]);
  return { text, places, dropped, isReadBack };
}

function together(all: Merged["dropped"][]): Merged["dropped"] {
  return { target: all.flatMap(({ target }) => target), head: all.flatMap(({ head }) => head) };
}

function contentOf(piece: Piece | undefined): string | undefined {
  return piece && `${piece.lead}\0${piece.body}\0${piece.tail}`;
}

/** An entry that both sides changed. They may differ only within its groups, and only within the same ones. */
function mergePiece(texts: Sides<string>, versions: Sides<Piece | undefined>, outer: Sides<Group>): MergedPiece {
  const { base, target, head } = versions;
  if (!target || !head) return withoutOldNames(texts, versions, outer);
  const reason = base ? "both sides changed one entry" : "one name with two bodies";
  const { key, isOpen } = target.entry;
  const namesakes = mapSides(outer, ({ entries }) => entries.filter((entry) => entry.key === key).length);
  if (namesakes.target !== namesakes.head || (base ? namesakes.base !== namesakes.head : !isOpen)) decline(reason);

  const pieces = { base: base ?? target, target, head };
  const groups = mapSides(pieces, ({ entry }) => entry.groups?.() ?? []);
  const frames = mapSides(pieces, ({ entry }, side) =>
    around(texts[base || side !== "base" ? side : "target"], entry, groups[side]),
  );
  const [lead, tail] = (["lead", "tail"] as const).map((part) =>
    changed(mapSides(versions, (piece) => piece?.[part] ?? "")),
  );
  const isSameFrame = Object.values(frames).every((frame) => frame.join("\0") === frames.target.join("\0"));
  if (!isSameFrame || lead === undefined || tail === undefined) decline(reason);

  // With no closing bracket, a comment on the entry's last line is about the last entry within it.
  const isUnbracketed = /^;?$/.test(frames.target.at(-1) ?? "");
  if (isUnbracketed && Object.values(pieces).some((piece) => piece.tail !== "")) decline(reason);

  let body = frames.target[0] ?? "";
  const places: Merged["places"] = [];
  const merges = groups.target.map((group, index) => {
    const sides = mapSides(groups, (all, side) =>
      side === "base" && !base ? { ...group, ...NOTHING } : (all[index] as Group),
    );
    const inner = mapSides(sides, ({ start, end }, side) => texts[side].slice(start, end));
    if (inner.target !== inner.head && changed(inner) !== undefined) decline(reason);
    const merged = inner.target === inner.head ? undefined : mergeGroups(texts, sides);
    places.push(...(merged?.places ?? []).map((place) => ({ ...place, offset: body.length + place.offset })));
    body += (merged?.text ?? inner.target) + frames.target[index + 1];
    return merged;
  });
  if (places.length === 0) decline(reason);
  const isReadBack = (entry: Entry) => {
    const found = entry.groups?.() ?? [];
    return merges.every((merged, index) => merged?.isReadBack(found[index]) ?? true);
  };
  const bound = mapSides(versions, (piece) => piece?.entry.names ?? []);
  const isKept = (name: string) =>
    !bound.base.includes(name) || (bound.target.includes(name) && bound.head.includes(name));
  const names = target.entry.names && [...new Set([...bound.target, ...bound.head])].filter(isKept);
  const dropped = together(merges.flatMap((merged) => merged?.dropped ?? []));
  return { ...target, entry: { ...target.entry, names }, lead, body, tail, inner: { places, dropped, isReadBack } };
}

/** One side dropped an import that it no longer needed, and the other added a name to it. The new name stays. */
function withoutOldNames(texts: Sides<string>, versions: Sides<Piece | undefined>, outer: Sides<Group>): MergedPiece {
  const { base, target, head } = versions;
  const [side, other] = target ? (["target", "head"] as const) : (["head", "target"] as const);
  const kept = target ?? head;
  if (!base || !kept?.entry.isImport) decline("an edit against a deletion");
  const [[old], [group]] = [base.entry.groups?.() ?? [], kept.entry.groups?.() ?? []];
  const oldNames = base.entry.names ?? [];
  // If those names now come from elsewhere, so may the new one.
  const isMoved = outer[other].entries.some(({ names }) => names?.some((name) => oldNames.includes(name)));
  if (!old || !group || isMoved || oldNames.length !== old.entries.length) decline("an edit against a deletion");
  const [opening, closing] = around(texts[side], kept.entry, [group]);
  const isSameFrame = around(texts.base, base.entry, [old]).join("\0") === `${opening}\0${closing}`;
  if (!isSameFrame || base.lead !== kept.lead || base.tail !== kept.tail) decline("an edit against a deletion");

  const groups = { base: old, target: group, head: group, [other]: { ...group, ...NOTHING } };
  const { text, places, dropped, isReadBack } = mergeGroups(texts, groups);
  const entry = { ...kept.entry, names: kept.entry.names?.filter((name) => !oldNames.includes(name)) };
  const inner = { places, dropped, isReadBack: (found: Entry) => isReadBack(found.groups?.()[0]) };
  return { ...kept, entry, body: opening + text + closing, inner };
}

/** The text of an entry outside its groups. */
function around(text: string, entry: Span, groups: Span[]): string[] {
  const starts = [entry.start, ...groups.map(({ end }) => end)];
  return starts.map((start, index) => text.slice(start, groups[index]?.start ?? entry.end));
}

function requireFreeOrder(own: Changes, byId: Sides<Map<string, Piece>>): void {
  const repeats = ({ entry }: Piece) => Object.values(byId).some((pieces) => pieces.has(`${entry.key}\0${1}`));
  const isOrdered = (piece: Piece) => piece.entry.order === "ordered" || repeats(piece);
  const isFixed = [...own.target, ...own.head].some(({ entry }) => entry.order === "fixed");
  if (isFixed || (own.target.some(isOrdered) && own.head.some(isOrdered))) decline("order has meaning");
}

/** One side may define a name in several entries, as overloads do. Two sides may not. */
function requireDistinctNames(pieces: Piece[], layouts: Sides<Layout>): void {
  const tally = (all: Piece[]) => countsOf(all.flatMap(({ entry }) => entry.names ?? entry.key));
  const counts = mapSides(layouts, (layout) => tally(layout.pieces));
  for (const [name, count] of tally(pieces)) {
    const { base, target, head } = mapSides(counts, (side) => side.get(name) ?? 0);
    if (count > (base || Math.max(target, head))) decline("one name with two bodies");
  }
}

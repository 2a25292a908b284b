// The files and symbols at which cards meet.
import type { CardView } from "./views.js";

/** The lists of an overlap, the most pressing first. */
const KINDS = ["willConflict", "symbols", "youRelyOn", "files"] as const;

export interface Spot {
  kind: (typeof KINDS)[number];
  name: string;
  cards: Set<CardView>;
}

/** Those of the `chosen` cards, the most pressing first. They may be shared with any of `all`. */
export function spotsOf(chosen: CardView[], all: CardView[]): Spot[] {
  const byId = new Map(all.map((card) => [card.id, card]));
  const spots = new Map<string, Spot>();
  for (const card of chosen) {
    for (const overlap of card.overlaps) {
      // A shared symbol lies in a shared file too, which would say nothing more.
      const kind = KINDS.find((list) => overlap[list].length > 0);
      const other = byId.get(overlap.id);
      if (!kind || !other) continue;
      for (const name of overlap[kind]) {
        const key = `${kind} ${name}`;
        const spot = spots.get(key) ?? { kind, name, cards: new Set() };
        spots.set(key, spot);
        spot.cards.add(card).add(other);
      }
    }
  }
  return [...spots.values()].sort(
    (a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || b.cards.size - a.cards.size,
  );
}

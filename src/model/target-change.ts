// What a change of `targets` would do, for whoever has to confirm it.
import type { Card } from "./card.js";

export interface TargetChange {
  targets: string[];
  /** Newly named, though the repository has no such branch. */
  missing: string[];
  /** No longer guarded. Their cards close, which withdraws the requests. */
  dropped: { target: string; cards: Pick<Card, "pull" | "branch" | "request">[] }[];
}

export function isRisky({ targets, missing, dropped }: TargetChange): boolean {
  return targets.length === 0 || missing.length > 0 || dropped.some(({ cards }) => cards.length > 0);
}

/** A guarded branch gives way to one that does not exist. */
export function looksMisspelt({ missing, dropped }: TargetChange): boolean {
  return missing.length > 0 && dropped.length > 0;
}

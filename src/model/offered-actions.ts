import { type Card, hasObstacle, isLive } from "./card.js";

export type ActionVerb = "land" | "cancel" | "hold" | "unhold" | "retry";

export interface OfferedActions {
  verbs: ActionVerb[];
  /** The one that would move the card on, if any would. */
  main?: ActionVerb;
}

/** The buttons on a card's page. A request and a hold can each be made or undone, whatever else is in the way. */
export function offeredActions(card: Card): OfferedActions {
  if (!isLive(card) || card.pull === null) return { verbs: [] };
  const isHeld = hasObstacle(card, "hold");
  const mayAsk = !card.request && !hasObstacle(card, "check-only");
  const verbs: ActionVerb[] = [isHeld ? "unhold" : "hold", "retry"];
  if (card.request || mayAsk) verbs.unshift(mayAsk ? "land" : "cancel");

  if (isHeld) return { verbs, main: "unhold" };
  // Asking again clears a refusal, as a retry does.
  if (card.refusal) return { verbs, main: mayAsk ? "land" : "retry" };
  return mayAsk && card.state !== "blocked" ? { verbs, main: "land" } : { verbs };
}

/** The buttons on a tile. Tiles move as the board updates, so asking to land is left to the card's page. */
export function undoingActions(card: Card): OfferedActions {
  return { verbs: offeredActions(card).verbs.filter((verb) => verb === "cancel" || verb === "unhold") };
}

import { UNKNOWN_ACTOR } from "../../model/actor.js";
import { hasObstacle } from "../../model/card.js";
import type { Inspection } from "../observe/inspection.js";

/** Notes a hold label that has come or gone since the last refresh. */
export async function reviewHold(inspection: Inspection): Promise<void> {
  const { facts, card } = inspection;
  if (card.isHoldOwed || facts.held === hasObstacle(card, "hold")) return;
  const kind = facts.held ? "held" : "unheld";
  inspection.apply({ kind, by: (await inspection.timeline())[kind]?.actor?.login ?? UNKNOWN_ACTOR });
}

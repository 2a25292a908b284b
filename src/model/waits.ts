// All that a card waits for: its obstacles on the host, other work, and the Guard's own progress.

import { type Card, declarationOf, isReady } from "./card.js";
import type { CardName } from "./notice.js";
import { isBlocking, type Obstacle } from "./obstacles.js";
import type { RedTarget } from "./refusal.js";
import type { Dependent, OrderWait, Predecessor } from "./reservations.js";
import { blocks } from "./verdict.js";

export type Wait =
  | Obstacle
  | OrderWait
  | { kind: "request" | "turn" | "testing" }
  | { kind: "parents"; parents: CardName[] }
  | ({ kind: "red-target" } & RedTarget)
  | { kind: "fault"; error: string };

/** For a live card, beside any finding or refusal that blocks it. The most pressing comes first. */
export function waitsOf(card: Card): Wait[] {
  const { request, obstacles, parents, fault } = card;
  const order = orderWaitOf(card);
  // A branch is not updated before its parents have landed.
  const waits: Wait[] = obstacles.filter(({ kind }) => kind !== "update" || parents.length === 0);
  if (order?.kind === "cycle" && !isBlocking(obstacles[0])) waits.unshift(order);
  else if (order && (request || order.kind !== "dependents")) waits.push(order);
  if (request && fault !== null) waits.push({ kind: "fault", error: fault });
  if (request && card.redTarget) waits.push({ kind: "red-target", ...card.redTarget });
  if (request && card.stage === "testing") waits.push({ kind: "testing" });
  if (request && parents.length > 0) waits.push({ kind: "parents", parents });
  return waits;
}

/** The most pressing one. A card with nothing in its way waits for a request, or for its turn. */
export function waitOf(card: Card): Wait {
  return waitsOf(card)[0] ?? { kind: card.request ? "turn" : "request" };
}

export function unreadyDependents({ overlapping, acceptances }: Card): Dependent[] {
  return overlapping.dependents.filter(
    ({ isReady, finding }) => !isReady && !acceptances.some((accepted) => accepted.finding === finding),
  );
}

/** This holds before its first verdict too, when its state cannot show it yet. */
export function isBlockedByOverlap({ overlapping, acceptances }: Card): boolean {
  return overlapping.findings.some(
    (found) => blocks(found) && !acceptances.some(({ finding }) => finding === found.id),
  );
}

/** What other work holds it back. A predecessor of which nothing is known yet has not landed. */
export function orderWaitOf(card: Card): OrderWait | undefined {
  const { order } = card;
  const predecessors = declarationOf(card)
    .after.map(
      (pull): Predecessor => order.predecessors.find((known) => known.pull === pull) ?? { pull, standing: "open" },
    )
    .filter(({ standing }) => standing !== "landed");
  if (predecessors.length > 0)
    return order.cycle.length > 0 ? { kind: "cycle", pulls: order.cycle } : { kind: "after", predecessors };
  const dependents = order.isOutOfPatience ? [] : unreadyDependents(card);
  return dependents.length > 0 ? { kind: "dependents", dependents } : undefined;
}

/** Such a card needs no preview, since its landing judges it against the cards ahead of it. */
export function isAboutToBeJudged(card: Card): boolean {
  return isReady(card) && card.verdict !== null && waitsOf(card).length === 0;
}

/** An attempt judges its own cards. CI can take long, though, so a card under test still gets a first verdict. */
export function isLeftToItsAttempt({ stage, verdict }: Card): boolean {
  return stage !== null && (stage !== "testing" || verdict !== null);
}

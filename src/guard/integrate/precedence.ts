import { byTurn, type Card, declarationOf, isBlockedByCompany, isReady, orderWaitOf } from "../../model/card.js";
import { landingGroups } from "../../model/lineage.js";
import { levelOf } from "../../model/rules.js";
import { RELIES } from "../../model/work-keys.js";
import { queuedCards } from "../../store/cards.js";
import { lastValidSettings } from "../../store/repositories.js";
import { isAnyFiledUnder } from "../../store/work.js";
import { updateOverlaps } from "../reserve/footprint.js";
import type { Turn } from "./turn.js";

/** The cards that may land now. Those with priority go first, then the oldest request, but each after any card that relies on what it changes. */
export async function nextInLine(turn: Turn): Promise<Card[]> {
  const { context } = turn;
  const readyCards = async (): Promise<Card[]> =>
    (await queuedCards(context.store.db, context.repository.id)).filter(
      (card) => isReady(card) && !turn.skipped.has(card.id),
    );

  // A card can be asked to land before any preview has seen it.
  const asked = await readyCards();
  const bound = await boundByOthers(turn, asked);
  for (const card of bound)
    await updateOverlaps(context, card, { urgent: true }).catch((error: unknown) => turn.setAside(card, error));

  const free = (bound.length > 0 ? await readyCards() : asked)
    .filter((card) => asked.some(({ id, head }) => id === card.id && head === card.head))
    .filter((card) => !orderWaitOf(card) && !isBlockedByCompany(card))
    .sort(byTurn);
  const bySubject = new Map(free.map((card) => [card.subject, card]));
  const reliers = new Map(
    free.map(({ subject, company }) => [subject, company.reliers.flatMap((relier) => relier.subject ?? [])]),
  );
  return landingGroups([...bySubject.keys()], reliers).flatMap((group) =>
    group.flatMap((subject) => bySubject.get(subject) ?? []),
  );
}

/** Where nobody declares anything that could hold a card back, a landing needs no footprint. */
async function boundByOthers({ context: { store, repository } }: Turn, cards: Card[]): Promise<Card[]> {
  if (cards.length === 0) return [];
  const isAnyBound =
    cards.some((card) => declarationOf(card).dependencies.length > 0) ||
    (await isAnyFiledUnder(store.db, repository.id, RELIES)) ||
    levelOf("overlap", (await lastValidSettings(store.db, repository.id)).rules) === "block";
  return cards.filter((card) => isAnyBound || card.declarations.direct !== null || orderWaitOf(card));
}

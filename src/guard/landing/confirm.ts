import PQueue from "p-queue";
import type { Attempt } from "../../model/attempt.js";
import { type Card, mayLand } from "../../model/card.js";
import { termsOf } from "../../model/declarations/on-card.js";
import { markPushing } from "../../store/attempts.js";
import { changeCard, getCard } from "../../store/cards.js";
import { hintToken } from "../../store/inbox.js";
import type { Tx } from "../../store/store.js";
import { refresh } from "../refresh.js";

import type { Turn } from "./turn.js";

const MOST_ROUNDS = 3;
const READS_AT_ONCE = 8;

/** Entered; or withdrawn; or these cards have news that nobody has read yet. */
type Entry = "entered" | "withdrawn" | Card[];

/** Reads each card from its host once more, then enters `pushing`: the point of no return. */
export async function confirm(turn: Turn, attempt: Attempt): Promise<boolean> {
  const { site, lease } = turn;
  const ids = attempt.links.map((link) => link.cardId).filter((id) => !turn.confirmed.has(id));
  let unread: Card[] = await Promise.all(ids.map((id) => getCard(site.store.db, id)));
  for (let round = 0; round < MOST_ROUNDS; round++) {
    await new PQueue({ concurrency: READS_AT_ONCE }).addAll(unread.map((card) => () => reread(turn, card)));
    if (attempt.links.some((link) => turn.skipped.has(link.cardId))) return false;
    const entry = await lease.write((tx) => enterPushing(tx, attempt));
    if (typeof entry === "string") return entry === "entered";
    unread = entry;
  }
  for (const card of unread) await turn.setAside(card, new Error("It kept changing while its landing was confirmed."));
  return false;
}

async function reread(turn: Turn, card: Card): Promise<void> {
  try {
    await refresh(turn.site, card.subject);
    turn.confirmed.set(card.id, true);
  } catch (error) {
    await turn.setAside(card, error);
  }
}

/** One transaction checks the lease and every card's request, so a withdrawal is either seen here or too late. */
async function enterPushing(tx: Tx, attempt: Attempt): Promise<Entry> {
  const unread: Card[] = [];
  for (const { cardId, head, terms } of attempt.links) {
    const card = await getCard(tx, cardId);
    if (!mayLand(card, head, attempt.target) || termsOf(card.declarations) !== terms) return "withdrawn";
    if (await hintToken(tx, { repositoryId: card.repositoryId, subject: card.subject })) unread.push(card);
  }
  if (unread.length > 0) return unread;

  for (const { cardId } of attempt.links) await changeCard(tx, cardId, { kind: "staged", stage: "pushing" });
  await markPushing(tx, attempt.id);
  return "entered";
}

import { isLive } from "../../model/card.js";
import { latestCard, markReported, saveChange } from "../../store/cards.js";
import type { RepositoryContext } from "../context.js";
import { readPlaces } from "./queue.js";

/** Tells the host about a card. Nothing waits for this, and nothing that it does can undo a landing. */
export async function report(context: RepositoryContext, subject: string): Promise<void> {
  const { store, host, repository } = context;
  const card = await latestCard(store.db, { repositoryId: repository.id, subject });
  // A new head is about to be judged. Reporting now would only make the labels flicker.
  if (!card || (isLive(card) && card.verdict === null && card.fault === null)) return;

  const result = await host.report(card, async () =>
    card.request && isLive(card) ? (await readPlaces(context)).get(card.id) : undefined,
  );
  if (card.isHoldOwed) await saveChange(store, card.id, { kind: "hold-set" });
  const spentAt = card.labelSpentAt;
  if (spentAt !== null) await saveChange(store, card.id, { kind: "label-gone", spentAt });
  // Each sweep comes back to a card that is not marked.
  if (result === "shown") await markReported(store.db, card);
}

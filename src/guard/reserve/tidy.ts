import { liveCardsOn } from "../../store/cards.js";
import { type BranchKey, findDeclaration, listDeclarations } from "../../store/declarations.js";
import type { Tx } from "../../store/store.js";
import { endedWork } from "../../store/work.js";
import type { RepositoryContext } from "../context.js";
import { readSettings } from "../observe/settings.js";
import { endDeclaration } from "./declarations.js";
import { publishCard } from "./publish.js";

/** Withdraws the work that has ended, and the declarations whose heartbeat has stopped. */
export async function tidy(context: RepositoryContext): Promise<void> {
  const { store, repository } = context;
  await withdrawEndedWork(context);
  for (const { branch } of await listDeclarations(store.db, repository.id, new Date())) {
    await endDeclaration(context, branch, hasExpired);
  }
}

/** Ends the overlaps of the cards that have landed or were closed. */
export async function withdrawEndedWork(context: RepositoryContext): Promise<void> {
  for (const cardId of await endedWork(context.store.db, context.repository.id)) {
    await publishCard(context, await readSettings(context), cardId);
  }
}

/** An agent may leave once it has asked to land. Were its declaration to lapse then, so would the block that it earns. */
async function hasExpired(tx: Tx, key: BranchKey): Promise<boolean> {
  const stored = await findDeclaration(tx, key);
  if (!stored || stored.expiresAt.getTime() > Date.now()) return false;
  return (await liveCardsOn(tx, key.repositoryId, key.branch)).every((card) => card.request === null);
}

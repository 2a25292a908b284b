import { endWithdrawnAttempts } from "../guard/integrate/integrate.js";
import { refresh } from "../guard/observe/refresh.js";
import { fetchTip } from "../guard/observe/targets.js";
import { branchSubject, type Card, isLive } from "../model/card.js";
import { unclosedCards } from "../store/cards.js";
import { checkedOutHeads, isAwaited } from "./branches.js";
import type { LocalGuard } from "./guard.js";

/**
 * Gives every worktree's branch a card at its present head, and closes the rest. It judges nothing, and uses the network
 * only to learn whether the push of a `land` that died has arrived.
 */
export async function syncCards(guard: LocalGuard): Promise<void> {
  const { context, target } = guard;
  await guard.clone.open();
  const [heads, cards] = await Promise.all([
    checkedOutHeads(guard),
    unclosedCards(context.store.db, context.repository.id),
    fetchTip(context, target),
  ]);
  heads.delete(target);
  const known = new Map(cards.map((card) => [card.branch, card]));
  for (const branch of new Set([...heads.keys(), ...known.keys()])) {
    const card = known.get(branch);
    if (!card || card.head !== heads.get(branch) || (await isAbandoned(guard, card))) {
      await refresh(context, branchSubject(branch));
    }
  }
  // No `land` may be left to end it. If the remote does not answer, the card stays as it is until the next look.
  for (const card of cards) {
    if (card.stage !== null && !(await isAwaited(guard, card)))
      return endWithdrawnAttempts(guard.onlineContext).catch(() => {});
  }
}

/** Whether it still bears the request of a `land` that has ended. */
export async function isAbandoned(guard: LocalGuard, card: Card): Promise<boolean> {
  return isLive(card) && card.request !== null && !(await isAwaited(guard, card));
}

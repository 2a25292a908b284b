import { setTimeout as sleep } from "node:timers/promises";
import { PackagesPending } from "../analysis/with-packages.js";
import { takeTurn } from "../guard/integrate/integrate.js";
import { refresh } from "../guard/observe/refresh.js";
import { tidy } from "../guard/reserve/tidy.js";
import { waitWording } from "../messages/waits.js";
import { type Card, isReady } from "../model/card.js";
import { orderWaitOf } from "../model/waits.js";
import { getCard } from "../store/cards.js";
import { LeaseLost } from "../store/lease.js";
import type { LocalGuard } from "./guard.js";

const POLL_MS = 200;
const DEPENDENT_POLL_MS = 1000;
const QUIET_MS = 3000;

export interface Waiting {
  /** Ends the waiting, and with it the request. An attempt that this process has begun is finished first. */
  signal?: AbortSignal;
  /** Told what the card waits for, where that may take long. */
  onWait?(waitsFor: string): void;
}

/**
 * Waits until whoever holds the lease has decided on the card, or until this process has had a turn of its own.
 * A turn does all that can be done, so whatever the card waits for after one, more waiting would not bring. Only
 * work that relies on what it changes is worth waiting for: that ends by itself.
 */
export async function awaitTurn(guard: LocalGuard, asked: Card, { signal, onWait }: Waiting): Promise<Card> {
  const context = guard.onlineContext;
  const read = (): Promise<Card> => getCard(context.store.db, asked.id);
  const isOver = (card: Card): boolean => signal?.aborted || !(isReady(card) || card.stage !== null);
  const quietUntil = performance.now() + QUIET_MS;
  for (let card = asked; ; card = await read()) {
    if (isOver(card)) return card;
    try {
      if (await takeTurn(context, async () => isOver(await read()))) {
        const now = await read();
        // Another process took the card into an attempt while this one looked for work.
        if (now.stage !== null) {
          await sleep(POLL_MS);
          continue;
        }
        const wait = isOver(now) ? undefined : orderWaitOf(now);
        if (wait?.kind !== "dependents") break;
        onWait?.(waitWording(wait).title);
        await sleep(DEPENDENT_POLL_MS);
        await tidy(context);
      } else if (performance.now() > quietUntil) {
        onWait?.(waitWording({ kind: "turn" }).title);
      }
    } catch (error) {
      // The error may be about another card.
      const now = await read();
      if (isOver(now) || (now.stage === null && (now.fault !== null || now.parents.length > 0))) return now;
      if (error instanceof PackagesPending) await error.ended;
      else if (!(error instanceof LeaseLost)) throw error;
    }
    await sleep(POLL_MS);
  }
  // The turn's fetch may have brought settings that keep the card out.
  if (isReady(await read())) await refresh(context, asked.subject);
  return read();
}

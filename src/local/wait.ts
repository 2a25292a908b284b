import { setTimeout as sleep } from "node:timers/promises";
import { PackagesPending } from "../analysis/with-packages.js";
import { takeTurn } from "../guard/integrate/integrate.js";
import { refresh } from "../guard/observe/refresh.js";
import { readSettings } from "../guard/observe/settings.js";
import { tidy } from "../guard/reserve/tidy.js";
import { waitWording } from "../messages/waits.js";
import { type Attempt, cardIdsOf } from "../model/attempt.js";
import { type Card, isReady } from "../model/card.js";
import { orderWaitOf } from "../model/waits.js";
import { openAttempts } from "../store/attempts.js";
import { getCard, getCards } from "../store/cards.js";
import { LeaseLost } from "../store/lease.js";
import type { LocalGuard } from "./guard.js";
import { isAbandoned } from "./sync.js";
import { runTestIfDue } from "./test-runs.js";

const POLL_MS = 200;
const SLOW_POLL_MS = 1000;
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
 * a test, and work that relies on what it changes, are worth waiting for: those end by themselves.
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
        const [open] = await openAttempts(context.store.db, context.repository.id);
        if (!isOver(now) && (open || now.stage !== null)) {
          await awaitAttempt(guard, open, now, { signal, onWait });
          continue;
        }
        const wait = isOver(now) ? undefined : orderWaitOf(now);
        if (wait?.kind !== "dependents") break;
        onWait?.(waitWording(wait).title);
        await sleep(SLOW_POLL_MS);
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

/** It is another process's, or it awaits its test, which any `land` with the same command may run. */
async function awaitAttempt(guard: LocalGuard, open: Attempt | undefined, own: Card, waiting: Waiting): Promise<void> {
  if (!open || open.testedSince === null) return sleep(POLL_MS);
  const { context } = guard;
  // Nobody would run the test of a card whose `land` has died.
  for (const card of await getCards(context.store.db, cardIdsOf(open)))
    if (await isAbandoned(guard, card)) return refresh(context, card.subject);

  const onStart = (): void => waiting.onWait?.("waiting for the tests of a merge");
  const timeoutMs = (await readSettings(context)).checks.timeout_minutes * 60_000;
  const command = own.request?.test;
  if (command && (await runTestIfDue(guard, open, { command, timeoutMs, signal: waiting.signal, onStart }))) return;
  onStart();
  await sleep(SLOW_POLL_MS);
}

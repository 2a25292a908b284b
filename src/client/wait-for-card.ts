import { setTimeout as sleep } from "node:timers/promises";
import { commitAt } from "../git/user-refs.js";
import { noCard } from "../messages/declarations.js";
import { Rejection } from "../model/rejection.js";
import type { CardDetail } from "../model/views.js";
import { type WaitOutcome, waitOutcomeOf } from "../model/wait-outcome.js";
import type { GuardClient } from "./guard-client.js";

const POLL_MS = { first: 250, longest: 3000 };
/** A push or a request that was made just before may not have reached the card yet. */
const GRACE_MS = 5000;

export interface WaitOptions {
  timeoutMs?: number;
  signal?: AbortSignal;
  onWait?(waitsFor: string): void;
}

/** Reads a branch's card until it has landed, it needs its agent, or the time is up. It asks for nothing. */
export async function waitForCard(
  client: GuardClient,
  { repo, branch }: { repo: string; branch: string },
  { timeoutMs = Number.POSITIVE_INFINITY, signal, onWait }: WaitOptions,
): Promise<{ outcome: WaitOutcome; card: CardDetail }> {
  const began = performance.now();
  const head = await commitAt({ path: repo }, `refs/heads/${branch}`);
  for (let pause = POLL_MS.first; ; pause = Math.min(pause * 1.5, POLL_MS.longest)) {
    const card = await client.card(branch);
    const waited = performance.now() - began;
    const mayLag = waited < Math.min(GRACE_MS, timeoutMs);
    if (!card && !mayLag) throw new Rejection("missing", noCard(branch));
    if (card) {
      const outcome = waitOutcomeOf(card);
      const isAtHead = head === undefined || card.head === head || card.ownHead === head;
      const isFinal = !mayLag || (isAtHead && outcome !== "needs-agent");
      if (outcome === "waiting" ? waited >= timeoutMs : isFinal) return { outcome, card };
      if (outcome === "waiting" && card.waitsFor !== null) onWait?.(card.waitsFor);
    }
    await sleep(Math.max(0, Math.min(pause, timeoutMs - waited)), undefined, { signal });
  }
}

import { randomUUID } from "node:crypto";
import { hintCard } from "../guard/observe/hints.js";
import { preview } from "../guard/observe/preview.js";
import { refresh } from "../guard/observe/refresh.js";
import type { Actor } from "../model/actor.js";
import { type Card, isLive } from "../model/card.js";
import type { Instruction } from "../model/command.js";
import { latestCard } from "../store/cards.js";
import type { LocalGuard } from "./guard.js";

/** One run of `land`: who wants which commit to land. */
export interface LandRequest {
  subject: string;
  branch: string;
  head: string;
  actor: Actor;
  accept?: { findings: string[]; reason: string };
  /** Skips the pre-push hook. */
  noVerify?: boolean;
  /** The shell command that has to pass on the merged tree. */
  test?: string;
}

/** Asks for the landing, as a comment on a pull request would. Undefined when the target is not guarded. */
export async function requestLanding(guard: LocalGuard, asked: LandRequest): Promise<Card | undefined> {
  if (asked.accept) {
    // Only a finding of the present verdict can be accepted.
    const card = await instruct(guard, asked, [{ verb: "retry" }]);
    if (card && isLive(card)) await preview(guard.context, asked.subject);
    const { findings, reason } = asked.accept;
    const acceptances = findings.map((finding): Instruction => ({ verb: "accept", finding, reason }));
    return instruct(guard, asked, [...acceptances, { verb: "land" }]);
  }
  // An earlier verdict or refusal may no longer hold.
  return instruct(guard, asked, [{ verb: "retry" }, { verb: "land" }]);
}

/** The test that another `land` has stored for this head. The first one stands, so this request cannot be met. */
export function rivalTestOf(card: Card | undefined, { head, test }: LandRequest): string | undefined {
  const standing = card?.request?.head === head ? card.request.test : undefined;
  return test !== undefined && standing !== test ? standing : undefined;
}

export function cardFor({ context, repositoryId }: LocalGuard, { subject }: LandRequest): Promise<Card | undefined> {
  return latestCard(context.store.db, { repositoryId, subject });
}

async function instruct(guard: LocalGuard, asked: LandRequest, instructions: Instruction[]): Promise<Card | undefined> {
  const { context, target, repositoryId } = guard;
  const { subject, head, actor, test } = asked;
  const about = { via: "terminal", actor, head, target, test, at: Date.now() } as const;
  const commands = instructions.map((instruction) => ({ ...about, key: randomUUID(), instruction }));
  await hintCard(context.store, { repositoryId, subject }, { commands });
  await refresh(context, subject);
  return cardFor(guard, asked);
}

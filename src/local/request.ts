import { randomUUID } from "node:crypto";
import { hintCard } from "../guard/hints.js";
import { preview } from "../guard/preview.js";
import { refresh } from "../guard/refresh.js";
import type { Actor } from "../model/actor.js";
import { type Card, isLive } from "../model/card.js";
import type { Instruction } from "../model/command.js";
import { latestCard } from "../store/cards.js";
import type { LocalGuard } from "./guard.js";

/** One run of `land`: who wants which commit to land. */
export interface Wish {
  subject: string;
  branch: string;
  head: string;
  actor: Actor;
  accept?: { findings: string[]; reason: string };
  /** Skips the pre-push hook. */
  noVerify?: boolean;
}

/** Asks for the landing, as a comment on a pull request would. Undefined when the target is not guarded. */
export async function requestLanding(guard: LocalGuard, wish: Wish): Promise<Card | undefined> {
  if (wish.accept) {
    // Only a finding of the present verdict can be accepted.
    const card = await instruct(guard, wish, [{ verb: "retry" }]);
    if (card && isLive(card)) await preview(guard.site, wish.subject);
    const { findings, reason } = wish.accept;
    const acceptances = findings.map((finding): Instruction => ({ verb: "accept", finding, reason }));
    return instruct(guard, wish, [...acceptances, { verb: "land" }]);
  }
  // An earlier verdict or refusal may no longer hold.
  return instruct(guard, wish, [{ verb: "retry" }, { verb: "land" }]);
}

export function cardFor({ site, repositoryId }: LocalGuard, { subject }: Wish): Promise<Card | undefined> {
  return latestCard(site.store.db, { repositoryId, subject });
}

async function instruct(guard: LocalGuard, wish: Wish, instructions: Instruction[]): Promise<Card | undefined> {
  const { site, target, repositoryId } = guard;
  const { subject, head, actor } = wish;
  const about = { via: "terminal", actor, head, target, at: Date.now() } as const;
  const commands = instructions.map((instruction) => ({ ...about, key: randomUUID(), instruction }));
  await hintCard(site, { repositoryId, subject }, { commands });
  await refresh(site, subject);
  return cardFor(guard, wish);
}

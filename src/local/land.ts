import { commitsOn } from "../git/history.js";
import { identityOf } from "../git/owner.js";
import { readRef } from "../git/owner-refs.js";
import { refresh } from "../guard/refresh.js";
import { fetchTip } from "../guard/targets.js";
import * as say from "../messages/land.js";
import { type Card, isLive, isReady } from "../model/card.js";
import { UserError } from "../model/user-error.js";
import { liveCards } from "../store/cards.js";
import { afterLanding, landingRefusal } from "../worktrees/landing.js";
import { awaitLanding, checkedOutHeads, subjectOf } from "./branches.js";
import { plainBranch } from "./destination.js";
import type { LocalGuard } from "./guard.js";
import { type LandReply, refusalOf, replyOf } from "./reply.js";
import { cardFor, requestLanding, type Wish } from "./request.js";
import { isAbandoned } from "./sync.js";
import { awaitTurn } from "./wait.js";

export interface LandOptions extends Pick<Wish, "accept"> {
  /** Ends the waiting, and with it the request. An attempt that this process has begun is finished first. */
  signal?: AbortSignal;
}

/** Lands the branch's present head through the App's own pipeline. No request outlives the call. */
export async function landLocally(guard: LocalGuard, name: string, options: LandOptions = {}): Promise<LandReply> {
  const { workspace, owner, site, target } = guard;
  const branch = plainBranch(name);
  if (branch === target) throw new UserError(say.landingTheTarget(target, [...(await checkedOutHeads(guard)).keys()]));
  // A verdict may change once the clone has been deepened.
  if (guard.clone.isShallow) site.analyst.forget();
  await guard.clone.open();
  const [ref, { name: login, email }] = await Promise.all([
    readRef(owner, `refs/heads/${branch}`),
    identityOf(owner),
    // Noted before any fetch replaces it, the tip that the user last saw reveals a target that was rewritten since.
    fetchTip(site, target),
  ]);
  if (!ref) throw new UserError(say.noSuchBranch(branch));

  const actor = { id: 0, login, email, bot: false };
  const wish: Wish = { subject: subjectOf(branch), head: ref.commit, actor, accept: options.accept };
  const refusal = await landingRefusal(workspace, branch, owner.env);
  if (refusal !== undefined && (await cardFor(guard, wish))?.landing?.head !== wish.head) {
    return refusalOf(guard, branch, refusal);
  }

  await forgetLeftovers(guard, wish);
  const reply = await whileAwaited(guard, wish, () => pursue(guard, branch, wish, options.signal));
  if (reply.commit === null) return reply;
  const worktree = await afterLanding(workspace, branch, { head: wish.head, commit: reply.commit }, owner.env);
  return { ...reply, worktree: worktree ?? null };
}

/** A card whose worktree or whose `land` has gone must neither land nor hold this one back. */
async function forgetLeftovers(guard: LocalGuard, { subject }: Wish): Promise<void> {
  const { site } = guard;
  const others = (await liveCards(site.store.db, site.repository.id)).filter((card) => card.subject !== subject);
  if (others.length === 0) return;
  const heads = await checkedOutHeads(guard);
  for (const card of others) {
    if (card.request ? await isAbandoned(guard, card) : !heads.has(card.branch)) await refresh(site, card.subject);
  }
}

async function whileAwaited<T>(guard: LocalGuard, wish: Wish, work: () => Promise<T>): Promise<T> {
  const { site } = guard;
  const leave = await awaitLanding(guard, wish);
  try {
    return await work();
  } finally {
    await leave();
    const card = await cardFor(guard, wish);
    if (card && isLive(card)) await refresh(site, wish.subject);
  }
}

async function pursue(guard: LocalGuard, branch: string, wish: Wish, signal?: AbortSignal): Promise<LandReply> {
  const { onlineSite, target, clone } = guard;
  let card = wish.accept ? undefined : await requestLanding(guard, wish);
  if (!card || !isReady(card)) {
    // No answer but a landing may rest on the target as it was last seen.
    const tip = await fetchTip(onlineSite, target);
    card = await requestLanding(guard, wish);
    if (card?.landing && !(tip && (await commitsOn(clone.dir, tip, [card.landing.commit])).size > 0)) {
      return refusalOf(guard, branch, say.landingRemoved(card.landing.commit, target));
    }
  }
  card &&= await awaitTurn(guard, card, signal);
  // The turn found that an earlier head's push had arrived. The commits made since are a new card.
  if (isDoneWithAnotherHead(card, wish)) {
    card = await requestLanding(guard, wish);
    card &&= await awaitTurn(guard, card, signal);
  }
  return replyOf(guard, branch, wish, card);
}

function isDoneWithAnotherHead(card: Card | undefined, { head }: Wish): boolean {
  return card?.state === "done" && card.head !== head;
}

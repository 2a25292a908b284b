import { gitAsUser } from "../git/as-user.js";
import { listCheckouts } from "../git/checkouts.js";
import { arrivalOf, commitsNotOn, commitsOn } from "../git/history.js";
import { movesIn, readReflogs } from "../git/reflog.js";
import { readRef } from "../git/user-refs.js";
import { refresh } from "../guard/observe/refresh.js";
import { readSettings } from "../guard/observe/settings.js";
import { fetchTip } from "../guard/observe/targets.js";
import { withdrawEndedWork } from "../guard/reserve/tidy.js";
import * as say from "../messages/land.js";
import { hasOtherTest } from "../messages/test-runs.js";
import { branchSubject, type Card, isLive, isReady, type Landing } from "../model/card.js";
import { plainBranch } from "../model/ref-names.js";
import { targetsOf } from "../model/settings.js";
import { UserError } from "../model/user-error.js";
import { getCard, liveCards } from "../store/cards.js";
import { afterLanding, landingRefusal } from "../worktrees/landing.js";
import { configuredCommand } from "../worktrees/set-up.js";
import { awaitLanding, checkedOutHeads } from "./branches.js";
import { requireIdentity } from "./commit.js";
import type { LocalGuard } from "./guard.js";
import { type LandReply, refusalOf, replyOf } from "./reply.js";
import { cardFor, type LandRequest, requestLanding, rivalTestOf } from "./request.js";
import { isAbandoned } from "./sync.js";
import { awaitTurn, type Waiting } from "./wait.js";

export type LandOptions = Pick<LandRequest, "accept" | "noVerify" | "test"> &
  Waiting & {
    /** Awaited between the request and the first turn, so that several branches can meet in one attempt. */
    onRequested?(): Promise<void>;
  };

/** Lands the branch's present head through the App's own pipeline. No request outlives the call. */
export async function landLocally(guard: LocalGuard, name: string, options: LandOptions = {}): Promise<LandReply> {
  const { workspace, context, target } = guard;
  const { home } = workspace;
  const branch = plainBranch(name);
  if (branch === target) throw new UserError(say.landingTheTarget(target, [...(await checkedOutHeads(guard)).keys()]));
  // A verdict may change once the clone has been deepened.
  if (guard.clone.isShallow) context.analyst.forget();
  await guard.clone.open();
  const [ref, { name: login, email }, tip] = await Promise.all([
    readRef(home, `refs/heads/${branch}`),
    requireIdentity(workspace),
    // Noted before any fetch replaces it, the tip that the user last saw reveals a target that was rewritten since.
    fetchTip(context, target),
  ]);
  if (!ref) throw new UserError(say.noSuchBranch(branch));
  await guard.clone.completeFor(tip, [ref.commit]);

  const actor = { id: 0, login, email, bot: false };
  const { accept, noVerify } = options;
  const test = (options.test ?? (await configuredCommand(workspace, "test")))?.trim() || undefined;
  const asked: LandRequest = {
    subject: branchSubject(branch),
    branch,
    head: ref.commit,
    actor,
    accept,
    noVerify,
    test,
  };
  const earlier = (await cardFor(guard, asked))?.landing;
  const obstacle =
    earlier?.head === asked.head ? await lossOf(guard, earlier) : await landingRefusal(workspace, branch, home.env);
  if (obstacle !== undefined) return refusalOf(guard, branch, obstacle);
  if (earlier?.head !== asked.head && (await isEmpty(guard, asked, tip))) {
    return refusalOf(guard, branch, say.nothingToLand(branch, target));
  }

  await forgetLeftovers(guard, asked);
  const rival = rivalTestOf(await cardFor(guard, asked), asked);
  if (rival !== undefined) return refusalOf(guard, branch, hasOtherTest(branch, rival));
  await withdrawEndedWork(context);
  const reply = await landWhileWaiting(guard, asked, options);
  if (reply.commit === null) return reply;
  const worktree = await afterLanding(workspace, branch, { head: asked.head, commit: reply.commit }, home.env);
  await deleteLandedBranch(guard, asked);
  return { ...reply, worktree: worktree ?? null };
}

/** A branch that was only started at one of the target's commits is on the target too, but it is not done. */
async function isEmpty(guard: LocalGuard, { branch, head }: LandRequest, tip: string | null): Promise<boolean> {
  const { workspace, clone } = guard;
  if (tip === null || (await commitsNotOn(clone.dir, tip, [head])).has(head)) return false;
  const moves = movesIn(await readReflogs(workspace.home, [branch]), branch);
  const wasMadeHere = moves.some(({ commit, isOwn }) => isOwn && commit === head);
  return !wasMadeHere && (await arrivalOf(clone.dir, tip, head)) === head;
}

/** A head lands once. If someone has taken it off the target since, it is neither done nor pushed again. */
async function lossOf({ onlineContext, clone }: LocalGuard, { commit, target }: Landing): Promise<string | undefined> {
  const tip = await fetchTip(onlineContext, target);
  if (tip !== null && (await commitsOn(clone.dir, tip, [commit])).has(commit)) return undefined;
  if (clone.isShallow) throw new UserError(say.TOO_SHALLOW);
  return say.landingRemoved(commit, target);
}

/** A card whose worktree or whose `land` has gone must neither land nor hold this one back. */
async function forgetLeftovers(guard: LocalGuard, { subject }: LandRequest): Promise<void> {
  const { context } = guard;
  const cards = await liveCards(context.store.db, context.repository.id);
  const others = cards.filter((card) => card.subject !== subject || card.request?.test !== undefined);
  if (others.length === 0) return;
  const heads = await checkedOutHeads(guard);
  for (const card of others) {
    if (card.request ? await isAbandoned(guard, card) : !heads.has(card.branch)) await refresh(context, card.subject);
  }
}

/** The request stands for as long as this runs, and no longer. */
async function landWhileWaiting(guard: LocalGuard, asked: LandRequest, waiting: LandOptions): Promise<LandReply> {
  const { context } = guard;
  const { signal } = waiting;
  const leave = await awaitLanding(guard, asked);
  const stopWaiting = (): void => void leave().catch(() => {});
  signal?.addEventListener("abort", stopWaiting);
  if (signal?.aborted) await leave();
  const card = await pursue(guard, asked, waiting).finally(async () => {
    signal?.removeEventListener("abort", stopWaiting);
    await leave();
    const latest = await cardFor(guard, asked);
    if (latest && isLive(latest)) await refresh(context, asked.subject);
  });
  // The withdrawal may have come too late for the process that holds the lease.
  const now = card && (await getCard(context.store.db, card.id));
  if (now?.landing || now?.stage === "pushing") return replyOf(guard, asked, now);
  return replyOf(guard, asked, card && signal?.aborted ? { ...card, request: null } : card);
}

async function pursue(guard: LocalGuard, asked: LandRequest, waiting: LandOptions): Promise<Card | undefined> {
  let card = asked.accept ? undefined : await requestLanding(guard, asked);
  if (!card || !(isReady(card) || card.landing)) {
    // No answer may rest on the target as it was last seen. A turn fetches it for itself.
    await guard.clone.completeFor(await fetchTip(guard.onlineContext, guard.target), [asked.head]);
    card = await requestLanding(guard, asked);
  }
  if (rivalTestOf(card, asked) !== undefined) return card;
  await waiting.onRequested?.();
  card &&= await awaitTurn(guard, card, waiting);
  if (card?.state !== "done" || card.head === asked.head) return card;

  // The turn found that an earlier head's push had arrived. The commits made since are a new card.
  const next = await requestLanding(guard, asked);
  return next && awaitTurn(guard, next, waiting);
}

/**
 * Under `delete_branch`, deletes the local branch unless it is checked out or has moved on. Its copy on a remote
 * stays: pull requests that plain git cannot see may be stacked on it.
 */
async function deleteLandedBranch(guard: LocalGuard, { branch, head }: LandRequest): Promise<void> {
  const { context, workspace, target } = guard;
  const settings = await readSettings(context);
  if (!settings.delete_branch || targetsOf(settings, target).includes(branch)) return;
  if ((await listCheckouts(workspace.repository)).some((checkout) => checkout.branch === branch)) return;
  await gitAsUser(workspace.home, ["update-ref", "-d", `refs/heads/${branch}`, head], { allowExit: [1, 128] });
}

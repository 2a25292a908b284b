// An agent's pushed branch is a card before it has a pull request, so that others see its work early.
import { LRUCache } from "lru-cache";
import { TEST_BRANCH_PREFIX } from "../../model/attempt.js";
import { branchHeadsOf, branchSubject, type Card, headSeenAt, isLive } from "../../model/card.js";
import type { Facts } from "../../model/facts.js";
import { isAgentBranch, type Settings, targetsOf, usualTarget } from "../../model/settings.js";
import { adoptCard, changeCard, createCard, latestCardOn, liveCardsOn } from "../../store/cards.js";
import { findDeclaration } from "../../store/declarations.js";
import { addHint } from "../../store/inbox.js";
import { lastValidSettings } from "../../store/repositories.js";
import type { Tx } from "../../store/store.js";
import type { RepositoryContext } from "../context.js";

/** A branch that nobody has pushed to for this long is no work in progress. */
const IDLE_MS = 14 * 24 * 3_600_000;

/** A hint is stored, so one for each head is enough. */
const swept = new LRUCache<string, true>({ max: 50_000 });

/** Has the branch refreshed, if it is an agent's or declared, and no pull request stands for it. */
export async function hintPushedBranch(
  { store, repository }: Pick<RepositoryContext, "store" | "repository">,
  branch: string,
): Promise<void> {
  if (branch.startsWith(TEST_BRANCH_PREFIX)) return;
  const cards = await liveCardsOn(store.db, repository.id, branch);
  const settings = await lastValidSettings(store.db, repository.id);
  if (cards.some((card) => card.pull !== null) || targetsOf(settings, repository.defaultBranch).includes(branch))
    return;
  const isWork =
    cards.length > 0 ||
    isAgentBranch(settings, branch) ||
    (await findDeclaration(store.db, { repositoryId: repository.id, branch }));
  if (isWork) await addHint(store.db, { repositoryId: repository.id, subject: branchSubject(branch) });
}

/** Makes up for lost events about branches, and has idle ones closed. */
export async function sweepBranches(context: RepositoryContext, cards: Card[]): Promise<void> {
  const isRecent = (at: number): boolean => Date.now() - at < IDLE_MS;
  for (const { branch, head, at } of await context.host.listLatestPushes()) {
    const key = `${context.repository.id} ${branch} ${head} ${at}`;
    if (swept.has(key) || !isRecent(at)) continue;
    await hintPushedBranch(context, branch);
    swept.set(key, true);
  }
  for (const card of cards)
    if (isLive(card) && !isRecent(headSeenAt(card))) await hintPushedBranch(context, card.branch);
}

/** A branch names no target, and nobody closes it. */
export function asBranchCard(facts: Facts, seen: Card | undefined, settings: Settings): Facts {
  const isIdle = seen?.head === facts.head && facts.readAt - headSeenAt(seen) >= IDLE_MS;
  return {
    ...facts,
    target: usualTarget(settings, facts.target),
    closedAt: facts.closedAt ?? (isIdle ? facts.readAt : null),
  };
}

/**
 * Stores a new card and answers with its id. A pull request takes over its branch's card, and a branch that a pull
 * request already stands for gets none.
 */
export async function openCard(tx: Tx, opened: Card): Promise<string | undefined> {
  const card = await withEarlierHeads(tx, opened);
  const others = card.fork ? [] : await liveCardsOn(tx, card.repositoryId, card.branch);
  if (card.pull === null && others.some(({ pull }) => pull !== null)) return undefined;
  const earlier = card.pull === null ? undefined : others.find(({ pull }) => pull === null);
  if (!earlier) await createCard(tx, card);
  else
    await adoptCard(tx, {
      ...card,
      id: earlier.id,
      branchPoint: earlier.target === card.target ? earlier.branchPoint : null,
    });
  return (earlier ?? card).id;
}

/** Neither a rebase before the pull request nor a second pull request makes a known fault the branch's own. */
async function withEarlierHeads(tx: Tx, card: Card): Promise<Card> {
  const previous = card.fork ? undefined : await latestCardOn(tx, card.repositoryId, card.branch);
  if (!previous || previous.landing) return card;
  return { ...card, heads: card.heads.map((head) => ({ ...head, earlier: branchHeadsOf(previous) })) };
}

/** A pull request that is reopened has a card already. */
export async function closeBranchCard(tx: Tx, { repositoryId, branch, fork, readAt }: Card): Promise<void> {
  for (const other of fork ? [] : await liveCardsOn(tx, repositoryId, branch)) {
    if (other.pull === null) await changeCard(tx, other.id, { kind: "closed", at: readAt });
  }
}

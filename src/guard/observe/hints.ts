// The way in for a host's events. Each is stored and answered at once; the work happens in jobs.

import { endOf } from "../../model/attempt.js";
import { type CheckNews, couldMove } from "../../model/ci/news.js";
import type { Command } from "../../model/command.js";
import type { Push } from "../../model/facts.js";
import { matchesSnapshot, type Repository, type RepositorySnapshot } from "../../model/repository.js";
import { openAttempts } from "../../store/attempts.js";
import { cardsAtHead, latestCard, liveCards, type SubjectKey } from "../../store/cards.js";
import { announce } from "../../store/changes.js";
import { addCommand, addHint, addPush, addQuietHint, hintToken } from "../../store/inbox.js";
import { introduceRepository, markAccessChanged } from "../../store/repositories.js";
import type { Store, Tx } from "../../store/store.js";
import { addFormerTip, isAnyTip, recordedTip } from "../../store/targets.js";
import { hintPushedBranch } from "./branch-cards.js";

/** What only the signed event can tell: who did it, and to which head. */
export interface EventDetails {
  commands?: Command[];
  push?: Push;
}

export function hintCard(
  store: Store,
  { repositoryId, subject }: SubjectKey,
  details: EventDetails = {},
): Promise<void> {
  const key = { repositoryId, subject };
  return store.within(repositoryId).transaction(async (tx) => {
    for (const command of details.commands ?? []) await addCommand(tx, key, command);
    if (details.push) await addPush(tx, key, details.push);
    await addHint(tx, key);
  });
}

/** For a change that concerns many cards. Stored with it, the hints stop any push that has not begun. */
export async function hintCards(tx: Tx, repositoryId: string, which: "requested" | "offered"): Promise<void> {
  for (const { subject, request, pull } of await liveCards(tx, repositoryId))
    if (request !== null || (which === "offered" && pull !== null)) await addHint(tx, { repositoryId, subject });
}

/** The repository's branch rules or the App's permissions have changed. */
export function hintAccess(store: Store, repositoryId: string): Promise<void> {
  return store.within(repositoryId).transaction(async (tx) => {
    await markAccessChanged(tx, repositoryId);
    await hintCards(tx, repositoryId, "requested");
  });
}

/** The host has merged it. If that is our own push, the attempt has the card refreshed once it has settled. */
export function hintMerge(store: Store, key: SubjectKey): Promise<void> {
  return store.within(key.repositoryId).transaction(async (tx) => {
    const isOwnPush = (await latestCard(tx, key))?.stage === "pushing";
    await (isOwnPush ? addQuietHint : addHint)(tx, key);
  });
}

/** A check has changed on `commit`, which may be a card's head, a test merge or a target's tip. */
export async function hintChecks(store: Store, repositoryId: string, commit: string, news: CheckNews): Promise<void> {
  for (const card of await cardsAtHead(store.db, repositoryId, commit)) {
    const key = { repositoryId, subject: card.subject };
    if (couldMove(card, news, (await hintToken(store.db, key)) !== undefined)) await hintCard(store, key);
  }
  if (news.of === "guard" || news.state === "pending") return;
  const attempts = await openAttempts(store.db, repositoryId);
  if (attempts.some((attempt) => endOf(attempt) === commit) || (await isAnyTip(store.db, repositoryId, commit)))
    announce(store.db, { kind: "test-result", repositoryId });
}

export interface BranchMove {
  name: string;
  tip: string;
  /** The tip that a forced push or a deletion removed, which no fetch of ours may ever have seen. */
  replaced?: string;
}

export async function hintBranch(store: Store, repository: Repository, move: BranchMove): Promise<void> {
  const repositoryId = repository.id;
  const key = { repositoryId, name: move.name };
  const recorded = await recordedTip(store.db, key);
  if (recorded === undefined && move.name !== repository.defaultBranch)
    return hintPushedBranch({ store, repository }, move.name);
  if (move.replaced !== undefined) await addFormerTip(store.db, key, move.replaced);
  // Our own push is followed by a fetch anyway.
  const attempts = await openAttempts(store.db, repositoryId);
  const isKnown =
    move.tip === recorded || attempts.some((attempt) => attempt.stage === "pushing" && move.tip === endOf(attempt));
  if (!isKnown || move.replaced !== undefined) announce(store.db, { kind: "target-pushed", repositoryId });
}

/** The repository that an event names. Where the event and our record differ, a sweep finds out which is right. */
export async function repositoryNamed(store: Store, listed: RepositorySnapshot): Promise<Repository> {
  const repository = await introduceRepository(store.db, listed);
  if (!matchesSnapshot(repository, listed)) announce(store.db, { kind: "repositories" });
  return repository;
}

// The way in for a host's events. Each is stored and answered at once; the work happens in jobs.
import { endOf } from "../../model/attempt.js";
import { type CheckNews, couldMove } from "../../model/ci/news.js";
import type { Command } from "../../model/command.js";
import type { Push } from "../../model/facts.js";
import { matchesSnapshot, type Repository, type RepositorySnapshot } from "../../model/repository.js";
import { openAttempts } from "../../store/attempts.js";
import { cardsAtHead, latestCard, liveCards, type SubjectKey } from "../../store/cards.js";
import { addCommand, addHint, addPush, hintToken } from "../../store/inbox.js";
import { introduceRepository } from "../../store/repositories.js";
import type { Tx } from "../../store/store.js";
import { addFormerTip, recordedTip } from "../../store/targets.js";
import type { GuardParts } from "../context.js";
import { hintPushedBranch } from "./branch-cards.js";

type Inbox = Pick<GuardParts, "store" | "jobs">;

/** What only the signed event can tell: who did it, and to which head. */
export interface EventDetails {
  commands?: Command[];
  push?: Push;
}

export async function hintCard(
  { store, jobs }: Inbox,
  key: SubjectKey,
  { commands = [], push }: EventDetails = {},
): Promise<void> {
  await store.within(key.repositoryId).transaction(async (tx) => {
    for (const command of commands) await addCommand(tx, key, command);
    if (push) await addPush(tx, key, push);
    await addHint(tx, key);
  });
  jobs.wake({ kind: "refresh", ...key });
}

/** For a change that concerns many cards. `change` says which, and is stored together with their hints. */
export async function changeAndHint(
  { store, jobs }: Inbox,
  repositoryId: string,
  change: (tx: Tx) => Promise<"none" | "requested" | "live">,
): Promise<void> {
  const keys = await store.within(repositoryId).transaction(async (tx) => {
    const scope = await change(tx);
    const cards = scope === "none" ? [] : await liveCards(tx, repositoryId);
    const concerned = cards.filter(({ request, pull }) => request !== null || (scope === "live" && pull !== null));
    for (const { subject } of concerned) await addHint(tx, { repositoryId, subject });
    return concerned.map(({ subject }) => ({ repositoryId, subject }));
  });
  for (const key of keys) jobs.wake({ kind: "refresh", ...key });
}

/** The host has merged it. If that is our own push, the attempt has the card looked at once it has settled. */
export async function hintMerge({ store, jobs }: Inbox, key: SubjectKey): Promise<void> {
  await addHint(store.db, key);
  if ((await latestCard(store.db, key))?.stage !== "pushing") jobs.wake({ kind: "refresh", ...key });
}

/** A check on `commit` has changed. That matters to a card that is asked to land or may be about to be, and to a test. */
export async function hintChecks(door: Inbox, repositoryId: string, commit: string, news: CheckNews): Promise<void> {
  for (const card of await cardsAtHead(door.store.db, repositoryId, commit)) {
    const key = { repositoryId, subject: card.subject };
    if (couldMove(card, news, (await hintToken(door.store.db, key)) !== undefined)) await hintCard(door, key);
  }
  const attempts =
    news.of === "guard" || news.state === "pending" ? [] : await openAttempts(door.store.db, repositoryId);
  if (attempts.some((attempt) => endOf(attempt) === commit)) door.jobs.wake({ kind: "integrate", repositoryId });
}

export interface BranchMove {
  name: string;
  tip: string;
  /** The tip that a forced push or a deletion removed, which no fetch of ours may ever have seen. */
  replaced?: string;
}

export async function hintBranch({ store, jobs }: Inbox, repository: Repository, move: BranchMove): Promise<void> {
  const repositoryId = repository.id;
  const key = { repositoryId, name: move.name };
  const recorded = await recordedTip(store.db, key);
  if (recorded === undefined && move.name !== repository.defaultBranch)
    return hintPushedBranch({ store, jobs, repository }, move.name);
  if (move.replaced !== undefined) await addFormerTip(store.db, key, move.replaced);
  // Our own push is followed by a fetch anyway.
  const attempts = await openAttempts(store.db, repositoryId);
  const isKnown =
    move.tip === recorded || attempts.some((attempt) => attempt.stage === "pushing" && move.tip === endOf(attempt));
  if (!isKnown || move.replaced !== undefined) jobs.wake({ kind: "fetch", repositoryId });
}

/** The repository that an event names. Where the event and our record differ, a sweep finds out which is right. */
export async function repositoryNamed({ store, jobs }: Inbox, listed: RepositorySnapshot): Promise<Repository> {
  const repository = await introduceRepository(store.db, listed);
  if (!matchesSnapshot(repository, listed)) jobs.wake({ kind: "sweep" });
  return repository;
}

// The way in for a host's events. Each is stored and answered at once; the work happens in jobs.
import { endOf } from "../model/attempt.js";
import type { Command } from "../model/command.js";
import type { Push } from "../model/facts.js";
import type { Repository, RepositorySighting } from "../model/repository.js";
import { openAttempt } from "../store/attempts.js";
import { cardsAtHead, type SubjectKey } from "../store/cards.js";
import { addCommand, addHint, addPush, hintToken } from "../store/inbox.js";
import { introduceRepository } from "../store/repositories.js";
import { addFormerTip, recordedTip } from "../store/targets.js";
import { hintPushedBranch } from "./branch-cards.js";
import type { GuardParts } from "./guard.js";

type Door = Pick<GuardParts, "store" | "jobs">;

/** What only the signed event can tell: who did it, and to which head. */
export interface Evidence {
  commands?: Command[];
  push?: Push;
}

export async function hintCard(
  { store, jobs }: Door,
  key: SubjectKey,
  { commands = [], push }: Evidence = {},
): Promise<void> {
  await store.transaction(async (tx) => {
    for (const command of commands) await addCommand(tx, key, command);
    if (push) await addPush(tx, key, push);
    await addHint(tx, key);
  });
  jobs.wake({ kind: "refresh", ...key });
}

/** A check on `commit` has changed. That matters only to a card that is asked to land, or may be about to be. */
export async function hintChecks(door: Door, repositoryId: string, commit: string): Promise<void> {
  for (const { subject, request } of await cardsAtHead(door.store.db, repositoryId, commit)) {
    const key = { repositoryId, subject };
    if (request || (await hintToken(door.store.db, key))) await hintCard(door, key);
  }
}

export interface BranchMove {
  name: string;
  tip: string;
  /** The tip that a forced push or a deletion removed, which no fetch of ours may ever have seen. */
  replaced?: string;
}

export async function hintBranch({ store, jobs }: Door, repository: Repository, move: BranchMove): Promise<void> {
  const repositoryId = repository.id;
  const key = { repositoryId, name: move.name };
  const recorded = await recordedTip(store.db, key);
  if (recorded === undefined && move.name !== repository.defaultBranch)
    return hintPushedBranch({ store, jobs, repository }, move.name);
  if (move.replaced !== undefined) await addFormerTip(store.db, key, move.replaced);
  // Our own push is followed by a fetch anyway.
  const attempt = await openAttempt(store.db, repositoryId);
  const isKnown = move.tip === recorded || (attempt !== undefined && move.tip === endOf(attempt));
  if (!isKnown || move.replaced !== undefined) jobs.wake({ kind: "fetch", repositoryId });
}

/** The repository that an event names. Where the event and our record differ, a sweep finds out which is right. */
export async function repositoryNamed({ store, jobs }: Door, sighting: RepositorySighting): Promise<Repository> {
  const repository = await introduceRepository(store.db, sighting);
  const differs = Object.entries(sighting).some(([key, value]) => repository[key as keyof Repository] !== value);
  if (differs || !repository.active) jobs.wake({ kind: "sweep" });
  return repository;
}

// The way in for a host's events. Each is stored and answered at once; the work happens in jobs.
import type { Command } from "../model/command.js";
import type { Push } from "../model/facts.js";
import type { Repository, RepositorySighting } from "../model/repository.js";
import { cardsAtHead, type SubjectKey } from "../store/cards.js";
import { addCommand, addHint, addPush, hintToken } from "../store/inbox.js";
import { introduceRepository } from "../store/repositories.js";
import { addFormerTip, recordedTip } from "../store/targets.js";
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

/** `replaced` is the tip that a forced push or a deletion removed, which no fetch of ours may ever have seen. */
export async function hintBranch(
  { store, jobs }: Door,
  repository: Repository,
  name: string,
  replaced?: string,
): Promise<void> {
  const key = { repositoryId: repository.id, name };
  const isTarget = name === repository.defaultBranch || (await recordedTip(store.db, key)) !== undefined;
  if (!isTarget) return;
  if (replaced !== undefined) await addFormerTip(store.db, key, replaced);
  jobs.wake({ kind: "survey", repositoryId: repository.id });
}

/** The repository that an event names. Where the event and our record differ, a sweep finds out which is right. */
export async function repositoryNamed({ store, jobs }: Door, sighting: RepositorySighting): Promise<Repository> {
  const repository = await introduceRepository(store.db, sighting);
  const differs = Object.entries(sighting).some(([key, value]) => repository[key as keyof Repository] !== value);
  if (differs || !repository.active) jobs.wake({ kind: "sweep" });
  return repository;
}

import { existsSync } from "node:fs";
import { type Card, headSeenAt, isLive, stackParentOf } from "../../model/card.js";
import type { PullSnapshot } from "../../model/facts.js";
import type { Obstacle } from "../../model/obstacles.js";
import { unclosedCards, unreportedCards } from "../../store/cards.js";
import { announce } from "../../store/changes.js";
import { hintedSubjects } from "../../store/inbox.js";
import { activeRepositories, deactivateRepository, markPrepared, saveRepository } from "../../store/repositories.js";
import type { Guard, RepositoryContext } from "../context.js";
import { sweepBranches } from "./branch-cards.js";
import { hintCard } from "./hints.js";
import { readSettings } from "./settings.js";
import { stackedBases } from "./stacks.js";
import { fetchTargets } from "./survey.js";

/** The host's clock counts whole seconds, and stamps a reply a moment after it has read the data. */
const CLOCK_GRAIN_MS = 2000;
const LONG_WAIT_MS = 30 * 60_000;
const SLOW_POLL_MS = 10 * 60_000;
/** The listing, or a stored hint, tells when these end. */
const NEVER_POLLED: Obstacle["kind"][] = ["draft", "hold", "paused", "check-only"];
const OFTEN_POLLED: Obstacle["kind"][] = ["pending-checks", "first-check", "own-check", "unknown-pusher", "update"];

/** Finds the repositories to guard, and has each catch up with whatever events were lost. */
export async function sweep({ store, hosts }: Guard): Promise<void> {
  const known = await activeRepositories(store.db, hosts.name);
  const { repositories, errors } = await hosts
    .listRepositories()
    .catch((error) => ({ repositories: [], errors: [error] }));
  for (const listed of repositories) await saveRepository(store.db, listed);
  const gone = known.filter(({ hostId }) => !repositories.some((listed) => listed.hostId === hostId));
  if (errors.length === 0) for (const { id } of gone) await deactivateRepository(store.db, id);

  for (const { id } of await activeRepositories(store.db, hosts.name))
    announce(store.db, { kind: "repository-listed", repositoryId: id });
  if (errors.length > 0) throw errors[0];
}

export async function catchUp(context: RepositoryContext): Promise<void> {
  const { store, host, repository } = context;
  const repositoryId = repository.id;
  // What the database already calls for goes first, so that recovery does not depend on the host's listing.
  const hinted = await hintedSubjects(store.db, repositoryId);
  const unreported = (await unreportedCards(store.db, repositoryId)).map(({ subject }) => subject);
  announce(store.db, { kind: "backlog", repositoryId, hinted, unreported });

  const unclosed = await unclosedCards(store.db, repositoryId);
  const cards = new Map(unclosed.filter(({ pull }) => pull !== null).map((card) => [card.subject, card]));
  const open = await host.listOpen();
  // A quiet repository's clone may have been dropped for its size, and stays away until there is work.
  if (repository.prepared && unclosed.length + open.length === 0 && !existsSync(context.clone.dir.path)) return;
  const targets = await fetchTargets(context);
  const { mode } = await readSettings(context);
  const bases = new Set([
    ...targets,
    ...(mode === "land" ? await stackedBases(context, [...cards.values()], open) : []),
  ]);
  for (const listed of open) {
    const { subject, target } = listed;
    const card = cards.get(subject);
    cards.delete(subject);
    if (card ? mayHaveChanged(card, listed) : bases.has(target))
      await hintCard(context.store, { repositoryId, subject });
  }
  for (const subject of cards.keys()) await hintCard(context.store, { repositoryId, subject });
  await sweepBranches(
    context,
    unclosed.filter(({ pull }) => pull === null),
  );

  const queued = mode === "check-only" ? await host.forge?.listQueueBranches() : undefined;
  for (const subject of queued ?? []) announce(store.db, { kind: "queue-group", repositoryId, subject });

  if (!repository.prepared) {
    await host.prepare();
    await markPrepared(store.db, repositoryId);
  }
}

function mayHaveChanged(card: Card, { head, target, labelled, updatedAt }: PullSnapshot): boolean {
  const differs =
    head !== card.head ||
    target !== (stackParentOf(card)?.branch ?? card.target) ||
    updatedAt >= card.readAt - CLOCK_GRAIN_MS;
  return differs || (isLive(card) && (card.request ? isDueARefresh(card) : labelled));
}

/** Checks and branch rules leave no trace in a listing, and a restart forgets the timers. A long wait must not drain the API's budget. */
function isDueARefresh(card: Card): boolean {
  const kind = card.obstacles[0]?.kind;
  if (kind === undefined || NEVER_POLLED.includes(kind)) return false;
  const waited = card.readAt - Math.max(headSeenAt(card), card.request?.at ?? 0);
  const isSlow = !OFTEN_POLLED.includes(kind) || waited > LONG_WAIT_MS;
  return !isSlow || Date.now() - card.readAt >= SLOW_POLL_MS;
}

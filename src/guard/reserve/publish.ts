// Tells a piece of work and its neighbours of each other. Its cost follows the neighbours, not all open cards.

import { isDeepStrictEqual } from "node:util";
import { type Card, declarationOf, isLive, mayLand } from "../../model/card.js";
import { overlapsOf } from "../../model/overlap.js";
import { type Settings, usualTarget } from "../../model/settings.js";
import { withAcceptances } from "../../model/verdict.js";
import {
  declaredWorkId,
  type Footprint,
  LOWEST_RANK,
  MOST_SHOWN_OVERLAPS,
  type Overlap,
  rankOf,
  type Work,
} from "../../model/work.js";
import { afterKey, lookupFor } from "../../model/work-keys.js";
import type { StoredCard } from "../../store/card-row.js";
import { changeCard, getCard, liveCardsOn } from "../../store/cards.js";
import { announce } from "../../store/changes.js";
import { deleteDeclaration, findDeclaration } from "../../store/declarations.js";
import { overlapsOn, overlapsWith, replaceOverlaps, withMorePressing } from "../../store/overlaps.js";
import type { Db, Tx } from "../../store/store.js";
import { deleteWork, findWork, restampWork, saveWork, workFiledUnder } from "../../store/work.js";
import type { RepositoryContext } from "../context.js";
import { overlappingWorkOf } from "./overlap-findings.js";
import { Trials } from "./trials.js";

/** What one transaction works with, and what it leaves to be done after it. */
interface Round {
  tx: Tx;
  context: RepositoryContext;
  settings: Settings;
  trials: Trials;
  /** The work that has changed or gone. */
  moved: Work[];
}

/** With no `footprint`, the last one stands. A card that has ended is withdrawn. */
export function publishCard(
  context: RepositoryContext,
  settings: Settings,
  cardId: string,
  footprint?: Footprint,
): Promise<void> {
  return inRounds(context, settings, async (round) => {
    const { tx } = round;
    const [card, earlier] = [await getCard(tx, cardId), await findWork(tx, cardId)];
    // A slow reading of an earlier head must not replace a quick one of the present head.
    const latest = footprint?.head === card.head ? footprint : (earlier?.footprint ?? footprint);
    const work = isLive(card) ? workOf(card, latest ?? null) : undefined;
    if (earlier) await releaseIfLanded(tx, card);
    // The declaration that came before it must not pass for a rival.
    if (!card.fork) await placeDeclaration(round, card.branch);
    await place(round, cardId, earlier, work);
    if (work) await showOverlaps(round, work);
  });
}

/** For a branch that may have no card yet. */
export function publishDeclaration(context: RepositoryContext, settings: Settings, branch: string): Promise<void> {
  return inRounds(context, settings, (round) => placeDeclaration(round, branch));
}

/** The cards that are to land after this work may have news. */
export async function tellSuccessors(
  { store, repository }: RepositoryContext,
  { pull, branch }: Pick<Work, "pull" | "branch">,
): Promise<void> {
  const keys = [afterKey(branch), ...(pull === null ? [] : [afterKey(pull)])];
  for (const { subject } of await workFiledUnder(store.db, repository.id, { keys, prefixes: [] })) {
    if (subject !== null) announce(store.db, { kind: "predecessor", repositoryId: repository.id, subject });
  }
}

/** No git runs inside a transaction. One that lacks a trial merge leaves that work alone, and is run again. */
async function inRounds(
  context: RepositoryContext,
  settings: Settings,
  change: (round: Round) => Promise<void>,
): Promise<void> {
  const trials = new Trials(context, settings.resolve);
  const moved: Work[] = [];
  do await context.store.transaction((tx) => change({ tx, context, settings, trials, moved }));
  while (await trials.runMissing());
  for (const work of moved) await tellSuccessors(context, work);
}

async function releaseIfLanded(tx: Tx, { repositoryId, branch, landing, fork }: Card): Promise<void> {
  if (!landing || fork) return;
  // One that was made after the landing is for the next piece of work on that branch.
  const isInUse =
    (await findWork(tx, declaredWorkId(repositoryId, branch))) ||
    (await liveCardsOn(tx, repositoryId, branch)).length > 0;
  if (!isInUse) await deleteDeclaration(tx, { repositoryId, branch });
}

async function placeDeclaration(round: Round, branch: string): Promise<void> {
  const { tx, context, settings } = round;
  const id = declaredWorkId(context.repository.id, branch);
  const target = usualTarget(settings, context.repository.defaultBranch);
  await place(round, id, await findWork(tx, id), await declaredWork(tx, context.repository.id, branch, target));
}

async function place(round: Round, id: string, earlier: Work | undefined, work: Work | undefined): Promise<void> {
  if (isDeepStrictEqual(earlier, work)) return;
  const { tx, context, trials } = round;
  const pairs: [Overlap, Overlap][] = [];
  const neighbours = work ? await workFiledUnder(tx, context.repository.id, lookupFor(work)) : [];
  for (const other of neighbours.filter((other) => other.id !== id && other.target === work?.target)) {
    const pair = work && overlapsOf(work, other, trials.of(work, other));
    if (pair) pairs.push(pair);
  }
  if (trials.areMissing) return;

  const before = await overlapsWith(tx, id);
  const after = new Map(pairs.map(([ours, theirs]) => [ours.id, theirs]));
  if (work) {
    await saveWork(tx, context.repository.id, work, earlier);
    if (before.size + after.size > 0) await replaceOverlaps(tx, id, pairs);
  } else await deleteWork(tx, id);
  const noticing = await whoWouldNotice(tx, before, after);
  await restampWork(tx, noticing);
  for (const otherId of noticing) {
    const other = await findWork(tx, otherId);
    if (other) await showOverlaps(round, other);
  }
  round.moved.push((work ?? earlier) as Work);
}

/** Among many on one file, a merely shared file is too far down most neighbours' lists to be shown. */
async function whoWouldNotice(tx: Tx, before: Map<string, Overlap>, after: Map<string, Overlap>): Promise<string[]> {
  const changed = [...new Set([...before.keys(), ...after.keys()])].filter(
    (id) => !isDeepStrictEqual(before.get(id), after.get(id)),
  );
  if (changed.length <= MOST_SHOWN_OVERLAPS) return changed;
  const versionsFor = (id: string): Overlap[] => [before.get(id) ?? [], after.get(id) ?? []].flat();
  const slight = changed.filter((id) => versionsFor(id).every((overlap) => rankOf(overlap) === LOWEST_RANK));
  const since = Math.min(...slight.flatMap(versionsFor).map((overlap) => overlap.since));
  const unaware = new Set(await withMorePressing(tx, slight, { rank: LOWEST_RANK, since }, MOST_SHOWN_OVERLAPS));
  return changed.filter((id) => !unaware.has(id));
}

async function showOverlaps({ tx, settings }: Round, work: Work): Promise<void> {
  if (work.subject === null) return;
  const overlapping = overlappingWorkOf(work, await overlapsOn(tx, work.id, MOST_SHOWN_OVERLAPS), settings.rules);
  const card = await getCard(tx, work.id);
  if (!isDeepStrictEqual(card.overlapping, overlapping))
    await changeCard(tx, card.id, { kind: "compared", overlapping });
}

function workOf(card: StoredCard, footprint: Footprint | null): Work {
  const { id, subject, branch, pull, target, createdAt: since } = card;
  const declaration = declarationOf(card);
  const conflicts = card.verdict?.findings.filter(({ rule }) => rule === "text-conflict") ?? [];
  return {
    ...{ id, subject, branch, pull, target, since, declaration, footprint },
    agent: declaration.agent ?? card.author,
    // Only those who change its dependencies care.
    isReady: declaration.dependencies.length > 0 && (isReadyByItself(card) || card.stage !== null),
    isStranger: card.fork && card.request === null,
    conflicted: conflicts.flatMap(({ path }) => path ?? []),
  };
}

/** Findings about its neighbours do not count, or two that block each other would each wait for the other. */
function isReadyByItself(card: Card): boolean {
  const isBlocked = card.verdict !== null && withAcceptances(card.verdict, card.acceptances).outcome === "blocked";
  return mayLand(card, card.head, card.target) && card.refusal === null && !isBlocked;
}

async function declaredWork(db: Db, repositoryId: string, branch: string, target: string): Promise<Work | undefined> {
  const stored = await findDeclaration(db, { repositoryId, branch });
  if (!stored || (await liveCardsOn(db, repositoryId, branch)).length > 0) return undefined;
  return {
    ...{ id: declaredWorkId(repositoryId, branch), subject: null, branch, pull: null, target },
    agent: stored.content.agent ?? stored.owner,
    since: stored.createdAt.getTime(),
    isReady: false,
    isStranger: false,
    declaration: stored.content,
    footprint: null,
    conflicted: [],
  };
}

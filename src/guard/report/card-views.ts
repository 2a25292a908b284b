// Who is doing what, for agents to read.

import { statusOf } from "../../messages/card-status.js";
import { isUpdated } from "../../model/branch-update.js";
import { declarationOf, isLive, verdictOn } from "../../model/card.js";
import { type Declaration, isEmpty } from "../../model/declarations/declaration.js";
import { Rejection } from "../../model/rejection.js";
import type { CardDetail, CardView, QueuePlace } from "../../model/views.js";
import { declaredWorkId, type Footprint, type Overlap, overlapSchema, type Work } from "../../model/work.js";
import type { StoredCard } from "../../store/card-row.js";
import { cardsOfPull, findCard, latestCardOn, liveCards, recentlyLanded } from "../../store/cards.js";
import { overlapsByWork, overlapsOn } from "../../store/overlaps.js";
import { findWork, listWork } from "../../store/work.js";
import type { RepositoryContext } from "../context.js";
import { readPlaces } from "./queue.js";

const MOST_NAMES = 200;
const MOST_OVERLAPS = 20;
const MOST_LANDED = 10;
export const RECENT_MS = 24 * 3_600_000;

/** Every live card, the work that is only declared, and the day's last few landings. */
export async function listCards(context: RepositoryContext): Promise<CardView[]> {
  const {
    store: { db },
    repository,
  } = context;
  const landed = await recentlyLanded(db, repository.id, Date.now() - RECENT_MS, MOST_LANDED);
  const live = await liveCards(db, repository.id);
  const work = new Map((await listWork(db, repository.id)).map((entry) => [entry.id, entry]));
  const overlaps = await overlapsByWork(db, repository.id);
  const places = live.some(({ request }) => request) ? await readPlaces(context) : undefined;
  const view = (card: StoredCard): CardView => viewOfCard(card, work.get(card.id), overlaps.get(card.id) ?? [], places);
  const declared = [...work.values()].filter(({ subject }) => subject === null);
  return [
    ...live.map(view),
    ...declared.map((entry) => viewOfDeclared(entry, overlaps.get(entry.id) ?? [])),
    ...landed.map(view),
  ];
}

/** The branch's present work, or else its last card. */
export async function cardOn(context: RepositoryContext, branch: string): Promise<CardDetail | undefined> {
  const { db } = context.store;
  const declared = await findWork(db, declaredWorkId(context.repository.id, branch));
  const card = await latestCardOn(db, context.repository.id, branch);
  const hasEnded = card?.state === "done" || card?.state === "closed";
  if (card && !(declared && hasEnded)) return detailOf(context, card);
  return declared && { ...viewOfDeclared(declared, await overlapsOn(db, declared.id, MOST_OVERLAPS)), verdict: null };
}

/** By its id, or its pull request's number. */
export async function cardNamed({ store, repository }: RepositoryContext, name: string): Promise<StoredCard> {
  const isPull = /^\d{1,9}$/.test(name);
  const card = isPull
    ? (await cardsOfPull(store.db, repository.id, Number(name))).at(-1)
    : await findCard(store.db, repository.id, name);
  if (!card) throw new Rejection("missing", "This repository has no such card.");
  return card;
}

export async function detailOf(context: RepositoryContext, card: StoredCard): Promise<CardDetail> {
  const { db } = context.store;
  const places = card.request && isLive(card) ? await readPlaces(context) : undefined;
  const view = viewOfCard(card, await findWork(db, card.id), await overlapsOn(db, card.id, MOST_OVERLAPS), places);
  return { ...view, verdict: verdictOn(card) };
}

export function viewOfCard(
  card: StoredCard,
  work: Work | undefined,
  overlaps: Overlap[],
  places?: Map<string, QueuePlace>,
): CardView {
  const { id, branch, pull, target, head, state } = card;
  const declaration = declarationOf(card);
  return {
    ...{ id, branch, pull, target, head, state },
    ownHead: (isUpdated(card) && card.update.ownHead) || undefined,
    agent: declaration.agent ?? card.author,
    intent: declaration.intent ?? (card.title === branch ? null : card.title),
    ...reachOf(declaration, work?.footprint ?? null, overlaps),
    ...ageOf(card.createdAt),
    lastVerdict: verdictOn(card)?.outcome ?? null,
    ...statusOf(card),
    queue: places?.get(id) ?? null,
    isRequested: card.request !== null,
    commit: card.landing?.commit ?? null,
  };
}

export function viewOfDeclared({ id, branch, target, agent, since, declaration }: Work, overlaps: Overlap[]): CardView {
  return {
    ...{ id, branch, pull: null, target, head: null, state: "working", agent, intent: declaration.intent },
    ...reachOf(declaration, null, overlaps),
    ...ageOf(since),
    lastVerdict: null,
    ...{ waitsFor: "waiting for its branch", next: null, obstacles: [], queue: null, isRequested: false, commit: null },
  };
}

function reachOf(
  declaration: Declaration,
  footprint: Footprint | null,
  overlaps: Overlap[],
): Pick<CardView, "files" | "symbols" | "declaration" | "overlaps"> {
  const both = (declared: string[], touched: string[] = []) =>
    [...new Set([...declared, ...touched])].slice(0, MOST_NAMES);
  return {
    files: both(declaration.files, footprint?.files),
    symbols: both(
      declaration.symbols,
      footprint?.symbols?.map(({ name }) => name),
    ),
    declaration: isEmpty(declaration) ? null : declaration,
    overlaps: overlaps.slice(0, MOST_OVERLAPS).map((overlap) => overlapSchema.parse(overlap)),
  };
}

function ageOf(since: number): Pick<CardView, "since" | "ageSeconds"> {
  return { since: new Date(since).toISOString(), ageSeconds: Math.max(0, Math.floor((Date.now() - since) / 1000)) };
}

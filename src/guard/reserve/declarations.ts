// Declarations that are made directly: through the API, the command line or MCP.
import { unmatchedNames } from "../../analysis/declared/mentions.js";
import * as say from "../../messages/declarations.js";
import { waitWording } from "../../messages/waits.js";
import type { Card } from "../../model/card.js";
import { type Declaration, LIFE_MS } from "../../model/declarations/declaration.js";
import { Rejection } from "../../model/rejection.js";
import { isBranchName, type Settings, targetsOf, usualTarget } from "../../model/settings.js";
import type { DeclarationView, Declared } from "../../model/views.js";
import { orderWaitOf } from "../../model/waits.js";
import { declaredWorkId, overlapSchema } from "../../model/work.js";
import { changeCard, getCard, liveCardsOn } from "../../store/cards.js";
import { announce } from "../../store/changes.js";
import {
  type BranchKey,
  deleteDeclaration,
  findDeclaration,
  listDeclarations,
  type StoredDeclaration,
  saveDeclaration,
} from "../../store/declarations.js";
import { overlapsOn } from "../../store/overlaps.js";
import type { Tx } from "../../store/store.js";
import type { RepositoryContext } from "../context.js";
import { readSettings } from "../observe/settings.js";
import { fetchCommits, knownTip } from "../observe/targets.js";
import { predecessorsOf, updateOrder } from "./order.js";
import { publishCard, publishDeclaration } from "./publish.js";

const MOST_CONFLICTS = 50;

/** An account that may write to the repository. Its host has vouched for that. */
export interface Owner {
  id: string;
  login: string;
}

/** Replaces the branch's declaration. Overlap is answered, and never a reason to refuse. */
export async function declare(
  context: RepositoryContext,
  owner: Owner,
  branch: string,
  content: Declaration,
): Promise<Declared> {
  const { store, repository } = context;
  const settings = await readSettings(context);
  if (!isBranchName(branch)) throw new Rejection("invalid", say.notABranch(branch));
  if (targetsOf(settings, repository.defaultBranch).includes(branch))
    throw new Rejection("invalid", say.isTarget(branch));

  const key = { repositoryId: repository.id, branch };
  const { stored, cards } = await store.transaction(async (tx) => {
    const { createdAt = new Date() } = (await ownDeclaration(tx, key, owner)) ?? {};
    const stored = { ...key, ownerId: owner.id, owner: owner.login, content, createdAt, expiresAt: nextExpiry() };
    await saveDeclaration(tx, stored);
    announce(tx, { kind: "declaration", repositoryId: repository.id });
    return { stored, cards: await joinCards(tx, key, content, owner.login) };
  });
  await spread(context, settings, branch, cards);

  const [card] = cards;
  const overlaps = await overlapsOn(store.db, card?.id ?? declaredWorkId(repository.id, branch), MOST_CONFLICTS);
  return {
    declaration: viewOfDeclaration(stored),
    conflicts: overlaps.map((overlap) => overlapSchema.parse(overlap)),
    unmatched: await unmatchedIn(context, settings, content, card),
    waitsFor: await afterWait(context, content, card),
  };
}

export function heartbeat(
  { store, repository }: RepositoryContext,
  owner: Owner,
  branch: string,
): Promise<DeclarationView> {
  return store.transaction(async (tx) => {
    const stored = await ownDeclaration(tx, { repositoryId: repository.id, branch }, owner);
    if (!stored) throw new Rejection("missing", say.noDeclaration(branch));
    const renewed = { ...stored, expiresAt: nextExpiry() };
    await saveDeclaration(tx, renewed);
    return viewOfDeclaration(renewed);
  });
}

/** False when there was none. */
export function release(context: RepositoryContext, owner: Owner, branch: string): Promise<boolean> {
  const isOwn = async (tx: Tx, key: BranchKey) => (await ownDeclaration(tx, key, owner)) !== undefined;
  return endDeclaration(context, branch, isOwn, owner.login);
}

export async function endDeclaration(
  context: RepositoryContext,
  branch: string,
  isDue: (tx: Tx, key: BranchKey) => Promise<boolean>,
  by?: string,
): Promise<boolean> {
  const key = { repositoryId: context.repository.id, branch };
  const cards = await context.store.transaction(async (tx) => {
    if (!(await isDue(tx, key))) return undefined;
    await deleteDeclaration(tx, key);
    return joinCards(tx, key, null, by);
  });
  if (cards) await spread(context, await readSettings(context), branch, cards);
  return cards !== undefined;
}

export async function liveDeclarations({ store, repository }: RepositoryContext): Promise<DeclarationView[]> {
  return (await listDeclarations(store.db, repository.id)).map(viewOfDeclaration);
}

function viewOfDeclaration({ branch, owner, content, expiresAt }: StoredDeclaration): DeclarationView {
  return { branch, owner, ...content, expiresAt: expiresAt.toISOString() };
}

async function ownDeclaration(tx: Tx, key: BranchKey, owner: Owner): Promise<StoredDeclaration | undefined> {
  const stored = await findDeclaration(tx, key);
  if (stored && stored.ownerId !== owner.id)
    throw new Rejection("forbidden", say.anothersDeclaration(key.branch, stored.owner));
  return stored;
}

async function joinCards(
  tx: Tx,
  { repositoryId, branch }: BranchKey,
  direct: Declaration | null,
  by?: string,
): Promise<Card[]> {
  const cards: Card[] = [];
  for (const { id } of await liveCardsOn(tx, repositoryId, branch))
    cards.push(await changeCard(tx, id, { kind: "declared", direct, by }));
  return cards;
}

async function spread(context: RepositoryContext, settings: Settings, branch: string, cards: Card[]): Promise<void> {
  if (cards.length === 0) await publishDeclaration(context, settings, branch);
  for (const { id } of cards) {
    await publishCard(context, settings, id);
    await updateOrder(context, id);
  }
}

async function unmatchedIn(
  context: RepositoryContext,
  settings: Settings,
  content: Declaration,
  card?: Card,
): Promise<string[]> {
  const tip = await knownTip(context, card?.target ?? usualTarget(settings, context.repository.defaultBranch));
  const heads = card && (await fetchCommits(context, [card.head])).length === 0 ? [card.head] : [];
  return unmatchedNames(context.clone.dir, tip === null ? heads : [tip, ...heads], content);
}

async function afterWait(context: RepositoryContext, { after }: Declaration, card?: Card): Promise<string | null> {
  const predecessors = card
    ? []
    : (await predecessorsOf(context, after)).filter(({ standing }) => standing !== "landed");
  const wait = card
    ? orderWaitOf(await getCard(context.store.db, card.id))
    : predecessors.length > 0 && ({ kind: "after", predecessors } as const);
  if (!wait || wait.kind === "dependents") return null;
  const { title, next } = waitWording(wait);
  return [`It is ${title}.`, next].filter(Boolean).join(" ");
}

function nextExpiry(): Date {
  return new Date(Date.now() + LIFE_MS);
}

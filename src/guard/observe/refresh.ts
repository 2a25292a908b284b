import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { type Card, isLive, newCard, stackParentOf } from "../../model/card.js";
import type { Command } from "../../model/command.js";
import type { Facts } from "../../model/facts.js";
import { isSameMethod } from "../../model/landing-method.js";
import { targetsOf } from "../../model/settings.js";
import type { StoredCard } from "../../store/card-row.js";
import { changeCard, claimRefresh, latestCard, type SubjectKey } from "../../store/cards.js";
import { announce } from "../../store/changes.js";
import { findDeclaration } from "../../store/declarations.js";
import { clearHint, hintToken, markHandled, storedCommands } from "../../store/inbox.js";
import type { Tx } from "../../store/store.js";
import type { RepositoryContext } from "../context.js";
import { reviewAutoLand } from "../request/auto-land.js";
import { applyCommands, cancel, recoverLabel } from "../request/commands.js";
import { reviewHold } from "../request/review-hold.js";
import { endRequest, reviewRequest } from "../request/review-request.js";
import { asBranchCard, closeBranchCard, openCard } from "./branch-cards.js";
import { Inspection } from "./inspection.js";
import { landingElsewhere } from "./landed-elsewhere.js";
import { readObstacles } from "./read-obstacles.js";
import { readSettings } from "./settings.js";
import { asStacked, hintStackedOn } from "./stacks.js";
import { fetchTip, knownTip } from "./targets.js";

/** Makes a card true to its host. It reads the present state, so lost, repeated and reordered events do no harm. */
export async function refresh(context: RepositoryContext, subject: string): Promise<void> {
  const key = { repositoryId: context.repository.id, subject };
  for (let isStored = false; !isStored; ) isStored = await tryRefresh(context, key);
}

/** False when another refresh of the card was stored meanwhile. */
async function tryRefresh(context: RepositoryContext, key: SubjectKey): Promise<boolean> {
  const { store, host, repository } = context;
  // Our records come first, so that the facts are at least as new as any event that we act on.
  const hint = await hintToken(store.db, key);
  const known = await latestCard(store.db, key);
  const inbox = await storedCommands(store.db, key);
  const onHost = await host.readFacts(key.subject, known);
  // Most likely our own push merged it. The hint stays, for when the attempt has settled.
  if (known?.stage === "pushing" && onHost?.mergedAs) return true;
  // A new head may hold more of the target than we have seen.
  const isSameMerge = known?.head === onHost?.head && known?.target === onHost?.target;
  const tipOf = isSameMerge ? knownTip : fetchTip;
  if (!isSameMerge && onHost?.closedAt === null && onHost.target === repository.defaultBranch)
    context.clone.expect(onHost.head);
  const settings = await readSettings(context, tipOf);
  const facts = onHost?.isPushedBranch
    ? asBranchCard(onHost, known, settings)
    : onHost && (await asStacked(context, onHost, known, settings));

  const isGuarded = facts !== undefined && targetsOf(settings, repository.defaultBranch).includes(facts.target);
  const opened = facts && isGuarded ? cardOpenedBy(key, facts, known) : undefined;
  const card = opened ?? known;
  const inspection = facts && card && new Inspection(context, settings, facts, card);
  const commands = inbox.filter(({ handled }) => !handled).map(({ command }) => command);
  if (inspection) {
    const posted = facts.hasComments && isGuarded ? await host.readCommands(key.subject) : [];
    commands.push(...posted.filter((command) => !inbox.some((entry) => entry.command.key === command.key)));
    if (isGuarded && facts.target !== repository.defaultBranch) await tipOf(context, facts.target);
    inspection.apply({ kind: "observed", facts });
    const isOpen = isGuarded && isLive(inspection.card) && facts.closedAt === null;
    await (isOpen ? inspectLive : inspectEnded)(inspection, commands);
  }

  // An attempt reads each of its cards once more, and most have no news to store.
  const hasNews = hint !== undefined || commands.length > 0;
  if (known?.stage && !hasNews && isDeepStrictEqual({ ...inspection?.card, readAt: known.readAt }, known)) return true;

  const changes = inspection?.changes ?? (card ? [{ kind: "closed", at: card.readAt } as const] : []);
  const result = await store.transaction(async (tx) => {
    if (!(await claimRefresh(tx, key, known))) return undefined;
    if (opened && known) await changeCard(tx, known.id, { kind: "closed", at: opened.readAt });
    const id = opened ? await openCard(tx, opened) : card?.id;
    await markHandled(tx, key, commands);
    await clearHint(tx, key, hint);
    if (id === undefined) return {};
    const saved = await joinBranch(tx, await changeCard(tx, id, ...changes));
    announce(tx, { kind: "refreshed", card: saved, wasHinted: hint !== undefined, againInMs: inspection?.againInMs });
    return { saved };
  });
  if (known && result?.saved && hasLeft(known, result.saved)) await hintStackedOn(context, known);
  return result !== undefined;
}

function hasLeft(before: Card, after: Card): boolean {
  return before.pull !== null && isLive(before) && (after.state === "closed" || after.target !== before.target);
}

/** Work that was declared or pushed before its pull request is this card's from now on. */
async function joinBranch(tx: Tx, card: Card): Promise<Card> {
  if (!isLive(card) || card.fork) return card;
  if (card.pull !== null) await closeBranchCard(tx, card);
  const direct = (await findDeclaration(tx, card))?.content ?? null;
  return isDeepStrictEqual(direct, card.declarations.direct)
    ? card
    : changeCard(tx, card.id, { kind: "declared", direct });
}

/** A first card, or the next one for a pull request that gained commits or a new target while it was landing. */
function cardOpenedBy({ repositoryId }: SubjectKey, facts: Facts, known: StoredCard | undefined): Card | undefined {
  // A pull request can be reopened, but a branch's name that is used again starts anew.
  const hasEnded = known?.landing || (known?.pull === null && known.closedAt !== null);
  const isSameWork = known?.landing && known.head === facts.head && known.target === facts.target;
  const isTaken = known && (!hasEnded || isSameWork);
  if (facts.closedAt !== null || isTaken) return undefined;
  const card = newCard({ id: randomUUID(), repositoryId, generation: (known?.generation ?? 0) + 1 }, facts);
  if (!known) return card;
  const { request, lastCancel, labelSpentAt, isHoldOwed, needsAsking } = known;
  return { ...card, request, lastCancel, labelSpentAt, isHoldOwed, needsAsking };
}

async function inspectLive(inspection: Inspection, commands: Command[]): Promise<void> {
  const { labelSpentAt, refusal } = inspection.card;
  if (refusal && inspection.card.pull !== null && !isSameMethod(refusal.method, inspection.settings))
    inspection.apply({ kind: "retried" });
  if (labelSpentAt !== null && !inspection.facts.labelled)
    inspection.apply({ kind: "label-gone", spentAt: labelSpentAt });
  await reviewHold(inspection);
  await reviewRequest(inspection);
  await applyCommands(inspection, commands);
  await recoverLabel(inspection);
  await reviewAutoLand(inspection);
  const obstacles = await readObstacles(inspection);
  inspection.apply({ kind: "weighed", obstacles });
  for (const obstacle of obstacles) if ("until" in obstacle) inspection.refreshAgainAt(obstacle.until);
}

/** The card has landed, was closed, or now aims at a branch that is not guarded. */
async function inspectEnded(inspection: Inspection, commands: Command[]): Promise<void> {
  const { context, facts, card } = inspection;
  for (const command of commands) {
    if (command.instruction.verb === "cancel" && (await inspection.mayRequest(command.actor)))
      cancel(inspection, command);
  }
  // These are about the repository, and the pull request that prompts one has often just landed.
  await applyCommands(
    inspection,
    commands.filter(({ instruction: { verb } }) => verb === "pause" || verb === "resume"),
  );
  if (card.landing && facts.closedAt === null && facts.target === card.target) return;

  const parent = stackParentOf(card);
  if (card.request && !card.landing && card.request.target !== facts.target) {
    if (parent?.branch === facts.target) endRequest(inspection, { kind: "parent-left", parent });
    else if (card.request.via !== "auto") endRequest(inspection, { kind: "retargeted", to: facts.target });
  }
  // An open attempt has its own fetch, which decides for the cards that it carries.
  const isUnexplained = facts.mergedAs !== null && !card.landing && card.stage === null;
  const landing = isUnexplained && (await landingElsewhere(context, card, await fetchTip(context, card.target), facts));
  if (landing) inspection.apply({ kind: "landed", landing, verdict: card.verdict });
  if (isGuardsLabel(inspection)) inspection.spendLabel();
  inspection.apply({ kind: "closed", at: facts.closedAt ?? facts.readAt });
}

/** On a branch that we do not guard, a label that was added later is none of our business. */
function isGuardsLabel({ facts, card }: Inspection): boolean {
  return facts.closedAt !== null || card.request !== null;
}

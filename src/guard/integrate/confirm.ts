import { isDeepStrictEqual } from "node:util";
import PQueue from "p-queue";
import { type Attempt, cardIdsOf, type Stage } from "../../model/attempt.js";
import type { BranchRule } from "../../model/branch-rules.js";
import type { Card } from "../../model/card.js";
import { dependsOn, isSameMethod, landsSingly } from "../../model/landing-method.js";
import { type OpenAttempt, stillStands } from "../../model/plan.js";
import { verdictPartOf } from "../../model/settings.js";
import { markStage } from "../../store/attempts.js";
import { changeCards, getCards } from "../../store/cards.js";
import { hintedSubjects } from "../../store/inbox.js";
import type { Tx } from "../../store/store.js";
import { refresh } from "../observe/refresh.js";
import { readSettings } from "../observe/settings.js";
import { settle } from "./settle.js";
import { isOvertakenByLatePush } from "./taken-off.js";
import type { Turn } from "./turn.js";

const MOST_ROUNDS = 3;
const READS_AT_ONCE = 8;

type Entry = "entered" | "withdrawn" | "unread";

/**
 * Reads the branch rules and each card from the host once more, then enters `stage`. An attempt that no longer stands
 * is settled. After an error it stays open with a card set aside, and `plan` decides on it.
 */
export async function confirm(turn: Turn, attempt: OpenAttempt, stage: Stage): Promise<boolean> {
  const entry = await tryToEnter(turn, attempt, stage);
  if (entry === "withdrawn") await settle(turn, attempt, { kind: "withdrawn" });
  return entry === "entered";
}

async function tryToEnter(turn: Turn, attempt: OpenAttempt, stage: Stage): Promise<Entry> {
  const { context, lease } = turn;
  const { cards, method, judgedUnder, isIndivisible } = attempt;
  const rules = await rereadRules(turn, attempt, cards);
  if (!rules) return "unread";
  const settings = await readSettings(context);
  const isUnderSameSettings = isSameMethod(settings, method) && isDeepStrictEqual(verdictPartOf(settings), judgedUnder);
  if (!isUnderSameSettings || (!isIndivisible && landsSingly(rules, method))) return "withdrawn";
  // A race that was just lost has left the card behind the target.
  if (dependsOn("isBehind", rules, method)) turn.confirmed.clear();

  let unread: Card[] = cards.filter(({ id }) => !turn.confirmed.has(id));
  for (let round = 0; round < MOST_ROUNDS; round++) {
    await new PQueue({ concurrency: READS_AT_ONCE }).addAll(unread.map((card) => () => reread(turn, card)));
    if (cards.some(({ id }) => turn.skipped.has(id))) return "unread";
    const hindrance = stage === "pushing" && (await lookForLatePush(turn, attempt, cards));
    if (hindrance) return hindrance;
    const entry = await lease.write((tx) => enter(tx, context.repository.id, attempt, stage));
    if (typeof entry === "string") return entry;
    unread = entry;
  }
  for (const card of unread) await turn.setAside(card, new Error("It kept changing while its landing was confirmed."));
  return "unread";
}

/** Once for the attempt. The refreshes that follow find them remembered. */
async function rereadRules(turn: Turn, { target }: Attempt, cards: Card[]): Promise<BranchRule[] | undefined> {
  const afresh = cards.some(({ id }) => !turn.confirmed.has(id));
  try {
    return (await turn.context.host.forge?.readRules(target, { afresh })) ?? [];
  } catch (error) {
    for (const card of cards) await turn.setAside(card, error);
    return undefined;
  }
}

/** It comes last, since a late push can hide in whatever time passes between this look and our own push. */
async function lookForLatePush(turn: Turn, attempt: Attempt, cards: Card[]): Promise<Entry | undefined> {
  try {
    return (await isOvertakenByLatePush(turn.context, attempt)) ? "withdrawn" : undefined;
  } catch (error) {
    for (const card of cards) await turn.setAside(card, error);
    return "unread";
  }
}

async function reread(turn: Turn, card: Card): Promise<void> {
  try {
    await refresh(turn.context, card.subject);
    turn.confirmed.set(card.id, true);
  } catch (error) {
    await turn.setAside(card, error);
  }
}

/**
 * One transaction checks the lease and every card's request, so a withdrawal is either seen here or too late.
 * It answers with the cards that have news which nobody has read yet, if there are any.
 */
async function enter(tx: Tx, repositoryId: string, attempt: Attempt, stage: Stage): Promise<Entry | Card[]> {
  const cards = await getCards(tx, cardIdsOf(attempt));
  if (!attempt.links.every((link, index) => stillStands(cards[index], link, attempt))) return "withdrawn";
  const hinted = await hintedSubjects(tx, repositoryId);
  const unread = cards.filter(({ subject }) => hinted.includes(subject));
  if (unread.length > 0) return unread;

  await changeCards(tx, cards, () => [{ kind: "staged", stage }]);
  await markStage(tx, attempt.id, stage);
  return "entered";
}

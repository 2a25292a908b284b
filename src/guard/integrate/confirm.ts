import PQueue from "p-queue";
import { checkRunOnCommit } from "../../messages/check-run.js";
import { testMergeLead } from "../../messages/merge-commits.js";
import { type Attempt, cardIdsOf, type Stage } from "../../model/attempt.js";
import type { BranchRule } from "../../model/branch-rules.js";
import type { Card } from "../../model/card.js";
import { requiresOwnCheck } from "../../model/ci/required.js";
import { dependsOn, landsSingly } from "../../model/landing-method.js";
import { stillStands } from "../../model/plan/plan.js";
import type { OpenAttempt } from "../../model/plan/queue.js";
import { withAcceptances } from "../../model/verdict.js";
import { markStage } from "../../store/attempts.js";
import { changeCards, getCards } from "../../store/cards.js";
import { hintedSubjects } from "../../store/inbox.js";
import type { Tx } from "../../store/store.js";
import { refresh } from "../observe/refresh.js";
import { settle } from "./settle.js";
import { isOvertakenByLatePush } from "./taken-off.js";
import type { Turn } from "./turn.js";

const MOST_ROUNDS = 3;
/** A forge limits how many requests may be under way. Plain git reads all of the branches with one process. */
const FORGE_READS_AT_ONCE = 8;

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
  const { method, isIndivisible } = attempt;
  // A card that is under test already was read when that began.
  const cards = attempt.cards.filter((card) => card.stage !== stage);
  const rules = await prepareRules(turn, attempt, stage, cards);
  if (!rules) return "unread";
  if (!isIndivisible && landsSingly(rules, method)) return "withdrawn";
  // A race that was just lost has left the card behind the target.
  if (dependsOn("isBehind", rules, method)) turn.confirmed.clear();

  const concurrency = context.host.forge ? FORGE_READS_AT_ONCE : Number.POSITIVE_INFINITY;
  let unread: Card[] = cards.filter(({ id }) => !turn.confirmed.has(id));
  for (let round = 0; round < MOST_ROUNDS; round++) {
    await new PQueue({ concurrency }).addAll(unread.map((card) => () => reread(turn, card)));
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

/** Reads them once for the attempt, so that the refreshes find them remembered, and posts our check if they want it. */
async function prepareRules(
  turn: Turn,
  attempt: OpenAttempt,
  stage: Stage,
  cards: Card[],
): Promise<BranchRule[] | undefined> {
  const { forge } = turn.context.host;
  const afresh = cards.some(({ id }) => !turn.confirmed.has(id));
  try {
    const rules = (await forge?.readRules(attempt.target, { afresh })) ?? [];
    const last = stage === "pushing" && attempt.method.test_merge && requiresOwnCheck(rules) && attempt.links.at(-1);
    if (!last) return rules;
    const verdict = withAcceptances(last.verdict, attempt.cards.at(-1)?.acceptances ?? []);
    await forge?.reportOnCommit(last.commit, checkRunOnCommit(verdict, testMergeLead(attempt.cards, attempt.target)));
    return rules;
  } catch (error) {
    if (attempt.cards.length === 0) throw error;
    for (const card of attempt.cards) await turn.setAside(card, error);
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

  await changeCards(
    tx,
    cards.filter((card) => card.stage !== stage),
    () => [{ kind: "staged", stage }],
  );
  await markStage(tx, attempt, stage);
  return "entered";
}

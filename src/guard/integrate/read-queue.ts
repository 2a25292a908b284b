// Reads what `plan` needs to know, for one target at a time.
import { indexHistory, presentCommits } from "../../git/history.js";
import { type Attempt, cardIdsOf, endOf } from "../../model/attempt.js";
import { byTurn, type Card, declarationOf, isReady, mayLand } from "../../model/card.js";
import { landsSingly } from "../../model/landing-method.js";
import { inLine, plan } from "../../model/plan/plan.js";
import { EMPTY_QUEUE, LONGEST_CHAIN, type OpenAttempt, type Queue, type TestResult } from "../../model/plan/queue.js";
import { basesToRead } from "../../model/plan/test-record.js";
import { levelOf } from "../../model/rules.js";
import { targetsOf } from "../../model/settings.js";
import { orderWaitOf } from "../../model/waits.js";
import { RELIES } from "../../model/work-keys.js";
import { openAttempts, pastAttempts } from "../../store/attempts.js";
import { cardsOnTheirWay, getCards } from "../../store/cards.js";
import { lastValidSettings } from "../../store/repositories.js";
import { isAnyFiledUnder } from "../../store/work.js";
import { readSettings } from "../observe/settings.js";
import { snapshotOf, type TargetSnapshot } from "../observe/target-snapshot.js";
import { fetchTip, knownTip } from "../observe/targets.js";
import { updateOverlaps } from "../reserve/footprint.js";
import { readWaiting } from "./lineage.js";
import { noteLatePushes } from "./taken-off.js";
import { isTestedAlready, readBase, readTestResult } from "./test-results.js";
import type { Turn } from "./turn.js";

export interface Reading {
  target: string;
  queue: Queue;
  /** There whenever the plan has something to build. */
  snapshot?: TargetSnapshot;
}

/** A target with an open attempt comes first, then that of the first card in line. Undefined when none is left. */
export async function readQueue(turn: Turn): Promise<Reading | undefined> {
  const { store, repository } = turn.context;
  const open = (await openAttempts(store.db, repository.id)).filter(({ target }) => !turn.leftTargets.has(target));
  const target = open[0]?.target ?? (await cardsToPlanFor(turn)).sort(byTurn)[0]?.target;
  if (target === undefined) return undefined;

  const attempts = open.filter((attempt) => attempt.target === target);
  const queue = attempts.length > 0 ? await readRuns(turn, target, attempts) : undefined;
  // The rest costs a fetch and a listing, so it is read only where the plan has something to build.
  const suffices = queue && plan(queue, Date.now()).every(({ kind }) => kind !== "build" && kind !== "test-target");
  return suffices ? { target, queue } : { target, ...(await readLine(turn, target, queue)) };
}

/** The open attempts, and under `test_merge` all that their results are weighed with. */
async function readRuns(turn: Turn, target: string, open: Attempt[]): Promise<Queue> {
  const { context } = turn;
  const attempts: OpenAttempt[] = [];
  for (const attempt of open) {
    const cards = await getCards(context.store.db, cardIdsOf(attempt));
    attempts.push({ ...attempt, cards, isUnconfirmed: cards.some(({ id }) => turn.skipped.has(id)) });
  }
  // A push that was begun is verified before anything else is looked at.
  if (attempts.some(({ stage }) => stage === "pushing")) return { ...EMPTY_QUEUE, attempts };

  const [tip, settings] = [await knownTip(context, target), await readSettings(context)];
  const line = settings.test_merge ? inLine(await cardsToPlanFor(turn, target)) : [];
  const queue = { ...EMPTY_QUEUE, tip, settings, attempts, waiting: line.map((card) => ({ card })) };
  const { history, bases } = settings.test_merge ? await readHistory(turn, target, line) : queue;
  for (const attempt of attempts) {
    if (attempt.testedSince !== null)
      attempt.ci = attempt.links.length > 0 ? await readTestResult(turn, attempt, settings) : bases.get(attempt.tip);
    // Until a chain is pushed, only the clone that built it has its commits, and that may have been another worker's.
    else if (attempt.id !== turn.built && (await presentCommits(context.clone.dir, [endOf(attempt)])).length === 0)
      attempt.isLost = true;
    // After an error it is simply tested.
    else if (settings.test_merge && (await isTestedAlready(turn, attempt, settings, history).catch(() => false)))
      attempt.ci = { kind: "passed" };
  }
  return { ...queue, history, bases };
}

/** Adds the remote's present tip, and whose commits each card in line holds. */
async function readLine(turn: Turn, target: string, runs = EMPTY_QUEUE): Promise<Omit<Reading, "target">> {
  const { context } = turn;
  const { host, clone, repository } = context;
  const line = inLine(await compareWithOthers(turn, target));
  if (line.length === 0) return { queue: { ...runs, waiting: [] } };
  const open = await turn.openWork();
  const snapshot = await snapshotOf(context, target, async (_, name) => {
    const tip = await fetchTip(context, name);
    if (name === target && tip !== null) await noteLatePushes(turn, target, tip, line);
    return tip;
  });
  const isGuarded = snapshot && targetsOf(snapshot.settings, repository.defaultBranch).includes(target);
  if (!isGuarded) return { queue: { ...runs, waiting: [] } };

  const { tip, settings } = snapshot;
  const cards = line.filter(({ id }) => !turn.skipped.has(id));
  if (cards.length >= LONGEST_CHAIN) await indexHistory(clone.dir, tip);
  const queue = { ...runs, tip, settings, ...(await readWaiting(turn, snapshot, cards, open)) };
  if (cards.length < 2 && !settings.test_merge) return { queue, snapshot };
  // Rules that cannot be read fail the attempt when it is confirmed, and there each card is told.
  const rules = (await host.forge?.readRules(target).catch(() => undefined)) ?? [];
  const rest = {
    ...(await readHistory(turn, target, settings.test_merge ? cards : [])),
    landsSingly: landsSingly(rules, settings),
  };
  return { queue: { ...queue, ...rest }, snapshot };
}

async function readHistory(turn: Turn, target: string, cards: Card[]): Promise<Pick<Queue, "history" | "bases">> {
  const history = await pastAttempts(turn.context.store.db, turn.context.repository.id, target);
  const bases = new Map<string, TestResult>();
  for (const query of basesToRead(history, cards)) bases.set(query.commit, await readBase(turn, query));
  return { history, bases };
}

async function cardsToPlanFor({ context, skipped, passedOver, leftTargets }: Turn, only?: string): Promise<Card[]> {
  return (await cardsOnTheirWay(context.store.db, context.repository.id)).filter(
    (card) =>
      mayLand(card, card.head, only ?? card.target) &&
      !(skipped.has(card.id) || passedOver.has(card.id) || leftTargets.has(card.target)),
  );
}

/** A card can be asked to land before any preview has compared it with other work, so that is done first. */
async function compareWithOthers(turn: Turn, target: string): Promise<Card[]> {
  const asked = await cardsToPlanFor(turn, target);
  const bound = await boundByOthers(turn, asked.filter(isReady));
  for (const card of bound)
    await updateOverlaps(turn.context, card, { urgent: true }).catch((error: unknown) => turn.setAside(card, error));
  if (bound.length === 0) return asked;
  const compared = await cardsToPlanFor(turn, target);
  return compared.filter((card) => asked.some(({ id, head }) => id === card.id && head === card.head));
}

/** Where nobody declares anything that could hold a card back, a landing needs no footprint. */
async function boundByOthers({ context: { store, repository } }: Turn, cards: Card[]): Promise<Card[]> {
  if (cards.length === 0) return [];
  const isAnyBound =
    cards.some((card) => declarationOf(card).dependencies.length > 0) ||
    (await isAnyFiledUnder(store.db, repository.id, RELIES)) ||
    levelOf("overlap", (await lastValidSettings(store.db, repository.id)).rules) === "block";
  return cards.filter((card) => isAnyBound || card.declarations.direct !== null || orderWaitOf(card));
}

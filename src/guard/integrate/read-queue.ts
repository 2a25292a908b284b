// Reads what `plan` needs to know, for one target at a time.
import { indexHistory } from "../../git/history.js";
import { presentCommits } from "../../git/objects.js";
import { type Attempt, cardIdsOf, endOf } from "../../model/attempt.js";
import { byTurn, type Card, declarationOf, isReady, mayLand } from "../../model/card.js";
import { landsSingly } from "../../model/landing-method.js";
import { inLine, plan } from "../../model/plan/plan.js";
import { EMPTY_QUEUE, LONGEST_CHAIN, type OpenAttempt, type Queue, type TestResult } from "../../model/plan/queue.js";
import { basesToRead } from "../../model/plan/test-record.js";
import { levelOf } from "../../model/rules.js";
import { targetsOf, withTestCommand } from "../../model/settings.js";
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
import type { Lane, Turn } from "./turn.js";

export interface Reading extends Lane {
  queue: Queue;
  /** There whenever the plan has something to build. */
  snapshot?: TargetSnapshot;
}

/** A target with an open attempt comes first, then that of the first card in line. Undefined when none is left. */
export async function readQueue(turn: Turn): Promise<Reading | undefined> {
  const { store, repository } = turn.context;
  const open = (await openAttempts(store.db, repository.id)).filter(({ target }) => !turn.leftTargets.has(target));
  const lane = await nextLane(turn, open[0]);
  if (!lane) return undefined;

  const attempts = open.filter(({ target }) => target === lane.target);
  const queue = attempts.length > 0 ? await readRuns(turn, lane, attempts) : undefined;
  // The rest costs a fetch and a listing, so it is read only where the plan has something to build.
  const suffices = queue && plan(queue, Date.now()).every(({ kind }) => kind !== "build" && kind !== "test-target");
  return suffices ? { ...lane, queue } : { ...lane, ...(await readLine(turn, lane, queue)) };
}

async function nextLane(turn: Turn, open: Attempt | undefined): Promise<Lane | undefined> {
  const [own] = await getCards(turn.context.store.db, open ? cardIdsOf(open).slice(0, 1) : []);
  const waiting = own ? [] : (await cardsToPlanFor(turn)).filter(({ target }) => target === (open?.target ?? target));
  // An attempt with no cards tests the bare tip, for those that have a command.
  const card = own ?? waiting.sort(byTurn).find(({ request }) => !open || request?.test);
  const target = open?.target ?? card?.target;
  return target === undefined ? undefined : { target, test: card?.request?.test };
}

/** The open attempts, and under `test_merge` all that their results are weighed with. */
async function readRuns(turn: Turn, lane: Lane, open: Attempt[]): Promise<Queue> {
  const { context } = turn;
  const attempts: OpenAttempt[] = [];
  for (const attempt of open) {
    const cards = await getCards(context.store.db, cardIdsOf(attempt));
    attempts.push({ ...attempt, cards, isUnconfirmed: cards.some(({ id }) => turn.skipped.has(id)) });
  }
  // A push that was begun is verified before anything else is looked at.
  if (attempts.some(({ stage }) => stage === "pushing")) return { ...EMPTY_QUEUE, attempts };

  const [tip, settings] = [
    await knownTip(context, lane.target),
    withTestCommand(await readSettings(context), lane.test),
  ];
  const line = settings.test_merge ? inLine(await cardsToPlanFor(turn, lane)) : [];
  const queue = { ...EMPTY_QUEUE, tip, settings, attempts, waiting: line.map((card) => ({ card })) };
  const { history, bases } = settings.test_merge ? await readHistory(turn, lane, line) : queue;
  for (const attempt of attempts) {
    if (attempt.testedSince !== null)
      attempt.ci =
        attempt.links.length > 0 ? await readTestResult(turn, attempt, settings, lane.test) : bases.get(attempt.tip);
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
async function readLine(turn: Turn, lane: Lane, runs = EMPTY_QUEUE): Promise<Omit<Reading, keyof Lane>> {
  const { context } = turn;
  const { host, clone, repository } = context;
  const { target, test } = lane;
  const line = inLine(await compareWithOthers(turn, lane));
  if (line.length === 0) return { queue: { ...runs, waiting: [] } };
  const open = await turn.openWork();
  const found = await snapshotOf(context, target, async (_, name) => {
    const tip = await fetchTip(context, name);
    if (name === target && tip !== null) await noteLatePushes(turn, target, tip, line);
    return tip;
  });
  const snapshot = found && { ...found, settings: withTestCommand(found.settings, test) };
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
    ...(await readHistory(turn, lane, settings.test_merge ? cards : [])),
    landsSingly: landsSingly(rules, settings),
  };
  return { queue: { ...queue, ...rest }, snapshot };
}

async function readHistory(
  turn: Turn,
  { target, test }: Lane,
  cards: Card[],
): Promise<Pick<Queue, "history" | "bases">> {
  const history = await pastAttempts(turn.context.store.db, turn.context.repository.id, target);
  const bases = new Map<string, TestResult>();
  for (const query of basesToRead(history, cards)) bases.set(query.commit, await readBase(turn, query, test));
  return { history, bases };
}

async function cardsToPlanFor(turn: Turn, lane?: Lane): Promise<Card[]> {
  return (await cardsOnTheirWay(turn.context.store.db, turn.context.repository.id)).filter(
    (card) =>
      mayLand(card, card.head, lane?.target ?? card.target) &&
      (!lane || card.request?.test === lane.test) &&
      !turn.hasLeft(card),
  );
}

/** A card can be asked to land before any preview has compared it with other work, so that is done first. */
async function compareWithOthers(turn: Turn, lane: Lane): Promise<Card[]> {
  const asked = await cardsToPlanFor(turn, lane);
  const bound = await boundByOthers(turn, asked.filter(isReady));
  for (const card of bound)
    await updateOverlaps(turn.context, card, { urgent: true }).catch((error: unknown) => turn.setAside(card, error));
  if (bound.length === 0) return asked;
  const compared = await cardsToPlanFor(turn, lane);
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

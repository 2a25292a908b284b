// Reads what `plan` needs to know, for one target at a time.
import { indexHistory, presentCommits } from "../../git/history.js";
import { type Attempt, cardIdsOf, endOf } from "../../model/attempt.js";
import { type Card, declarationOf, isReady } from "../../model/card.js";
import { landsSingly } from "../../model/landing-method.js";
import { inLine, LONGEST_CHAIN, type OpenAttempt, type Queue } from "../../model/plan.js";
import { levelOf } from "../../model/rules.js";
import { DEFAULT_SETTINGS, targetsOf } from "../../model/settings.js";
import { orderWaitOf } from "../../model/waits.js";
import { RELIES } from "../../model/work-keys.js";
import { openAttempts, pastAttempts } from "../../store/attempts.js";
import { getCards, queuedCards } from "../../store/cards.js";
import { lastValidSettings } from "../../store/repositories.js";
import { isAnyFiledUnder } from "../../store/work.js";
import { readSettings } from "../observe/settings.js";
import { snapshotOf, type TargetSnapshot } from "../observe/target-snapshot.js";
import { fetchTip, knownTip } from "../observe/targets.js";
import { updateOverlaps } from "../reserve/footprint.js";
import { readWaiting } from "./lineage.js";
import { noteLatePushes } from "./taken-off.js";
import { readTestResult } from "./test-merge.js";
import type { Turn } from "./turn.js";

export interface Reading {
  target: string;
  queue: Queue;
  /** There whenever a card is waiting. */
  snapshot?: TargetSnapshot;
}

const EMPTY: Queue = {
  tip: null,
  settings: DEFAULT_SETTINGS,
  attempts: [],
  waiting: [],
  parents: new Map(),
  history: [],
  landsSingly: false,
};

/** A target with an open attempt comes first, then that of the first card in line. Undefined when none is left. */
export async function readQueue(turn: Turn): Promise<Reading | undefined> {
  const { store, repository } = turn.context;
  const attempt = (await openAttempts(store.db, repository.id)).find(({ target }) => !turn.leftTargets.has(target));
  if (attempt) return { target: attempt.target, queue: await readAttempt(turn, attempt) };

  const line = inLine(await readyCards(turn));
  const target = line[0]?.target;
  if (target === undefined) return undefined;
  return {
    target,
    ...(await readLine(
      turn,
      target,
      line.filter((card) => card.target === target),
    )),
  };
}

async function readAttempt(turn: Turn, attempt: Attempt): Promise<Queue> {
  const { context } = turn;
  const cards = await getCards(context.store.db, cardIdsOf(attempt));
  const open: OpenAttempt = {
    ...attempt,
    cards,
    isLost: false,
    isUnconfirmed: cards.some(({ id }) => turn.skipped.has(id)),
  };
  if (attempt.stage === "pushing") return { ...EMPTY, attempts: [open] };

  const [tip, settings] = [await knownTip(context, attempt.target), await readSettings(context)];
  if (attempt.testedSince !== null) open.ci = await readTestResult(turn, attempt, settings);
  // Until a chain is pushed, only the clone that built it has its commits, and that may have been another worker's.
  else if (attempt.id !== turn.built)
    open.isLost = (await presentCommits(context.clone.dir, [endOf(attempt)])).length === 0;
  return { ...EMPTY, tip, settings, attempts: [open] };
}

async function readLine(turn: Turn, target: string, line: Card[]): Promise<Omit<Reading, "target">> {
  const { context } = turn;
  const { store, host, clone, repository } = context;
  const open = await turn.openWork();
  const snapshot = await snapshotOf(context, target, async (_, name) => {
    const tip = await fetchTip(context, name);
    if (name === target && tip !== null) await noteLatePushes(turn, target, tip, line);
    return tip;
  });
  if (!snapshot || !targetsOf(snapshot.settings, repository.defaultBranch).includes(target)) return { queue: EMPTY };

  const { tip, settings } = snapshot;
  const cards = line.filter(({ id }) => !turn.skipped.has(id));
  if (cards.length >= LONGEST_CHAIN) await indexHistory(clone.dir, tip);
  const queue = { ...EMPTY, tip, settings, ...(await readWaiting(turn, snapshot, cards, open)) };
  // The rest only limits the length of a chain.
  if (cards.length < 2) return { queue, snapshot };
  // Rules that cannot be read fail the attempt when it is confirmed, and there each card is told.
  const rules = (await host.forge?.readRules(target).catch(() => undefined)) ?? [];
  const history = await pastAttempts(store.db, repository.id, target);
  return { queue: { ...queue, history, landsSingly: landsSingly(rules, settings) }, snapshot };
}

/** A card can be asked to land before any preview has compared it with other work, so that is done first. */
async function readyCards(turn: Turn): Promise<Card[]> {
  const { context } = turn;
  const read = async (): Promise<Card[]> =>
    (await queuedCards(context.store.db, context.repository.id)).filter(
      (card) => isReady(card) && !turn.skipped.has(card.id) && !turn.leftTargets.has(card.target),
    );
  const ready = await read();
  const bound = await boundByOthers(turn, ready);
  for (const card of bound)
    await updateOverlaps(context, card, { urgent: true }).catch((error: unknown) => turn.setAside(card, error));
  if (bound.length === 0) return ready;
  return (await read()).filter((card) => ready.some(({ id, head }) => id === card.id && head === card.head));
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

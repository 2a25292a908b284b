import { questionKey } from "../../analysis/analyst.js";
import { awaitsFreshVerdict, type Card, isLive, isReady, orderWaitOf, verdictOn } from "../../model/card.js";
import { errorText } from "../../model/redact.js";
import { type Change, transition } from "../../model/transition.js";
import { changeCard, latestCard } from "../../store/cards.js";
import type { RepositoryContext } from "../context.js";
import { updateOverlaps } from "../reserve/footprint.js";
import { landingElsewhere } from "./landed-elsewhere.js";
import { questionAbout, snapshotOf } from "./target-snapshot.js";
import { fetchCommits, knownTip } from "./targets.js";

/** Brings a card's verdict and overlaps up to date with its head and the target's tip. */
export async function preview(context: RepositoryContext, subject: string): Promise<void> {
  const { store, jobs, repository } = context;
  const key = { repositoryId: repository.id, subject };
  const card = await latestCard(store.db, key);
  if (!card || isLeftToItsAttempt(card)) return;
  if (!isLive(card)) return jobs.wake({ kind: "tidy", repositoryId: repository.id });

  const save = (change: Change): Promise<Card> => store.transaction((tx) => changeCard(tx, card.id, change));
  const change = await judgeAndCompare(context, card).catch(async (error: unknown) => {
    await save({ kind: "faulted", error: errorText(error) });
    jobs.wake({ kind: "report", ...key });
    throw error;
  });
  if (!change) return;
  const judged = await save(change);
  if (isReady(judged) && !isReady(card)) jobs.wake({ kind: "integrate", repositoryId: repository.id });
  if (judged.landing) jobs.wake({ kind: "tidy", repositoryId: repository.id });
  // Its neighbours go by whether it is ready, and by where it conflicts with the target.
  else if (verdictOn(judged)?.outcome === "blocked" || judged.state !== card.state)
    await updateOverlaps(context, judged);
  jobs.wake({ kind: "report", ...key });
}

/** The overlaps are stored before the verdict, so that a new head is reported once, with both. */
async function judgeAndCompare(context: RepositoryContext, card: Card): Promise<Change | undefined> {
  const change = isAboutToBeJudged(card) ? undefined : await judgement(context, card);
  if (change?.kind !== "landed") await updateOverlaps(context, change ? transition(card, change) : card);
  return change;
}

/** CI can take long, so a card under test still gets a first verdict of its own. */
export function isLeftToItsAttempt({ stage, verdict }: Card): boolean {
  return stage !== null && (stage !== "testing" || verdict !== null);
}

/** The landing judges these itself, against the cards ahead of them. */
export function isAboutToBeJudged(card: Card): boolean {
  const isNext = isReady(card) && card.parents.length === 0 && card.fault === null && !orderWaitOf(card);
  return isNext && card.verdict !== null;
}

async function judgement(context: RepositoryContext, card: Card): Promise<Change | undefined> {
  const snapshot = await snapshotOf(context, card.target, knownTip);
  if (!snapshot) return undefined;
  const question = await questionAbout(context, card, snapshot);
  const key = questionKey(question);
  // Judging again is what clears an error, unless a landing is about to.
  if (key === card.verdictKey && (card.fault === null || isReady(card))) return undefined;

  await requireHead(context, card);
  const verdict = await context.analyst.judge(question, { afresh: awaitsFreshVerdict(card) });
  // A branch that has no commits of its own yet is on the target too.
  const hadWork = card.pull !== null || (card.verdict !== null && card.verdict.base !== card.head);
  const landing = verdict.base === card.head && hadWork && (await landingElsewhere(context, card, snapshot.tip));
  return landing
    ? { kind: "landed", landing, verdict: card.verdict }
    : { kind: "judged", verdict, key, target: card.target };
}

async function requireHead(context: RepositoryContext, { head }: Card): Promise<void> {
  const [missing] = await fetchCommits(context, [head]);
  if (missing !== undefined) throw new Error(`The remote does not serve commit ${missing}.`);
}

import { questionKey } from "../../analysis/analyst.js";
import { awaitsFreshVerdict, type Card, isLive, isReady, verdictOn } from "../../model/card.js";
import { errorText } from "../../model/redact.js";
import { type CardChange, transition } from "../../model/transition.js";
import { isAboutToBeJudged, isLeftToItsAttempt } from "../../model/waits.js";
import { latestCard, saveChange } from "../../store/cards.js";
import type { RepositoryContext } from "../context.js";
import { updateOverlaps } from "../reserve/footprint.js";
import { landingElsewhere } from "./landed-elsewhere.js";
import { questionAbout, snapshotOf } from "./target-snapshot.js";
import { fetchCommits, knownTip, MissingCommit } from "./targets.js";

/** Brings a card's verdict and overlaps up to date with its head and the target's tip. */
export async function preview(context: RepositoryContext, subject: string): Promise<void> {
  const { store, repository } = context;
  const card = await latestCard(store.db, { repositoryId: repository.id, subject });
  if (!card || !isLive(card) || isLeftToItsAttempt(card)) return;

  const change = await judgeAndCompare(context, card).catch(async (error: unknown) => {
    await saveChange(store, card.id, { kind: "faulted", error: errorText(error) });
    throw error;
  });
  const judged = change && (await saveChange(store, card.id, change));
  if (!judged || judged.landing) return;
  // Its neighbours go by whether it is ready, and by where it conflicts with the target.
  if (verdictOn(judged)?.outcome === "blocked" || judged.state !== card.state) await updateOverlaps(context, judged);
}

/** The overlaps are stored before the verdict, so that a new head is reported once, with both. */
async function judgeAndCompare(context: RepositoryContext, card: Card): Promise<CardChange | undefined> {
  const change = isAboutToBeJudged(card) ? undefined : await judgement(context, card);
  if (change?.kind !== "landed") await updateOverlaps(context, change ? transition(card, change) : card);
  return change;
}

async function judgement(context: RepositoryContext, card: Card): Promise<CardChange | undefined> {
  const snapshot = await snapshotOf(context, card.target, knownTip);
  if (!snapshot) return undefined;
  const question = await questionAbout(context, card, snapshot);
  const key = questionKey(question);
  // Judging again is what clears an error, unless a landing is about to.
  if (key === card.verdictKey && (card.fault === null || isReady(card))) return undefined;

  if ((await fetchCommits(context, [card.head])).length > 0) throw new MissingCommit(card.head);
  const verdict = await context.analyst.judge(question, { afresh: awaitsFreshVerdict(card) });
  // A branch that has no commits of its own yet is on the target too.
  const hadWork = card.pull !== null || (card.verdict !== null && card.verdict.base !== card.head);
  const landing = verdict.base === card.head && hadWork && (await landingElsewhere(context, card, snapshot.tip));
  return landing
    ? { kind: "landed", landing, verdict: card.verdict }
    : { kind: "judged", verdict, key, target: card.target };
}

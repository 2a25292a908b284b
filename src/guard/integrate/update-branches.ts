// Adds the Guard's merge of the target to a pull request's branch, as a fast-forward.

import { questionKey } from "../../analysis/analyst.js";
import { createCommit } from "../../git/commits.js";
import { updateMessage } from "../../messages/branch-update.js";
import { isUpdated, updateBarOf } from "../../model/branch-update.js";
import { awaitsUpdate, byTurn, type Card, hasObstacle, isLive, verdictOn } from "../../model/card.js";
import { methodOf, needsHostsMerge } from "../../model/landing-method.js";
import type { Notice } from "../../model/notice.js";
import type { CardChange } from "../../model/transition.js";
import { orderWaitOf, waitsOf } from "../../model/waits.js";
import { getCard, liveCards, saveChange } from "../../store/cards.js";
import type { RepositoryContext } from "../context.js";
import { refresh } from "../observe/refresh.js";
import { readSettings } from "../observe/settings.js";
import { isShared } from "../observe/stacks.js";
import { questionAbout, snapshotOf } from "../observe/target-snapshot.js";
import { fetchCommits, fetchTip } from "../observe/targets.js";
import { parentsOf } from "./lineage.js";

type Declined = Extract<Notice, { kind: "not-updated" }>["why"];

/** One card's error keeps no other from its update. */
export async function updateBranches(context: RepositoryContext): Promise<void> {
  const { store, repository } = context;
  const errors: unknown[] = [];
  // The host takes a moment to show a push, so the cards do not tell of these yet.
  const pushedFor = new Set<string>();
  for (const listed of (await liveCards(store.db, repository.id)).filter(wantsUpdate).sort(byTurn)) {
    try {
      if (await mustWait(context, listed, pushedFor)) continue;
      await refresh(context, listed.subject);
      const card = await getCard(store.db, listed.id);
      if (wantsUpdate(card) && (await update(context, card))) pushedFor.add(card.target);
    } catch (error) {
      errors.push(error);
    }
  }
  if (errors.length > 0) throw errors[0];
}

function wantsUpdate(card: Card): boolean {
  const isHeldByNothingElse = card.state === "queued" && awaitsUpdate(card) && !orderWaitOf(card);
  return isLive(card) && card.stage === null && (card.update.isAsked || isHeldByNothingElse);
}

/**
 * Where the host has to make the merge, each landing may put the others in conflict again. Updating them all at once
 * would cost each a run of CI for every card ahead of it.
 */
async function mustWait(context: RepositoryContext, card: Card, pushedFor: Set<string>): Promise<boolean> {
  if (card.update.isAsked) return false;
  const rules = (await context.host.forge?.readRules(card.target)) ?? [];
  if (!needsHostsMerge(rules, await readSettings(context))) return false;
  if (pushedFor.has(card.target)) return true;
  return (await liveCards(context.store.db, card.repositoryId)).some(
    (other) => other.target === card.target && other.id !== card.id && isUpdated(other) && isOnItsWay(other),
  );
}

/** A card that waits for a person keeps no other waiting. */
function isOnItsWay(card: Card): boolean {
  const isMoving = card.state === "queued" || card.state === "integrating";
  return (
    isMoving &&
    waitsOf(card).every(({ kind }) => ["pending-checks", "own-check", "unknown-pusher", "testing"].includes(kind))
  );
}

/** Answers whether it got as far as a push. */
async function update(context: RepositoryContext, card: Card): Promise<boolean> {
  const declined = await pushUpdate(context, card);
  // The push that came meanwhile is refreshed like any other, and what was asked is then done on top of it.
  if (declined === "overtaken") return false;
  const notice: Notice | null = declined ? { kind: "not-updated", why: declined } : null;
  if (card.update.isAsked) await saveChange(context.store, card.id, { kind: "update-answered", notice });
  if (!declined) await refresh(context, card.subject);
  return !declined;
}

async function pushUpdate(context: RepositoryContext, card: Card): Promise<Declined | "overtaken" | undefined> {
  const save = (change: CardChange): Promise<Card> => saveChange(context.store, card.id, change);
  const { host, clone } = context;
  const { branch, head, target } = card;
  const snapshot = await snapshotOf(context, target, fetchTip);
  if (!snapshot) return "conflict";
  if (snapshot.settings.mode !== "land") return "check-only";
  if (hasObstacle(card, "stacked")) return "stacked";
  const rules = (await host.forge?.readRules(target)) ?? [];
  const bar = updateBarOf(card, rules, await isShared(context, snapshot.settings, branch));
  if (bar) return bar;
  if (!card.update.isAsked) {
    const { parents } = await save({ kind: "held-back", parents: await parentsOf(context, snapshot, card) });
    if (parents.length > 0) return "stacked";
  }

  await fetchCommits(context, [head]);
  const question = await questionAbout(context, card, snapshot);
  const verdict = await context.analyst.judge(question, { urgent: true });
  const judged = await save({ kind: "judged", verdict, key: questionKey(question), target });
  if (verdict.tree === null || (!card.update.isAsked && verdictOn(judged)?.outcome !== "clear")) return "conflict";
  if (verdict.base === snapshot.tip) return "current";

  const commit = await createCommit(clone.dir, {
    tree: verdict.tree,
    parents: [head, snapshot.tip],
    message: updateMessage(target, branch),
    author: await host.committer(card),
  });
  // GitHub would start no workflow for a merge that is in conflict already.
  if ((await fetchTip(context, target)) !== snapshot.tip) return "overtaken";
  // Stored first, or the push would pass for a stranger's and end the request.
  await save({ kind: "updating", onto: head, commit });
  const result = await host.advance(clone.dir, { branch, from: head, to: commit });
  if (result.kind === "refused") {
    const refusal = { ...result, branch, method: methodOf(snapshot.settings) };
    // A card that can land as it is stays free to.
    if (awaitsUpdate(card)) await save({ kind: "refused", head, refusal });
    return "refused";
  }
  if (result.kind !== "failed") return undefined;
  if ((await clone.fetchBranch(await host.remote(), branch)) === head) throw new Error(result.reason);
  return "overtaken";
}

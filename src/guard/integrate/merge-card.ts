// One card, merged onto the chain so far.

import { questionKey } from "../../analysis/analyst.js";
import { createCommit, type NewCommit } from "../../git/commits.js";
import { ownCommits } from "../../git/history.js";
import { mergeCommits } from "../../git/merge.js";
import { mergeMessage, squashMessage } from "../../messages/landing-commit.js";
import { endOf, type Link } from "../../model/attempt.js";
import { awaitsFreshVerdict, type Card, landingTermsOf } from "../../model/card.js";
import { methodOf, needsHostsMerge } from "../../model/landing-method.js";
import { type Resolution, withAcceptances } from "../../model/verdict.js";
import { wasBuiltBefore } from "../../store/attempts.js";
import type { RepositoryContext } from "../context.js";
import { refresh } from "../observe/refresh.js";
import { questionAbout, type TargetSnapshot } from "../observe/target-snapshot.js";
import type { Turn } from "./turn.js";

/** Undefined when the card cannot land there. */
export async function mergeCard(
  turn: Turn,
  base: TargetSnapshot,
  card: Card,
  ahead: Link[],
): Promise<Link | undefined> {
  const { context } = turn;
  const onto = endOf({ tip: base.tip, links: ahead });
  const squashedAhead = base.settings.strategy === "squash" ? ahead.map(({ head }) => head) : [];
  const snapshot = { ...base, squashedHeads: [...base.squashedHeads, ...squashedAhead] };
  const question = await questionAbout(context, card, snapshot, onto);
  const verdict = await context.analyst.judge(question, {
    urgent: true,
    cannotWait: true,
    afresh: awaitsFreshVerdict(card),
  });
  const { head, tree, outcome } = withAcceptances(verdict, card.acceptances);
  const isHostConflict = outcome === "clear" && verdict.resolved.length > 0 && (await mustHostMerge(context, snapshot));
  const isOtherMerge = outcome === "clear" && !isHostConflict && (await wouldHostDiffer(context, snapshot, head, tree));
  // A verdict against cards that have not landed is provisional. The next attempt asks again.
  if (onto === snapshot.tip && (outcome === "blocked" || isHostConflict || card.verdict === null)) {
    await turn.change(card, { kind: "judged", verdict, key: questionKey(question), target: snapshot.target });
    if (isHostConflict) await refresh(context, card.subject);
  }
  if (isOtherMerge) {
    const refusal = { kind: "other-merge", base: verdict.base ?? head, method: methodOf(snapshot.settings) } as const;
    await turn.change(card, { kind: "refused", head, refusal });
  }
  if (outcome === "blocked" || tree === null || isOtherMerge || isHostConflict) return undefined;

  const commit = await landingCommit(context, snapshot, card, onto, { tree, resolved: verdict.resolved });
  return { cardId: card.id, head, tree, commit, verdict, terms: landingTermsOf(card), retries: card.retries };
}

/** The host then lets in no conflict that the Guard has settled, and a refresh finds that obstacle. */
async function mustHostMerge({ host }: RepositoryContext, { target, settings }: TargetSnapshot): Promise<boolean> {
  const rules = await host.forge?.readRules(target);
  return rules !== undefined && needsHostsMerge(rules, settings);
}

/** The host merges by history alone, and history does not show a squash. */
async function wouldHostDiffer(
  context: RepositoryContext,
  snapshot: TargetSnapshot,
  head: string,
  tree: string | null,
): Promise<boolean> {
  if (snapshot.settings.land_via !== "api" || snapshot.squashedHeads.length === 0) return false;
  return (await mergeCommits(context.clone.dir, snapshot.tip, head)).tree !== tree;
}

async function landingCommit(
  context: RepositoryContext,
  snapshot: TargetSnapshot,
  card: Card,
  onto: string,
  { tree, resolved }: { tree: string; resolved: Resolution[] },
): Promise<string> {
  const { dir } = context.clone;
  const { strategy, land_via, test_merge } = snapshot.settings;
  const committer = await context.host.committer(card);
  async function create(parts: NewCommit, secondsLater = 0): Promise<string> {
    const dated =
      secondsLater > 0 ? { ...parts, date: `${Math.floor(Date.now() / 1000) + secondsLater} +0000` } : parts;
    const commit = await (context.host.createCommit?.(card, dated) ?? createCommit(dir, dated));
    // The same merge within one second gives the same commit, which would show the earlier run's checks.
    const isUsed = test_merge && (await wasBuiltBefore(context.store.db, card.id, commit));
    return isUsed ? create(parts, secondsLater + 1) : commit;
  }
  if (strategy === "merge")
    return create({ tree, parents: [onto, card.head], message: mergeMessage(card, resolved), author: committer });

  const commits = await ownCommits(dir, card.head, [onto, ...snapshot.squashedHeads]);
  // git refuses an author with no name.
  const author = commits.find((commit) => /[\p{L}\p{N}]/u.test(commit.author.name))?.author ?? committer;
  // The host credits the pull request's author, who may have written none of it.
  const message = squashMessage(card, commits, land_via === "push" ? author : undefined, resolved);
  return create({ tree, parents: [onto], message, author, committer });
}

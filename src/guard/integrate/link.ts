// One card, merged onto the chain so far.
import { questionKey } from "../../analysis/analyst.js";
import { ownCommits } from "../../git/history.js";
import { createCommit, mergeCommits, type NewCommit } from "../../git/merge.js";
import { mergeMessage, squashMessage } from "../../messages/landing-commit.js";
import { endOf, type Link } from "../../model/attempt.js";
import { updateBarOf } from "../../model/branch-update.js";
import { awaitsFreshVerdict, type Card } from "../../model/card.js";
import { termsOf } from "../../model/declarations/on-card.js";
import { conflictObstacle, type Obstacle } from "../../model/readiness.js";
import { type Resolution, withAcceptances } from "../../model/verdict.js";
import { needsHostsMerge, wayOf } from "../../model/ways.js";
import type { RepositoryContext } from "../context.js";
import { questionAbout, type TargetSnapshot } from "../observe/target-snapshot.js";
import type { Turn } from "./turn.js";

/** Undefined when the card cannot land there. */
export async function linkCard(turn: Turn, base: TargetSnapshot, card: Card, ahead: Link[]): Promise<Link | undefined> {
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
  const isSettled = outcome === "clear" && verdict.resolved.length > 0;
  const hostConflict = isSettled ? await hostConflictOf(context, snapshot, card) : undefined;
  const isOtherMerge = outcome === "clear" && !hostConflict && (await wouldHostDiffer(context, snapshot, head, tree));
  // A verdict against cards that have not landed is provisional. The next attempt asks again.
  if (onto === snapshot.tip && (outcome === "blocked" || hostConflict || card.verdict === null)) {
    await turn.change(card, { kind: "judged", verdict, key: questionKey(question), target: snapshot.target });
  }
  if (onto === snapshot.tip && hostConflict) {
    await turn.change(card, { kind: "weighed", obstacle: hostConflict });
    context.jobs.wake({ kind: "update", repositoryId: card.repositoryId });
  }
  if (isOtherMerge) {
    const refusal = { kind: "other-merge", base: verdict.base ?? head, way: wayOf(snapshot.settings) } as const;
    await turn.change(card, { kind: "refused", head, refusal });
  }
  if (outcome === "blocked" || tree === null || isOtherMerge || hostConflict) return undefined;

  const commit = await landingCommit(context, snapshot, card, onto, { tree, resolved: verdict.resolved });
  return { cardId: card.id, head, tree, commit, verdict, terms: termsOf(card.declarations) };
}

/** For a merge that the Guard has settled. The host may not have noticed its conflict yet. */
async function hostConflictOf(
  { host }: RepositoryContext,
  { target, settings }: TargetSnapshot,
  card: Card,
): Promise<Obstacle | undefined> {
  const rules = await host.forge?.readRules(target);
  return rules && needsHostsMerge(rules, settings) ? conflictObstacle(updateBarOf(card, rules)) : undefined;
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
  const { strategy, land_via } = snapshot.settings;
  const committer = await context.host.committer(card);
  const create = (commit: NewCommit) => context.host.createCommit?.(card, commit) ?? createCommit(dir, commit);
  if (strategy === "merge")
    return create({ tree, parents: [onto, card.head], message: mergeMessage(card, resolved), author: committer });

  const commits = await ownCommits(dir, card.head, [onto, ...snapshot.squashedHeads]);
  // git refuses an author with no name.
  const author = commits.find((commit) => /[\p{L}\p{N}]/u.test(commit.author.name))?.author ?? committer;
  // The host credits the pull request's author, who may have written none of it.
  const message = squashMessage(card, commits, land_via === "push" ? author : undefined, resolved);
  return create({ tree, parents: [onto], message, author, committer });
}

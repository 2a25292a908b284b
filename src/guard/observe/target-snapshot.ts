import { declaredIn, type Question, questionOf } from "../../analysis/question.js";
import { branchHeadsOf, type Card, declarationOf } from "../../model/card.js";
import type { SettingsFile } from "../../model/settings-file.js";
import { squashedHeads } from "../../store/cards.js";
import { formerTips } from "../../store/targets.js";
import type { RepositoryContext } from "../context.js";
import { settingsInForce } from "./settings.js";
import { fetchCommits, type TipSource } from "./targets.js";

/** The target's tip and settings, as a verdict needs them. */
export interface TargetSnapshot extends SettingsFile {
  target: string;
  tip: string;
  formerTips: string[];
  squashedHeads: string[];
}

/** Undefined while the target does not exist. */
export async function snapshotOf(
  context: RepositoryContext,
  target: string,
  tipOf: TipSource,
): Promise<TargetSnapshot | undefined> {
  const { store, repository } = context;
  const defaultTip = await tipOf(context, repository.defaultBranch);
  const tip = target === repository.defaultBranch ? defaultTip : await tipOf(context, target);
  if (tip === null) return undefined;
  const former = await formerTips(store.db, { repositoryId: repository.id, name: target });
  const squashed = await squashedHeads(store.db, repository.id, target);
  // The target leads to neither kind, so this clone may never have seen them.
  await fetchCommits(context, [...former, ...squashed]);
  return {
    ...(await settingsInForce(context, defaultTip)),
    target,
    tip,
    formerTips: former,
    squashedHeads: squashed,
  };
}

/** Asks about landing the card on `onto`: the tip, or the end of the chain that is being built on it. */
export async function questionAbout(
  context: RepositoryContext,
  card: Card,
  snapshot: TargetSnapshot,
  onto = snapshot.tip,
): Promise<Question> {
  // The recorded base still shows a rewind after the remote has discarded the tip that it replaced.
  const earlierBase = snapshot.formerTips.length > 0 && card.mergeBase ? [card.mergeBase] : [];
  return questionOf({
    git: context.clone.dir,
    target: onto,
    head: card.head,
    targetName: { branch: snapshot.target, remote: context.host.remoteName(card) },
    settings: snapshot.settings,
    settingsProblems: snapshot.problems,
    targetHoldsSettings: snapshot.target === context.repository.defaultBranch,
    formerTips: [...snapshot.formerTips, ...earlierBase],
    squashedHeads: snapshot.squashedHeads,
    earlierHeads: await earlierHeadsOf(context, card),
    description: `${card.title}\n\n${card.description}`,
    declared: declaredIn(declarationOf(card), card.declarations.problems),
    packageAccess: { installation: context.repository.access, isFork: card.fork, checkouts: context.checkouts },
  });
}

async function earlierHeadsOf(context: RepositoryContext, card: Card): Promise<string[]> {
  const logged = (await context.host.readEarlierHeads?.(card)) ?? [];
  const seen = branchHeadsOf(card).filter((commit) => !logged.includes(commit));
  const heads = [...seen, ...logged].filter((commit) => commit !== card.head);
  // After a forced push no branch leads to them, so this clone may never have had them.
  if (heads.length > 0) await fetchCommits(context, [card.head, ...heads]);
  return heads;
}

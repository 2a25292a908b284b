import { declaredIn, type Question } from "../analysis/question.js";
import { branchHeadsOf, type Card, declarationOf } from "../model/card.js";
import { verdictPartOf } from "../model/settings.js";
import type { SettingsFile } from "../model/settings-file.js";
import { squashedHeads } from "../store/cards.js";
import { formerTips } from "../store/targets.js";
import type { Site } from "./guard.js";
import { settingsInForce } from "./settings.js";
import { fetchCommits, type TipSource } from "./targets.js";

/** One target at one moment: everything but the card that a verdict rests on. */
export interface Footing extends SettingsFile {
  target: string;
  tip: string;
  formerTips: string[];
  squashedHeads: string[];
}

/** Undefined while the target does not exist. */
export async function footingOf(site: Site, target: string, tipOf: TipSource): Promise<Footing | undefined> {
  const { store, repository } = site;
  const defaultTip = await tipOf(site, repository.defaultBranch);
  const tip = target === repository.defaultBranch ? defaultTip : await tipOf(site, target);
  if (tip === null) return undefined;
  const former = await formerTips(store.db, { repositoryId: repository.id, name: target });
  const squashed = await squashedHeads(store.db, repository.id, target);
  // The target leads to neither kind, so this clone may never have seen them.
  await fetchCommits(site, [...former, ...squashed]);
  return {
    ...(await settingsInForce(site, defaultTip)),
    target,
    tip,
    formerTips: former,
    squashedHeads: squashed,
  };
}

/** Asks about landing the card on `onto`: the tip, or the end of the chain that is being built on it. */
export async function questionAbout(site: Site, card: Card, footing: Footing, onto = footing.tip): Promise<Question> {
  // The recorded base still shows a rewind after the remote has discarded the tip that it replaced.
  const earlierBase = footing.formerTips.length > 0 && card.mergeBase ? [card.mergeBase] : [];
  return {
    git: site.clone.dir,
    target: onto,
    head: card.head,
    targetName: { branch: footing.target, remote: site.host.remoteName(card) },
    settings: verdictPartOf(footing.settings),
    settingsProblems: footing.problems,
    targetHoldsSettings: footing.target === site.repository.defaultBranch,
    formerTips: [...footing.formerTips, ...earlierBase],
    squashedHeads: footing.squashedHeads,
    earlierHeads: await earlierHeadsOf(site, card),
    description: `${card.title}\n\n${card.description}`,
    declared: declaredIn(declarationOf(card), card.declarations.problems),
    packageAccess: { installation: site.repository.access, isFork: card.fork, checkouts: site.checkouts },
  };
}

async function earlierHeadsOf(site: Site, card: Card): Promise<string[]> {
  const logged = (await site.host.readEarlierHeads?.(card.branch)) ?? [];
  const seen = branchHeadsOf(card).filter((commit) => !logged.includes(commit));
  const heads = [...seen, ...logged].filter((commit) => commit !== card.head);
  // After a forced push no branch leads to them, so this clone may never have had them.
  if (heads.length > 0) await fetchCommits(site, [card.head, ...heads]);
  return heads;
}

// The host's own merge queue asks for a verdict on each card, merged with all that is ahead of it.
import { treeOf } from "../git/trees.js";
import { type CheckRun, checkRunOnCommit, checkRunWithoutVerdict } from "../messages/check-run.js";
import { queueGroupDiffers, queueGroupLead } from "../messages/merge-commits.js";
import { type Card, isLive, verdictOn } from "../model/card.js";
import { latestCard } from "../store/cards.js";
import { footingOf, questionAbout } from "./footing.js";
import type { QueueGroup } from "./forge.js";
import type { Site } from "./guard.js";
import { refresh } from "./refresh.js";
import { fetchCommits, fetchTip } from "./targets.js";

export async function answerQueue(site: Site, branch: string): Promise<void> {
  const { store, host, repository } = site;
  const group = await host.forge?.readQueueGroup(branch);
  if (!group) return;
  await refresh(site, group.subject);
  const card = await latestCard(store.db, { repositoryId: repository.id, subject: group.subject });
  const run = card && isLive(card) && (await judgeGroup(site, card, group));
  if (run) await host.forge?.reportOnCommit(group.commit, run);
}

async function judgeGroup(site: Site, card: Card, { base, commit }: QueueGroup): Promise<CheckRun | undefined> {
  const footing = await footingOf(site, card.target, fetchTip);
  if (!footing || (await fetchCommits(site, [card.head, base, commit])).length > 0) return undefined;
  const judged = await site.analyst.judge(await questionAbout(site, card, footing, base), { urgent: true });
  const verdict = verdictOn({ ...card, verdict: judged }) ?? judged;
  // The queue will land its own commit, so a clear verdict on any other tree would vouch for nothing.
  if (verdict.outcome === "clear" && verdict.tree !== (await treeOf(site.clone.dir, commit)))
    return checkRunWithoutVerdict(queueGroupDiffers(card));
  return checkRunOnCommit(verdict, queueGroupLead(card, card.target));
}

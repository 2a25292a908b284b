// The host's own merge queue asks for a verdict on each card, merged with all that is ahead of it.
import { treeOf } from "../../git/objects.js";
import { type CheckRun, checkRunOnCommit, checkRunWithoutVerdict } from "../../messages/check-run.js";
import { queueGroupDiffers, queueGroupLead } from "../../messages/merge-commits.js";
import { type Card, isLive, verdictOn } from "../../model/card.js";
import { latestCard } from "../../store/cards.js";
import type { RepositoryContext } from "../context.js";
import type { QueueGroup } from "../forge.js";
import { refresh } from "../observe/refresh.js";
import { questionAbout, snapshotOf } from "../observe/target-snapshot.js";
import { fetchCommits, fetchTip } from "../observe/targets.js";

export async function answerQueue(context: RepositoryContext, branch: string): Promise<void> {
  const { store, host, repository } = context;
  const group = await host.forge?.readQueueGroup(branch);
  if (!group) return;
  await refresh(context, group.subject);
  const card = await latestCard(store.db, { repositoryId: repository.id, subject: group.subject });
  const run = card && isLive(card) && (await judgeGroup(context, card, group));
  if (run) await host.forge?.reportOnCommit(group.commit, run);
}

async function judgeGroup(
  context: RepositoryContext,
  card: Card,
  { base, commit }: QueueGroup,
): Promise<CheckRun | undefined> {
  const snapshot = await snapshotOf(context, card.target, fetchTip);
  if (!snapshot || (await fetchCommits(context, [card.head, base, commit])).length > 0) return undefined;
  const judged = await context.analyst.judge(await questionAbout(context, card, snapshot, base), { urgent: true });
  const verdict = verdictOn({ ...card, verdict: judged }) ?? judged;
  // The queue will land its own commit, so a clear verdict on any other tree would vouch for nothing.
  if (verdict.outcome === "clear" && verdict.tree !== (await treeOf(context.clone.dir, commit)))
    return checkRunWithoutVerdict(queueGroupDiffers(card));
  return checkRunOnCommit(verdict, queueGroupLead(card, card.target));
}

import PQueue from "p-queue";
import { questionKey } from "../analysis/analyst.js";
import { preview } from "../guard/observe/preview.js";
import { questionAbout, snapshotOf } from "../guard/observe/target-snapshot.js";
import { knownTip } from "../guard/observe/targets.js";
import type { Card } from "../model/card.js";
import type { Work } from "../model/work.js";
import { liveCards } from "../store/cards.js";
import { listWork } from "../store/work.js";
import type { LocalGuard } from "./guard.js";

const AT_ONCE = 4;

/**
 * Gives each card, or one branch's, its verdict on the target as it was last fetched. A card that waits to land is left
 * to its `land`. Answers with the ids of those that need no comparing with other work either, as nothing has changed.
 */
export async function judgeCards({ context, target, clone }: LocalGuard, branch?: string): Promise<Set<string>> {
  const { store, repository, host } = context;
  const unchanged = new Set<string>();
  const snapshot = await snapshotOf(context, target, knownTip);
  if (!snapshot) return unchanged;
  // Each question would otherwise start git for its branch's reflog, and again to find those commits.
  const open = await host.listOpen();
  await clone.missingOf(open.flatMap(({ head, moves = [] }) => [head, ...moves.map(({ commit }) => commit)]));
  const work = new Map((await listWork(store.db, repository.id)).map((entry) => [entry.id, entry]));
  const judge = async (card: Card): Promise<void> => {
    if (questionKey(await questionAbout(context, card, snapshot)) !== card.verdictKey) {
      await clone.completeFor(snapshot.tip, [card.head]);
      await preview(context, card.subject);
    } else if (isCompared(card, work.get(card.id))) unchanged.add(card.id);
  };
  const cards = await liveCards(store.db, repository.id);
  const wanted = cards.filter((card) => card.request === null && card.branch === (branch ?? card.branch));
  // One branch that cannot be judged must not hide the others. It keeps its last verdict, if it has one.
  await new PQueue({ concurrency: AT_ONCE }).addAll(wanted.map((card) => () => judge(card).catch(() => {})));
  return unchanged;
}

/** A `land` that failed has judged its card, and has told no other work of that. */
function isCompared({ head, verdict }: Card, work: Work | undefined): boolean {
  if (!work?.footprint?.symbols || work.isReady || work.conflicted.length > 0) return false;
  return verdict?.outcome === "clear" && work.footprint.head === head && work.footprint.base === verdict.base;
}

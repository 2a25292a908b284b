import { commitsOn } from "../../git/history.js";
import type { Swap } from "../../git/push.js";
import { announce } from "../../store/changes.js";
import { addFormerTip, moveTip, recordedTip } from "../../store/targets.js";
import type { RepositoryContext } from "../context.js";

/** How to learn a target's tip: from the remote, or as last recorded. */
export type TipSource = (context: RepositoryContext, name: string) => Promise<string | null>;

/**
 * Fetches a target and records its tip. A tip that it no longer holds is kept: cards built on it must not land.
 * `pushed` is a move that is known to be forward, which spares asking git.
 */
export function fetchTip(context: RepositoryContext, name: string, pushed?: Swap): Promise<string | null> {
  const { store, clone, host, repository } = context;
  const key = { repositoryId: repository.id, name };
  return context.fetches.run(name, async () => {
    const before = await recordedTip(store.db, key);
    const tip = await clone.fetchBranch(await host.remote(), name);
    if (tip === before) return tip;
    const isOurPush = pushed !== undefined && before === pushed.from && tip === pushed.to;
    if (before && !isOurPush && !(tip && (await commitsOn(clone.dir, tip, [before])).has(before))) {
      await addFormerTip(store.db, key, before);
      context.log.warn({ target: name, before, tip }, "The target was rewritten");
    }
    // Where another process has recorded one meanwhile, only the remote can say which is the later.
    const isLatest = await moveTip(store.db, key, before, tip);
    announce(store.db, { kind: isLatest ? "target-fetched" : "target-pushed", repositoryId: repository.id });
    return tip;
  });
}

/** The tip as last recorded, which costs no request while the clone has it. */
export async function knownTip(context: RepositoryContext, name: string): Promise<string | null> {
  const tip = await recordedTip(context.store.db, { repositoryId: context.repository.id, name });
  const isAtHand = tip === null || (tip !== undefined && (await fetchCommits(context, [tip])).length === 0);
  return isAtHand ? (tip ?? null) : fetchTip(context, name);
}

/** Answers with the commits that the remote no longer has. */
export async function fetchCommits({ clone, host }: RepositoryContext, commits: string[]): Promise<string[]> {
  return clone.fetchCommits(await host.remote(), commits);
}

export class MissingCommit extends Error {
  constructor(commit: string) {
    super(`The remote does not serve commit ${commit}.`);
  }
}

// The moments at which a branch took the target in: by a merge, or by rewriting its commits onto a newer base.
import { type CommitGraph, commitsNotOn, mergeBases } from "../../git/history.js";
import type { Merge } from "../merge.js";
import { remembered } from "../symbols/maps.js";

const MOST_MERGES = 10;

export interface Update {
  /** The branch's head afterwards. */
  commit: string;
  /** Its head before. */
  own: string;
  /** The target's commit that it took in. */
  taken: string;
}

const updates = new WeakMap<Merge, Promise<Update[]>>();

/** The newest merges of the target that the head holds, newest first. */
export function targetMerges({ unlanded }: Merge): Update[] {
  return mergesIn(unlanded).slice(0, MOST_MERGES);
}

/** Every update that the head's history and its earlier heads show, also a merge that a later rebase dropped. */
export function updatesOf(merge: Merge): Promise<Update[]> {
  return remembered(updates, merge, async () => {
    const { git, target, head, earlierHeads, squashedHeads, unlanded } = merge;
    if (earlierHeads.every((commit) => unlanded.has(commit))) return mergesIn(unlanded);
    const graph = await commitsNotOn(git, target, [head, ...earlierHeads], squashedHeads);
    // A reset to the target leaves no work on the branch, so the head that follows it is the one that counts.
    const heads = [...earlierHeads, head].filter((commit) => graph.has(commit));
    const rewrites: Update[] = [];
    for (const [index, commit] of heads.entries()) {
      const own = heads[index - 1];
      if (own === undefined || !isOnOtherBase(graph, own, commit)) continue;
      const [taken] = await mergeBases(git, target, commit);
      if (taken !== undefined) rewrites.unshift({ commit, own, taken });
    }
    return [...rewrites, ...mergesIn(graph)];
  });
}

function mergesIn(graph: CommitGraph): Update[] {
  return [...graph].flatMap(([commit, parents]) => {
    const own = parents.find((parent) => graph.has(parent));
    const taken = parents.find((parent) => !graph.has(parent));
    return own && taken ? { commit, own, taken } : [];
  });
}

/** False for a commit that was added, and for an amendment or a squash that stays on its base. */
function isOnOtherBase(graph: CommitGraph, earlier: string, later: string): boolean {
  const [before, after] = [reachedFrom(graph, earlier), reachedFrom(graph, later)];
  return !after.has(earlier) && [...after].some((commit) => !graph.has(commit) && !before.has(commit));
}

/** The unlanded commits that a head holds, and the landed ones right under them. */
function reachedFrom(graph: CommitGraph, head: string): Set<string> {
  const reached = new Set([head]);
  for (const commit of reached) for (const parent of graph.get(commit) ?? []) reached.add(parent);
  return reached;
}

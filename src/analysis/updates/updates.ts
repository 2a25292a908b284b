// The moments at which a branch took the target in: by a merge, by a copy, or by rewriting its commits onto a newer base.
import { type CommitGraph, commitsNotOn, logCommits, mergeBases } from "../../git/history.js";
import type { Change } from "../../git/trees.js";
import type { Merge } from "../merge.js";
import { pathOf } from "../reverts/read-deltas.js";
import { remembered } from "../symbols/maps.js";

const MOST_MERGES = 10;
const MOST_COPIES = 3;
const MOST_COPIED_PATHS = 100;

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
export async function targetMerges(merge: Merge): Promise<Update[]> {
  return mergesIn(await merge.unlanded()).slice(0, MOST_MERGES);
}

/** Every update that the head's history and its earlier heads show, also a merge that a later rebase dropped. */
export function updatesOf(merge: Merge): Promise<Update[]> {
  return remembered(updates, merge, async () => {
    const { git, target, head, earlierHeads, squashedHeads } = merge;
    const unlanded = await merge.unlanded();
    const copies = await copiesIn(merge);
    if (earlierHeads.every((commit) => unlanded.has(commit)))
      return [...copies, ...(await allMergesIn(merge, unlanded))];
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
    return [...copies, ...rewrites, ...(await allMergesIn(merge, graph))];
  });
}

/** `merge --squash` and `cherry-pick` leave no link to the target, only files that already have all of its changes. */
async function copiesIn(merge: Merge): Promise<Update[]> {
  const { git, target, head } = merge;
  const unlanded = await merge.unlanded();
  if (unlanded.size < 2 || merge.base === target) return [];
  const pathsOf = (changes: Change[]) => new Set(changes.map(pathOf));
  const edited = pathsOf(await merge.headChanges());
  const shared = [...pathsOf(await merge.targetChanges())].filter((path) => edited.has(path));
  const unseen = pathsOf(shared.length > 0 ? await merge.unseenChanges() : []);
  const copied = shared.filter((path) => !unseen.has(path)).slice(0, MOST_COPIED_PATHS);
  if (copied.length === 0) return [];
  const commits = await logCommits(git, ["--no-merges", `-${MOST_COPIES}`, `${target}..${head}`, "--", ...copied]);
  return commits.flatMap(({ commit }) => {
    const [own] = unlanded.get(commit) ?? [];
    return own !== undefined && unlanded.has(own) ? { commit, own, taken: target } : [];
  });
}

/** The target also comes in with another branch that is further ahead: a parent's, or one's own after `git pull`. */
async function allMergesIn({ git, target }: Merge, graph: CommitGraph): Promise<Update[]> {
  const found: Update[] = [];
  for (const [commit, parents] of graph) {
    if (parents.length < 2 || !parents.every((parent) => graph.has(parent))) continue;
    for (const own of parents.filter((parent) => standsOnMore(graph, commit, parent))) {
      const [[taken], [earlier]] = [await mergeBases(git, target, commit), await mergeBases(git, target, own)];
      if (taken !== undefined && taken !== earlier) found.push({ commit, own, taken });
    }
  }
  const order = [...graph.keys()];
  return [...found, ...mergesIn(graph)].sort((a, b) => order.indexOf(a.commit) - order.indexOf(b.commit));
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
  return !reachedFrom(graph, later).has(earlier) && standsOnMore(graph, later, earlier);
}

/** Whether `head` holds a landed commit that `other` lacks. */
function standsOnMore(graph: CommitGraph, head: string, other: string): boolean {
  const shared = reachedFrom(graph, other);
  return [...reachedFrom(graph, head)].some((commit) => !graph.has(commit) && !shared.has(commit));
}

/** The unlanded commits that a head holds, and the landed ones right under them. */
function reachedFrom(graph: CommitGraph, head: string): Set<string> {
  const reached = new Set([head]);
  for (const commit of reached) for (const parent of graph.get(commit) ?? []) reached.add(parent);
  return reached;
}

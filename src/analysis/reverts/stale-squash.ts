// `git reset --soft main` and a commit put an old tree on a new parent, which undoes every landing in between.

import { scratchCommit } from "../../git/commits.js";
import type { Landing } from "../../git/landings.js";
import { mergeCommits } from "../../git/merge.js";
import { diffTree, treesOf } from "../../git/trees.js";
import { type Merge, mergeOf } from "../merge.js";
import { readTexts } from "../read-texts.js";
import { grouped } from "../symbols/maps.js";
import type { Update } from "../updates/updates.js";
import { shareIn, wordsOf } from "./carried-over.js";
import { linesOf, sum, takenBack } from "./delta.js";
import { comparable, type FileDelta, pathOf, readDeltas } from "./read-deltas.js";
import type { LandedChange, Undone } from "./undone.js";

/** With this share of a landing's words in its other changes, the branch is working on the same thing. */
const RELATED = 0.5;

/** The commits that have the very tree of an earlier head, on a parent which that head lacked. */
export async function recordedSquashes(merge: Merge): Promise<Update[]> {
  const { git, earlierHeads } = merge;
  const unlanded = await merge.unlanded();
  const replaced = earlierHeads.filter((commit) => !unlanded.has(commit));
  if (replaced.length === 0) return [];
  const roots = [...unlanded].filter(([, parents]) => !parents.some((parent) => unlanded.has(parent)));
  const trees = await treesOf(git, [...replaced, ...roots.map(([commit]) => commit)]);
  const squashes: Update[] = [];
  for (const [commit, [taken]] of roots) {
    const own = replaced.find((head) => trees.get(head) === trees.get(commit));
    const due = own && taken && (await mergeOf({ ...merge, target: taken, head: own }));
    if (!own || !taken || !due) continue;
    // A rebase also ends in the same tree, where all that it met was a conflict and the author kept their side.
    const { tree, conflicts } = due;
    const contested = new Set(conflicts.flatMap(({ paths }) => paths));
    const missed = await diffTree(git, own, tree);
    if (missed.some((change) => !contested.has(pathOf(change)))) squashes.push({ commit, own, taken });
  }
  return squashes;
}

/**
 * Finds a stale squash where no earlier head is known. The landings just below the branch are undone exactly, and the
 * branch's other edits are about something else.
 */
export async function likelySquashed(
  merge: Merge,
  own: Map<string, FileDelta>,
  landings: Landing[],
  landed: LandedChange[],
): Promise<Undone[]> {
  const parents = new Set([...(await merge.unlanded()).values()].flat());
  const start = landings.findIndex(({ commit }) => parents.has(commit));
  const below = start < 0 ? [] : landings.slice(start);
  const end = below.findIndex(({ changes }) => comparable(merge, changes).some((change) => !own.has(pathOf(change))));

  for (let count = end < 0 ? below.length : end; count > 0; count--) {
    const span = below.slice(0, count);
    const changes = landed.filter(({ landing, delta }) => span.includes(landing) && delta.size > 0);
    if (changes.length === 0 || !isAllTakenBack(own, changes)) continue;
    const isSquash = (await isRevertedExactly(merge, span)) && !(await isRelated(merge, own, changes));
    return isSquash ? changes.map((change) => ({ change, lost: change.delta, how: "squashed" })) : [];
  }
  return [];
}

function isAllTakenBack(own: Map<string, FileDelta>, changes: LandedChange[]): boolean {
  return [...grouped(changes, ({ path }) => path)].every(([path, ofFile]) => {
    const work = sum(...ofFile.map(({ delta }) => delta));
    return work.size > 0 && takenBack(work, own.get(path)?.delta ?? new Map()).size === work.size;
  });
}

/** True if reverting the landings again would change nothing. A line that was rewritten makes that conflict. */
async function isRevertedExactly(merge: Merge, span: Landing[]): Promise<boolean> {
  const { git, tree } = merge;
  const parents = [span[0]?.commit ?? ""];
  const [revert, result] = await Promise.all([
    scratchCommit(git, `${span.at(-1)?.commit}^^{tree}`, parents, "The landings, reverted"),
    scratchCommit(git, tree, parents, "The merge"),
  ]);
  const again = await mergeCommits(git, result, revert, merge.target);
  // A file that the landing made and the branch rewrote conflicts too, yet stays as it is.
  const isRewritten = again.conflicts.some(({ kind }) => kind === "modify/delete");
  return !isRewritten && comparable(merge, await diffTree(git, tree, again.tree)).length === 0;
}

/** Whether the branch's other edits concern the undone lines, as when it moves one of them. */
async function isRelated(merge: Merge, own: Map<string, FileDelta>, changes: LandedChange[]): Promise<boolean> {
  const [all = []] = await readDeltas(merge, [comparable(merge, await merge.landingChanges())]);
  const byPath = grouped(changes, ({ path }) => path);
  const otherLines = all.flatMap(({ path, delta }) => [
    ...sum(delta, ...(byPath.get(path) ?? []).map((change) => change.delta)).keys(),
  ]);
  const undoneLines = changes.flatMap(({ delta }) => [...delta.keys()]);

  const files = [...byPath.keys()].flatMap((path) => own.get(path)?.after ?? []);
  const { textOf } = await readTexts(merge, files);
  const changed = new Set([...otherLines, ...undoneLines]);
  const usual = wordsOf(files.flatMap((file) => linesOf(textOf(file) ?? "")).filter((line) => !changed.has(line)));
  const telling = [...wordsOf(undoneLines)].filter((word) => !usual.has(word));
  const share = telling.length > 0 ? shareIn(wordsOf(otherLines), telling) : shareIn(new Set(otherLines), undoneLines);
  return share >= RELATED;
}

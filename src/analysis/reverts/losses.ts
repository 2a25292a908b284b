import type { Landing } from "../../git/landings.js";
import type { Merge } from "../merge.js";
import { withoutCarriedOver } from "./carried-over.js";
import { sum } from "./delta.js";
import { leftOutOfMerges, withoutChoices } from "./left-out.js";
import { comparable, type FileDelta, pathOf, readDeltas } from "./read-deltas.js";
import { likelySquashed } from "./stale-squash.js";
import { type Undone, undoneIn } from "./undone.js";

/** What the branch takes back of one landing. */
export interface Loss {
  landing: Landing;
  undone: Undone[];
  /** Whether the branch touches all of the landing's files and takes back most. */
  isWhole: boolean;
  /** Whether the branch touches every file of every landing from its starting point back to this one. */
  isAtBranchPoint: boolean;
}

/** `own` is what the branch does to each file that one of the landings changed. */
export async function lossesOf(
  merge: Merge,
  landings: Landing[],
): Promise<{ own: Map<string, FileDelta>; losses: Loss[] }> {
  const changes = comparable(merge, await merge.landingChanges());
  const ownPaths = new Set(changes.map(pathOf));
  const shared = landings.map((landing) => landing.changes.filter((change) => ownPaths.has(pathOf(change))));
  const sharedPaths = new Set(shared.flat().map(pathOf));
  const ownShared = changes.filter((change) => sharedPaths.has(pathOf(change)));
  const [files = [], ...theirs] = await readDeltas(merge, [ownShared, ...shared]);
  const own = new Map(files.map((file) => [file.path, file]));
  const landed = landings.flatMap((landing, index) => (theirs[index] ?? []).map((file) => ({ ...file, landing })));

  const historyOf = (file: FileDelta) => landed.filter(({ path }) => path === file.path);
  const reversed = files.flatMap((file) => undoneIn(file, historyOf(file)));
  const takenBack = await withoutCarriedOver(merge, [...reversed, ...(await leftOutOfMerges(merge, own, landed))]);
  const squashed = (await likelySquashed(merge, own, landings, landed)).filter(
    ({ change }) => !takenBack.some((other) => other.change === change),
  );
  const found = await withoutChoices(merge, [...takenBack, ...squashed]);
  const parents = new Set([...(await merge.unlanded()).values()].flat());
  let isAtBranchPoint = false;
  const losses = landings.flatMap((landing) => {
    const undone = found.filter(({ change }) => change.landing === landing);
    const paths = comparable(merge, landing.changes).map(pathOf);
    const isTouched = paths.every((path) => own.has(path));
    isAtBranchPoint = isTouched && (isAtBranchPoint || parents.has(landing.commit));
    if (undone.length === 0) return [];
    return { landing, undone, isAtBranchPoint, isWhole: isTouched && pathsIn(undone).length * 2 >= paths.length };
  });
  return { own, losses };
}

export async function doesMoreThanUndo(merge: Merge, own: Map<string, FileDelta>, losses: Loss[]): Promise<boolean> {
  const changes = [...new Set(losses.flatMap(({ undone }) => undone.map(({ change }) => change)))];
  return comparable(merge, await merge.landingChanges()).some((change) => {
    const file = own.get(pathOf(change));
    const undone = changes.flatMap(({ path, delta }) => (path === file?.path ? delta : []));
    return !file || sum(file.delta, ...undone).size > 0;
  });
}

export function pathsIn(undone: Undone[]): string[] {
  return [...new Set(undone.map(({ change }) => change.path))].sort();
}

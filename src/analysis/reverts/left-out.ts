import { commitsNotOn, logCommits, mergeBases } from "../../git/history.js";
import { mergeCommits } from "../../git/merge.js";
import { readText } from "../../git/objects.js";
import { diffTree, listFiles } from "../../git/trees.js";
import { regionsOf } from "../conflict-regions.js";
import type { Merge } from "../merge.js";
import { targetMerges, type Update } from "../updates/updates.js";
import { added, type Delta, linesOf, removed, shareOf, takenBack } from "./delta.js";
import { type FileDelta, pathOf, readDeltas } from "./read-deltas.js";
import { recordedSquashes } from "./stale-squash.js";
import type { LandedChange, Undone } from "./undone.js";

/** A shorter line may be part of many others. */
const TELLING_LENGTH = 30;
/** Dropping this much of a landing is more than a choice between two wordings. */
const TOO_MANY_LINES = 10;

/**
 * Landed lines that the branch dropped when it merged the target in and kept its own side. That merge proves that
 * nobody edited them, so even one file of a large landing counts.
 */
export async function leftOutOfMerges(
  merge: Merge,
  own: Map<string, FileDelta>,
  landed: LandedChange[],
): Promise<Undone[]> {
  const suspects = landed.flatMap((change): Undone[] => {
    const lost = takenBack(change.delta, own.get(change.path)?.delta ?? new Map());
    return isMuchOf(lost, change.delta) ? [{ change, lost, how: "left-out" }] : [];
  });
  if (suspects.length === 0) return [];
  const found: Undone[] = [];
  for (const step of [...(await targetMerges(merge)), ...(await recordedSquashes(merge))])
    found.push(...(await leftOutOf(merge, step, suspects)));
  return found;
}

async function leftOutOf(merge: Merge, step: Update, suspects: Undone[]): Promise<Undone[]> {
  const arrived = await commitsNotOn(merge.git, step.own, [step.taken]);
  const candidates = suspects.filter(({ change }) => arrived.has(change.landing.commit));
  if (candidates.length === 0) return [];

  const paths = new Set(candidates.map(({ change }) => change.path));
  const diffs = await Promise.all([step.taken, step.own].map((parent) => diffTree(merge.git, parent, step.commit)));
  const relevant = diffs.map((changes) => changes.filter((change) => paths.has(pathOf(change))));
  const deltas = await readDeltas(merge, relevant);
  const [fromTarget, fromOwn] = deltas.map((files) => new Map(files.map((file) => [file.path, file])));

  const leftOut = candidates.flatMap((candidate) => {
    const { path, before } = candidate.change;
    const resolved = fromTarget?.get(path);
    // A branch that deletes a file means to lose the target's edits to it.
    if (!resolved || (before && !resolved.after)) return [];
    if (wasRewritten(resolved.delta, fromOwn?.get(path)?.delta)) return [];
    const lost = takenBack(candidate.lost, resolved.delta);
    return isMuchOf(lost, candidate.change.delta) ? { ...candidate, lost } : [];
  });
  const unseen: Undone[] = [];
  for (const loss of leftOut) if (!(await wasRemovedOnBranch(merge, step, loss))) unseen.push(loss);
  return unseen;
}

/** Both sides once had these lines, as after a cherry-pick, and one of the branch's own commits took them out. */
async function wasRemovedOnBranch({ git }: Merge, { own, taken }: Update, { change, lost }: Undone): Promise<boolean> {
  const [line = ""] = added(lost).sort((a, b) => b.length - a.length);
  if (line.length < TELLING_LENGTH) return false;
  const search = [`-S${line.slice(0, 1000)}`, "--no-merges", `${taken}..${own}`, "--", change.path];
  return (await logCommits(git, search)).length > 0;
}

/** It takes half, because a branch that was stacked on the landing, or that reworks the same place, loses less. */
function isMuchOf(lost: Delta, work: Delta): boolean {
  return lost.size > 0 && shareOf(lost, work, added(work).length > 0 ? added : removed) >= 0.5;
}

/** A line that neither parent has shows that someone worked the two sides together. */
function wasRewritten(fromTarget: Delta, fromOwn: Delta = new Map()): boolean {
  return added(fromOwn).some((line) => (fromTarget.get(line) ?? 0) > 0);
}

/** Leaves out lines that the author dropped while resolving a conflict. Choosing either side there is no accident. */
export async function withoutChoices(merge: Merge, losses: Undone[]): Promise<Undone[]> {
  let rest = losses;
  for (const step of await targetMerges(merge)) rest = await notChosenIn(merge, step, rest);
  return rest;
}

async function notChosenIn({ git }: Merge, { taken, own }: Update, losses: Undone[]): Promise<Undone[]> {
  if (losses.length === 0) return [];
  const arrived = await commitsNotOn(git, own, [taken]);
  if (!losses.some(({ change }) => arrived.has(change.landing.commit))) return losses;
  // Two histories that were joined by force have no conflicts to go by.
  if ((await mergeBases(git, taken, own)).length === 0) return losses;
  const { tree, conflicts } = await mergeCommits(git, taken, own);

  async function wasChosen({ change: { path, landing }, lost }: Undone): Promise<boolean> {
    const kinds = conflicts.filter(({ paths }) => paths.includes(path)).map(({ kind }) => kind);
    if (!arrived.has(landing.commit) || kinds.length === 0 || added(lost).length >= TOO_MANY_LINES) return false;
    const [file] = kinds.every((kind) => kind === "contents") ? await listFiles(git, tree, [path]) : [];
    if (!file) return true;
    const text = await readText(git, file.oid);
    const lines = linesOf(text);
    const contested = new Set(regionsOf(text, own).flatMap(({ start, end }) => lines.slice(start, end)));
    return [...lost.keys()].every((line) => contested.has(line));
  }

  const unchosen: Undone[] = [];
  for (const loss of losses) if (!(await wasChosen(loss))) unchosen.push(loss);
  return unchosen;
}

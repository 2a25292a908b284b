import { commitsNotOn, mergeBases } from "../../git/history.js";
import { mergeCommits } from "../../git/merge.js";
import { listFiles, readText } from "../../git/trees.js";
import { regionsOf } from "../conflict-regions.js";
import type { Merge } from "../merge.js";
import { targetMerges, type Update } from "../updates/updates.js";
import { added, linesOf } from "./delta.js";
import type { Undone } from "./undone.js";

/** Dropping this much of a landing is more than a choice between two wordings. */
const TOO_MANY_LINES = 10;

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

import { type CommitSummary, landingsOfLines, landingsOfPaths, type Range } from "../git/history.js";
import { landingsOfText } from "../git/search.js";
import { shortened } from "../messages/text.js";
import type { Cause } from "../model/verdict.js";
import type { Merge } from "./merge.js";

const MOST_CAUSES = 5;

/** The pull request is read from the subject, as GitHub and the Guard write it for a merge or a squash. */
export function causeOf({ commit, subject, body }: CommitSummary): Cause {
  const merged = /^Merge pull request #(\d+)/.exec(subject);
  const squashed = / \(#(\d+)\)$/.exec(subject);
  const pull = (merged ?? squashed)?.[1];
  const title = merged ? body.split("\n")[0] || subject : subject.slice(0, squashed?.index);
  return { commit, pull: pull === undefined ? undefined : Number(pull), title: shortened(title, 120) };
}

/** The landings that the head has not seen and that changed any of these paths, newest first. */
export async function causesOfPaths(merge: Merge, paths: string[]): Promise<Cause[]> {
  const landings = await landingsOfPaths(merge.git, unseen(merge), paths);
  return landings.slice(0, MOST_CAUSES).map((landing) => ({ ...causeOf(landing), path: paths[0] }));
}

/** Likewise for some lines of the target's version of a file. */
export async function causesOfLines(merge: Merge, path: string, lines: [number, number]): Promise<Cause[]> {
  const landings = await landingsOfLines(merge.git, unseen(merge), path, lines);
  return landings.slice(0, MOST_CAUSES).map((landing) => ({ ...causeOf(landing), path, line: lines[0] }));
}

/** Likewise for those that changed how often any of `texts` occurs in the target's version of a file. */
export async function causesOfTexts(merge: Merge, path: string, texts: string[]): Promise<Cause[]> {
  const landings = await Promise.all(texts.map((text) => landingsOfText(merge.git, unseen(merge), path, text)));
  return distinctCauses(landings.flat().map((landing) => ({ ...causeOf(landing), path })));
}

export function distinctCauses(causes: Cause[]): Cause[] {
  const isFirst = (cause: Cause, index: number) => causes.findIndex(({ commit }) => commit === cause.commit) === index;
  return causes.filter(isFirst).slice(0, MOST_CAUSES);
}

function unseen({ head, target }: Merge): Range {
  return { from: head, to: target };
}

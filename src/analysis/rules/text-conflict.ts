import { hunksBetween, lineAfter } from "../../git/hunks.js";
import type { Conflict } from "../../git/merge.js";
import { readText } from "../../git/objects.js";
import { type Entry, isRegularFile, listFiles, pathsOf } from "../../git/trees.js";
import * as say from "../../messages/findings/merging.js";
import { shortened } from "../../messages/text.js";
import type { Cause, ConflictLines } from "../../model/verdict.js";
import { causesOfLines, causesOfPaths, distinctCauses } from "../causes.js";
import { type Region, regionsOf, withoutSuffix } from "../conflict-regions.js";
import type { Merge } from "../merge.js";
import type { Observation, Rule } from "../rule.js";

// Tracing costs several git processes for each place, and one `git merge` shows the author all the rest.
const MOST_TRACED_FILES = 50;
const MOST_TRACED_REGIONS = 5;
const MOST_SHOWN_LINES = 8;
const LONGEST_LINE = 160;

export const textConflict: Rule = {
  name: "text-conflict",
  runsOnConflicts: true,
  async check(merge) {
    const byPath = new Map<string, Conflict>();
    for (const conflict of merge.conflicts) {
      const path = withoutSuffix(conflict.paths[0] ?? ".");
      if (!byPath.has(path)) byPath.set(path, conflict);
    }
    const observations: Observation[] = [];
    for (const [path, conflict] of byPath) {
      const isTraced = observations.length < MOST_TRACED_FILES;
      observations.push(isTraced ? await traced(merge, path, conflict) : described(merge, path, conflict, []));
    }
    return { observations };
  },
};

async function traced(merge: Merge, path: string, conflict: Conflict): Promise<Observation> {
  const [targetChanges, headChanges] = await Promise.all([merge.targetChanges(), merge.headChanges()]);
  const names = new Set([path, ...conflict.paths]);
  for (const paths of [...headChanges, ...targetChanges].map(pathsOf)) {
    if (paths.some((name) => names.has(name))) for (const name of paths) names.add(name);
  }
  const onTarget = targetChanges.find((change) => pathsOf(change).some((name) => names.has(name)));
  // A folder that the target renamed holds none of this conflict's own paths.
  const folders = conflict.kind.startsWith("directory rename")
    ? [...names].map((name) => name.replace(/\/[^/]*$/, ""))
    : [];
  const fileCauses = await causesOfPaths(merge, [...names, ...folders]);

  const [merged] = conflict.kind === "contents" ? await listFiles(merge.git, merge.tree, [path]) : [];
  const text = merged && isRegularFile(merged) ? await readText(merge.git, merged.oid) : "";
  const regions = regionsOf(text, merge.head);
  const places = regions.map(({ start, end }) => ({ path, line: start, endLine: end }));
  const [first, ...alsoAt] = places;
  if (!merged || !first) return described(merge, path, conflict, fileCauses, onTarget?.after === undefined);

  const lineCauses = onTarget?.after ? await causesOfRegions(merge, merged, onTarget.after, regions) : [];
  const causes = lineCauses.length > 0 ? lineCauses : fileCauses;
  const wording = say.textConflict(path, { kind: "lines", places }, causes, merge.targetName);
  return { ...first, ...wording, causes, alsoAt, sides: sidesOf(text, regions) };
}

function sidesOf(text: string, regions: Region[]): ConflictLines[] {
  const lines = text.split(/\r?\n/);
  const between = (after: number, before: number) => {
    const shown = lines.slice(after, Math.min(before - 1, after + MOST_SHOWN_LINES));
    const more = before - 1 - after - shown.length;
    return [...shown.map((line) => shortened(line, LONGEST_LINE)), ...(more > 0 ? [say.moreLines(more)] : [])];
  };
  return regions
    .slice(0, MOST_TRACED_REGIONS)
    .map(({ start, middle, end }) => ({ line: start, target: between(start, middle), head: between(middle, end) }));
}

function described(merge: Merge, path: string, conflict: Conflict, causes: Cause[], isGone?: boolean): Observation {
  const shape = shapeOf(merge, conflict, isGone);
  return { path, ...say.textConflict(path, shape, causes, merge.targetName), causes };
}

function shapeOf(merge: Merge, { kind, message }: Conflict, isGoneFromTarget?: boolean): say.ConflictShape {
  if (kind === "binary") return { kind };
  if (kind === "modify/delete" && isGoneFromTarget !== undefined) {
    return { kind: isGoneFromTarget ? "deleted-on-target" : "deleted-on-head" };
  }
  // git names the sides by commit id, which would change the text each time the target moves.
  const description = message.replace(/[0-9a-f]{40,}/g, (id) =>
    id === merge.head ? "this branch" : merge.targetName.branch,
  );
  return { kind: "other", description };
}

async function causesOfRegions(merge: Merge, merged: Entry, onTarget: Entry, regions: Region[]): Promise<Cause[]> {
  const [hunks, text] = await Promise.all([
    hunksBetween(merge.git, merged.oid, onTarget.oid),
    readText(merge.git, onTarget.oid),
  ]);
  if (text === "") return [];
  const lastLine = text.replace(/\n$/, "").split("\n").length;
  const onTargetLine = (line: number) => Math.min(lineAfter(hunks, line), lastLine);
  const causes: Cause[] = [];
  for (const { start, middle, end } of regions.slice(0, MOST_TRACED_REGIONS)) {
    // Where the target deleted lines its side is empty, so look at the lines around the gap.
    const [first, last] = middle > start + 1 ? [start + 1, middle - 1] : [Math.max(1, start - 1), end + 1];
    causes.push(...(await causesOfLines(merge, onTarget.path, [onTargetLine(first), onTargetLine(last)])));
  }
  return distinctCauses(causes);
}

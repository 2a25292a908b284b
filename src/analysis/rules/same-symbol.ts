import { hunksBetween } from "../../git/hunks.js";
import * as say from "../../messages/findings/symbols.js";
import type { Merge } from "../merge.js";
import type { Observation, Rule } from "../rule.js";
import type { Located, SymbolChange } from "../symbols/compare.js";
import { causesOfChange } from "../symbols/landings.js";
import { nameOf } from "../symbols/names.js";
import { placeOfDefinition } from "../symbols/places.js";
import { studyOf } from "../typescript/on-demand.js";
import { reportedAsConflict } from "../typescript/reported.js";
import type { Study } from "../typescript/study.js";

// A very long function does many jobs, and two edits far apart in it seldom have to do with each other.
const LONG_LINES = 100;
const NEAR_LINES = 20;

export const sameSymbol: Rule = {
  name: "same-symbol",
  async check(merge) {
    const study = await studyOf(merge);
    if (!study) return { observations: [] };
    const reported = reportedAsConflict(merge, study);
    // Measured from the parents: where one holds all of the other's edit, the merge adds nothing to it.
    const byHead = new Set(study.target.changes.filter(editsCode).map(placeInMerge));

    const observations: Observation[] = [];
    for (const change of study.head.changes.filter(editsCode)) {
      const { before: inHead, after: merged } = change;
      if (!inHead || !merged || !byHead.has(placeInMerge(change)) || isList(study, merged)) continue;
      if (merge.isIgnored(merged.path) || reported.hasSymbol(merged) || !(await areEditsNear(merge, study, merged)))
        continue;
      const causes = await causesOfChange(merge, study.blobs, change, ["shape", "body"]);
      observations.push({
        ...placeOfDefinition(merged),
        symbol: nameOf(change),
        ...say.sameSymbol(nameOf(change), causes, merge.targetName),
        causes,
        inHead: [placeOfDefinition(inHead)],
      });
    }
    return { observations };
  },
};

function editsCode({ kind, after }: SymbolChange): boolean {
  const { kind: what, owner, name } = after?.definition ?? {};
  // A value can be a wrapped function, but one exported with no name is most often a config.
  const isCode = what === "function" || (what === "value" && name !== "default") || owner !== undefined;
  return (kind === "shape" || kind === "body") && isCode;
}

/** Two sides that each add an entry to a plain list have not met. */
function isList({ merged }: Study, { path, definition: { kind, start, end } }: Located): boolean {
  const text = merged.snapshot.text(path)?.slice(start, end) ?? "";
  return kind === "value" && /^[^(]*?[=:]\s*\[/.test(text) && !/=>|\)\s*\{/.test(text);
}

function placeInMerge({ key, after }: SymbolChange): string {
  return `${after?.path}\0${key}`;
}

async function areEditsNear(merge: Merge, { target, head }: Study, { path, definition }: Located): Promise<boolean> {
  const { line, endLine } = definition;
  if (endLine - line < LONG_LINES) return true;
  const [ours = [], theirs = []] = await Promise.all(
    [target, head].map(async ({ fileChanges }) => {
      const { before, after } = fileChanges.find((change) => change.after?.path === path) ?? {};
      const hunks = before && after ? await hunksBetween(merge.git, before.oid, after.oid) : [];
      return hunks.map((hunk) => hunk.after).filter(({ start, count }) => start + count >= line && start <= endLine);
    }),
  );
  return ours.some((a) =>
    theirs.some((b) => Math.max(a.start - b.start - b.count, b.start - a.start - a.count) <= NEAR_LINES),
  );
}

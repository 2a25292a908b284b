import { hunksBetween } from "../../git/hunks.js";
import * as say from "../../messages/findings/symbols.js";
import type { Merge } from "../merge.js";
import { indexedEditedTwice } from "../references/warnings.js";
import type { Observation, Rule } from "../rule.js";
import { type Located, nameOf } from "../symbols/compare.js";
import { causesOfChange } from "../symbols/landings.js";
import type { Definition } from "../symbols/outline.js";
import { placeOfDefinition } from "../symbols/places.js";
import { typeScriptEditedTwice } from "../typescript/warnings.js";

// A very long function does many jobs, and two edits far apart in it seldom have to do with each other.
const LONG_LINES = 100;
const NEAR_LINES = 20;

export const sameSymbol: Rule = {
  name: "same-symbol",
  async check(merge) {
    const edited = [...(await typeScriptEditedTwice(merge)), ...(await indexedEditedTwice(merge))];
    const observations: Observation[] = [];
    for (const { change, blobs, code } of edited) {
      const { before: inHead, after: merged } = change;
      if (!inHead || !merged || isData(merged.definition, code) || merge.isIgnored(merged.path)) continue;
      if (!(await areEditsNear(merge, merged))) continue;
      const causes = await causesOfChange(merge, blobs, change, ["shape", "body"]);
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

/** Two additions to a plain list are unrelated. A value that is exported with no name is usually a config. */
function isData({ kind, name }: Definition, code: string): boolean {
  const isList = /^[^(]*?[=:]\s*(&?\[|map\[)/.test(code) && !/=>|\)\s*\{/.test(code);
  const isNamespace = /^(export |declare )*(namespace|module) [\w.]+\s*\{/.test(code);
  return kind === "value" && (isList || isNamespace || name === "default");
}

async function areEditsNear(merge: Merge, { path, definition }: Located): Promise<boolean> {
  const { line, endLine } = definition;
  if (endLine - line < LONG_LINES) return true;
  const [ours = [], theirs = []] = await Promise.all(
    [merge.landingChanges(), merge.unseenChanges()].map(async (changes) => {
      const { before, after } = (await changes).find((change) => change.after?.path === path) ?? {};
      const hunks = before && after ? await hunksBetween(merge.git, before.oid, after.oid) : [];
      return hunks.map((hunk) => hunk.after).filter(({ start, count }) => start + count >= line && start <= endLine);
    }),
  );
  return ours.some((a) =>
    theirs.some((b) => Math.max(a.start - b.start - b.count, b.start - a.start - a.count) <= NEAR_LINES),
  );
}

import { landingsOfPaths } from "../../git/history.js";
import { hunksBetween, isChangedLine } from "../../git/hunks.js";
import { changesMatching } from "../../git/search.js";
import { type Entry, versionsIn } from "../../git/trees.js";
import * as say from "../../messages/findings/leftovers.js";
import type { Cause } from "../../model/verdict.js";
import { causeOf, distinctCauses } from "../causes.js";
import { type MarkedConflict, markedConflicts } from "../formats/conflict-markers.js";
import type { Merge } from "../merge.js";
import { readTexts, type Texts } from "../read-texts.js";
import type { Observation, Rule } from "../rule.js";
import { targetMerges } from "../updates/updates.js";

const MARKDOWN = /\.(mdx?|mdc|markdown)$/i;

export const conflictMarker: Rule = {
  name: "conflict-marker",
  async check(merge) {
    const suspects = await changesMatching(merge.git, merge.target, merge.tree, "^(<{7}|>{7})");
    const changes = suspects.flatMap(({ before, after }) =>
      after && !merge.isIgnored(after.path) ? { before, after } : [],
    );
    const texts = await readTexts(merge, changes.flatMap(versionsIn));
    const observations: Observation[] = [];
    for (const { before, after } of changes) {
      const { path } = after;
      const conflicts = await addedConflicts(merge, texts, before, after);
      const [first, ...alsoAt] = conflicts.map(({ line, endLine }) => ({ path, line, endLine }));
      if (!first) continue;
      const causes = await mergedInLandings(merge, path);
      const identity = conflicts.map(({ text }) => text).join("\n");
      observations.push({ ...first, ...say.conflictMarker(path, conflicts.length), alsoAt, causes, identity });
    }
    return { observations, unchecked: texts.unchecked };
  },
};

async function addedConflicts(
  merge: Merge,
  { textOf }: Texts,
  before: Entry | undefined,
  after: Entry,
): Promise<MarkedConflict[]> {
  const conflicts = markedConflicts(textOf(after) ?? "");
  const earlier = before && textOf(before);
  if (conflicts.length <= markedConflicts(earlier ?? "").length) return [];
  const hunks = before && earlier !== undefined ? await hunksBetween(merge.git, after.oid, before.oid) : undefined;
  const isAdded = (line: number) => !hunks || isChangedLine(hunks, line);
  // A code block that arrives together with its markers is an example. git puts them into blocks that were there.
  const isExample = ({ fenceLine }: MarkedConflict) => MARKDOWN.test(after.path) && fenceLine && isAdded(fenceLine);
  return conflicts.filter((conflict) => isAdded(conflict.line) && !isExample(conflict));
}

/** The other side of the conflict, where a merge of the target shows it. A rebase leaves no such record. */
async function mergedInLandings(merge: Merge, path: string): Promise<Cause[]> {
  const causes: Cause[] = [];
  for (const { own, taken } of await targetMerges(merge)) {
    const landings = await landingsOfPaths(merge.git, { from: own, to: taken }, [path]);
    causes.push(...landings.map((landing) => ({ ...causeOf(landing), path })));
  }
  return distinctCauses(causes);
}

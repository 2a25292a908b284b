import { hunksBetween, isChangedLine, lineAfter } from "../../git/hunks.js";
import * as say from "../../messages/findings/releases.js";
import { causesOfLines, causesOfPaths } from "../causes.js";
import { type ContentMergedFile, contentMergedFiles } from "../content-merged-files.js";
import { isChangelog, isReleasedSince, sectionsOf } from "../formats/changelog.js";
import type { Merge } from "../merge.js";
import type { Observation, Rule } from "../rule.js";

const LINK_DEFINITION = /^(\[[^\]]+\]|\.\. _[^:]+): /;

/** A release renames the heading above the branch's entry, and git merges the two without a word. */
export const releasedSection: Rule = {
  name: "released-section",
  async check(merge) {
    const { files, unchecked } = await contentMergedFiles(merge, isChangelog);
    const observations: Observation[] = [];
    for (const file of files) observations.push(...(await misplacedIn(merge, file)));
    return { observations, unchecked };
  },
};

async function misplacedIn(merge: Merge, { path, merged, target, head }: ContentMergedFile): Promise<Observation[]> {
  const [sections, seen] = [sectionsOf(merged.text), sectionsOf(head.text)];
  const released = sections.filter((section) => isReleasedSince(section, seen));
  if (released.length === 0) return [];
  const hunks = await hunksBetween(merge.git, merged.oid, target.oid);
  const lines = merged.text.split("\n");
  // A line that takes another's place corrects the notes, and is no new entry.
  const entries = hunks
    .filter(({ before, after }) => before.count > after.count)
    .flatMap(({ before }) => Array.from({ length: before.count }, (_, offset) => before.start + offset))
    .filter((line) => /[\p{L}\p{N}]/u.test(lines[line - 1] ?? "") && !LINK_DEFINITION.test(lines[line - 1] ?? ""));

  const observations: Observation[] = [];
  for (const section of released.filter(({ line }) => !isChangedLine(hunks, line))) {
    const line = entries.find((entry) => sections.findLast((above) => above.line <= entry) === section);
    if (line === undefined) continue;
    const heading = lineAfter(hunks, section.line);
    const ofHeading = await causesOfLines(merge, target.path, [heading, heading]);
    const causes = ofHeading.length > 0 ? ofHeading : await causesOfPaths(merge, [target.path]);
    const wording = say.releasedSection(path, section.version ?? "", causes, merge.targetName);
    observations.push({ ...wording, path, line, causes, identity: section.version });
  }
  return observations;
}

import { type Entry, listFiles } from "../../git/trees.js";
import * as say from "../../messages/findings/releases.js";
import type { Place } from "../../model/verdict.js";
import { causesOfTexts } from "../causes.js";
import { mayStateVersion, packageVersion } from "../formats/package-version.js";
import type { Merge } from "../merge.js";
import { readTexts } from "../read-texts.js";
import type { Observation, Rule } from "../rule.js";
import { append } from "../symbols/maps.js";

/** git takes two equal edits for one, so two different states of a package would go out under one number. */
export const sameVersion: Rule = {
  name: "same-version",
  async check(merge) {
    const manifests = await manifestsEditedTwice(merge);
    const { textOf, unchecked } = await readTexts(merge, manifests.flat());
    const placesByVersion = new Map<string, Place[]>();
    for (const files of manifests) {
      const [before, ...after] = files.map((file) => packageVersion(file.path, textOf(file) ?? ""));
      const [version] = after;
      if (version === undefined || version === before || after.some((other) => other !== version)) continue;
      const merged = files[3];
      const index = textOf(merged)
        ?.split("\n")
        .findIndex((line) => /^\W*version\b/.test(line) && line.includes(version));
      append(placesByVersion, version, { path: merged.path, line: Math.max(0, index ?? 0) + 1 });
    }

    const observations: Observation[] = [];
    for (const [version, places] of placesByVersion) observations.push(await observed(merge, version, places));
    return { observations, unchecked };
  },
};

/** Each as it is in the base, the target, the head and the merged tree. */
async function manifestsEditedTwice(merge: Merge): Promise<[Entry, Entry, Entry, Entry][]> {
  if (merge.base === merge.target) return [];
  const ours = (await merge.headChanges()).flatMap(({ before, after }) =>
    before && after && mayStateVersion(after.path) && !merge.isIgnored(after.path) ? { before, after } : [],
  );
  if (ours.length === 0) return [];
  const theirs = new Map((await merge.targetChanges()).map(({ before, after }) => [before?.path, after]));
  const paths = ours.flatMap(({ before, after }) => [after.path, theirs.get(before.path)?.path ?? after.path]);
  const merged = new Map((await listFiles(merge.git, merge.tree, paths)).map((file) => [file.path, file]));
  return ours.flatMap(({ before, after }) => {
    const onTarget = theirs.get(before.path);
    const result = onTarget && (merged.get(after.path) ?? merged.get(onTarget.path));
    return onTarget && result ? [[before, onTarget, after, result] as [Entry, Entry, Entry, Entry]] : [];
  });
}

/** One finding for each version, since a workspace often raises all of its packages together. */
async function observed(merge: Merge, version: string, places: Place[]): Promise<Observation> {
  const [first, ...alsoAt] = places;
  const paths = places.map(({ path }) => path);
  const causes = await causesOfTexts(merge, paths[0] ?? "", [version]);
  return { ...first, ...say.sameVersion(paths, version, causes, merge.targetName), alsoAt, causes, identity: version };
}

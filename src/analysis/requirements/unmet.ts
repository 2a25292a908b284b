import { posix } from "node:path";
import { type Change, type Entry, pathsOf } from "../../git/trees.js";
import * as say from "../../messages/findings/lock-files.js";
import { causesOfPaths } from "../causes.js";
import type { Merge } from "../merge.js";
import { readTexts } from "../read-texts.js";
import type { Observation, RuleResult } from "../rule.js";
import { grouped } from "../symbols/maps.js";
import { cargo } from "./cargo.js";
import { node } from "./node.js";
import type { Ecosystem, Files, Requirement } from "./requirement.js";

const MOST_PROVIDERS = 20;

/** The ranges that a side meets, and the merged tree no longer does. Those of the `reported` lock files are left out. */
export async function unmetRanges(merge: Merge, reported: string[]): Promise<Required<RuleResult>> {
  const result: Required<RuleResult> = { observations: [], unchecked: [] };
  const diffs = await Promise.all([merge.landingChanges(), merge.unseenChanges()]);
  for (const ecosystem of [node, cargo]) {
    const isRead = (path: string) =>
      ecosystem.fileNames.includes(posix.basename(path)) && !/(^|\/)node_modules\//.test(path);
    if (!diffs.every((changes) => changes.flatMap(pathsOf).some(isRead))) continue;

    const files = await merge.mergedFiles();
    const trees = [files, ...diffs.map((changes) => before(files, changes))].map((tree) =>
      tree.filter(({ path }) => isRead(path)),
    );
    const { textOf, unchecked } = await readTexts(merge, trees.flat());
    const tooLarge = new Set(unchecked.map(({ path }) => path));
    const [merged = new Map(), ...sides] = trees.map(
      (tree): Files => new Map(tree.map((file) => [file.path, textOf(file) ?? ""])),
    );
    const isSkipped = (path: string) => merge.isIgnored(path) || reported.includes(path) || tooLarge.has(path);
    const unmet = newlyUnmet(ecosystem, merged, sides).filter(
      ({ manifest, provider }) => !isSkipped(manifest) && !isSkipped(provider.path),
    );
    for (const group of [...grouped(unmet, ({ provider }) => provider.path).values()].slice(0, MOST_PROVIDERS)) {
      result.observations.push(await observed(merge, merged, group as [Requirement, ...Requirement[]]));
    }
    result.unchecked.push(...unchecked);
  }
  return result;
}

function before(files: Entry[], changes: Change[]): Entry[] {
  const changed = new Set(changes.map(({ after }) => after?.path));
  return [...files.filter(({ path }) => !changed.has(path)), ...changes.flatMap((change) => change.before ?? [])];
}

function newlyUnmet({ requirementsIn }: Ecosystem, merged: Files, sides: Files[]): Requirement[] {
  const unmet = requirementsIn(merged).filter(({ isMet }) => !isMet);
  if (unmet.length === 0) return [];
  const earlier = grouped(sides.flatMap(requirementsIn), keyOf);
  return unmet.filter((requirement) => earlier.get(keyOf(requirement))?.every(({ isMet }) => isMet));
}

function keyOf({ manifest, group, name }: Requirement): string {
  return `${manifest}\0${group}\0${name}`;
}

/** One finding for all the requirements that one provider fails, since they are fixed together. */
async function observed(merge: Merge, files: Files, unmet: [Requirement, ...Requirement[]]): Promise<Observation> {
  const [{ provider, manifest }] = unmet;
  const [first, ...others] = unmet.map(({ manifest: path, name }) => {
    const lines = files.get(path)?.split("\n") ?? [];
    const index = lines.findIndex((line) => line.split(/[\s"'=.[\]]+/).includes(name) || line.includes(`"${name}"`));
    return { path, line: Math.max(0, index) + 1 };
  });
  const changed = (await merge.unseenChanges()).flatMap(pathsOf);
  const manifests = changed.filter((path) => posix.basename(path) === posix.basename(manifest));
  const suspects = [[provider.path, manifest].filter((path) => changed.includes(path)), manifests];
  const causes = await causesOfPaths(merge, suspects.find((paths) => paths.length > 0) ?? [provider.path]);
  return {
    ...first,
    ...say.rangeNotMet(unmet, causes, merge.targetName),
    alsoAt: [...others, ...(provider.kind === "lock" ? [{ path: provider.path, line: 1 }] : [])],
    causes,
    identity: [...new Set(unmet.map(({ name, range }) => `${name} ${range}`))].sort().join("\n"),
  };
}

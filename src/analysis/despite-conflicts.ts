// A text conflict need not hide a merge's other faults. Nobody knows yet how it will be resolved, so each rule runs
// twice, once with each side's lines. Only what it finds both times is reported.
import { withFilesOf, withTexts } from "../git/overlay.js";
import { type Merge, mergeWith } from "./merge.js";
import { conflictedTexts } from "./resolvers/settle.js";
import type { Observation, Rule } from "./rule.js";
import { remembered } from "./symbols/maps.js";

type Side = "target" | "head";

const standIns = new WeakMap<Merge, Promise<Record<Side, Merge>>>();

export function conflictedPaths({ conflicts }: Merge): string[] {
  return [...new Set(conflicts.flatMap(({ paths }) => paths))];
}

export function despiteConflicts(rule: Rule): Rule {
  return {
    ...rule,
    async check(merge, earlier) {
      const { target, head } = await remembered(standIns, merge, () => standInsFor(merge));
      const conflicted = new Set(conflictedPaths(merge));
      const isElsewhere = ({ path = "" }: { path?: string }) => !conflicted.has(path);
      const { observations, unchecked } = await rule.check(head, earlier);
      const suspected = observations.filter(isElsewhere);
      const again = suspected.length > 0 ? (await rule.check(target, earlier)).observations.map(keyOf) : [];
      const certain = suspected.filter((observation) => again.includes(keyOf(observation)));
      return {
        observations: certain.map(({ alsoAt, ...rest }) => ({ ...rest, alsoAt: alsoAt?.filter(isElsewhere) })),
        unchecked: unchecked?.filter(isElsewhere),
      };
    },
  };
}

function keyOf({ path, symbol, identity }: Observation): string {
  return JSON.stringify([path, symbol, identity]);
}

async function standInsFor(merge: Merge): Promise<Record<Side, Merge>> {
  const { git, base, unlanded } = merge;
  const paths = conflictedPaths(merge);
  const files = await conflictedTexts(git, merge, paths);
  const others = paths.filter((path) => !files.some((file) => file.path === path));
  const contentMerged = merge.contentMerged.filter((path) => !paths.includes(path));
  async function taking(side: Side): Promise<Merge> {
    const texts = new Map(files.map(({ path, narrowed }) => [path, narrowed[side]]));
    const tree = await withFilesOf(git, await withTexts(git, merge.tree, texts), merge[side], others);
    return mergeWith(merge, { tree, conflicts: [], contentMerged, base, unlanded });
  }
  return { target: await taking("target"), head: await taking("head") };
}

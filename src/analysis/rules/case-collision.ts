import { addedPath, listFiles } from "../../git/trees.js";
import * as say from "../../messages/findings/paths.js";
import { withFolders } from "../../model/declarations/patterns.js";
import { folded } from "../../model/worktree/names.js";
import { causesOfPaths } from "../causes.js";
import type { Merge } from "../merge.js";
import type { Observation, Rule } from "../rule.js";

const MOST_PAIRS = 20;

interface Pair {
  own: string;
  rival: string;
  /** The branch's file at or under `own`. */
  path: string;
  /** Two folders share a place on disk without losing a file. */
  areFolders: boolean;
}

export const caseCollision: Rule = {
  name: "case-collision",
  async check(merge) {
    const ours = new Set((await merge.landingChanges()).flatMap(addedPath));
    if (ours.size === 0) return { observations: [] };
    const theirs = new Set((await merge.unseenChanges()).flatMap(addedPath).filter((path) => !ours.has(path)));
    const checked = [...ours].filter((path) => !merge.isIgnored(path));
    const pairs = pairsAmong(checked, theirs);

    const observations: Observation[] = [];
    for (const pair of pairs.slice(0, MOST_PAIRS)) {
      const { own, rival, path, areFolders } = pair;
      const isSaid = observations.some((other) => areFolders && other.path?.startsWith(`${own}/`));
      if (isSaid || (await holds(merge, merge.target, own)) || (await holds(merge, merge.head, rival))) continue;
      const causes = await causesOfPaths(merge, [rival]);
      const wording = say.caseCollision(pair, causes, merge.targetName);
      observations.push({ ...wording, path, causes, identity: rival, isGuess: areFolders });
    }
    return { observations };
  },
};

/** Those that lose a file come first. */
function pairsAmong(ours: string[], theirs: Set<string>): Pair[] {
  const spellings = new Map([...theirs].flatMap(withFolders).map((path) => [folded(path), path]));
  const pairs = new Map<string, Pair>();
  for (const path of ours) {
    for (const own of withFolders(path)) {
      const rival = spellings.get(folded(own));
      if (rival === undefined || rival === own || pairs.has(own)) continue;
      pairs.set(own, { own, rival, path, areFolders: own !== path && !theirs.has(rival) });
    }
  }
  return [...pairs.values()].sort((a, b) => Number(a.areFolders) - Number(b.areFolders));
}

async function holds({ git }: Merge, commit: string, path: string): Promise<boolean> {
  return (await listFiles(git, commit, [path])).length > 0;
}

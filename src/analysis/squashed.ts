import type { GitDir } from "../git/git-dir.js";
import { landingsOfPaths, mergeBases } from "../git/history.js";
import { mergeCommits } from "../git/merge.js";
import { treeOf } from "../git/objects.js";
import { changesBetween, diffTree, pathsOf } from "../git/trees.js";

const MOST_PATHS = 100;
const MOST_CANDIDATES = 50;

/**
 * Whether `commit`'s changes reached the target as other commits: some landing already holds all of them.
 * This tells a squashed parent from a rewound target where no record of the landing exists.
 */
export async function wasSquashedInto(git: GitDir, target: string, commit: string): Promise<boolean> {
  const [base] = await mergeBases(git, target, commit);
  if (base === undefined || base === commit) return false;
  const paths = (await changesBetween(git, base, commit)).flatMap(pathsOf).slice(0, MOST_PATHS);
  if (paths.length === 0) return false;

  const landings = await landingsOfPaths(git, { from: commit, to: target }, paths);
  for (const landing of landings.toReversed().slice(0, MOST_CANDIDATES)) {
    const { tree, conflicts } = await mergeCommits(git, landing.commit, commit);
    if (conflicts.length === 0 && tree === (await treeOf(git, landing.commit))) return true;
  }
  return false;
}

/**
 * Whether `commit` brought `head` to `target`. The number in a subject may be an issue's, another repository's, or that
 * of a pull request to another branch. Whoever squashed by hand may also have touched the result up.
 */
export async function isSquashOf(git: GitDir, commit: string, target: string, head: string): Promise<boolean> {
  const [base] = await mergeBases(git, target, head);
  if (base === undefined || base === head) return false;
  const { tree } = await mergeCommits(git, target, head);
  if (tree === (await treeOf(git, commit))) return true;

  const pathsChangedBy = async (result: string): Promise<string[]> =>
    (await diffTree(git, target, result)).flatMap(pathsOf);
  const [merged, landed] = await Promise.all([pathsChangedBy(tree), pathsChangedBy(commit)]);
  const all = new Set([...merged, ...landed]).size;
  const shared = merged.length + landed.length - all;
  return shared * 2 > all;
}

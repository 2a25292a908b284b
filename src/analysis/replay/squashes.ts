import type { GitDir } from "../../git/git-dir.js";
import { mergeBases } from "../../git/history.js";
import { mergeCommits } from "../../git/merge.js";
import { diffTree, pathsOf, treeOf } from "../../git/trees.js";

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
    (await diffTree(git, [target, result])).flatMap(pathsOf);
  const [merged, landed] = await Promise.all([pathsChangedBy(tree), pathsChangedBy(commit)]);
  const all = new Set([...merged, ...landed]).size;
  const shared = merged.length + landed.length - all;
  return shared * 2 > all;
}

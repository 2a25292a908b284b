import { type GitDir, gitFields } from "./git-dir.js";

/** By commit, the paths in which it differs from its first parent. One process reads them all. */
export async function landedPaths(dir: GitDir, commits: string[]): Promise<Map<string, string[]>> {
  const paths = new Map(commits.map((commit): [string, string[]] => [commit, []]));
  const args = ["diff-tree", "--stdin", "-r", "-z", "--name-only", "--root", "--diff-merges=first-parent"];
  let current: string[] = [];
  for (const field of await gitFields(dir, args, { input: `${[...paths.keys()].join("\n")}\n` })) {
    const next = paths.get(field);
    if (next) current = next;
    else current.push(field);
  }
  return paths;
}

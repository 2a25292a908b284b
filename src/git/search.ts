import { posix } from "node:path";
import { attributesFolder, folderWithoutAttributes } from "./attributes.js";
import { type GitDir, git, gitFields } from "./git-dir.js";
import { type CommitSummary, firstParentLine, logCommits, type Range } from "./history.js";
import { type Change, diffTree } from "./trees.js";

/** The text files of a tree that hold any of these whole words. */
export async function filesWithWords(dir: GitDir, tree: string, words: string[]): Promise<string[]> {
  if (words.length === 0) return [];
  const args = ["grep", "-z", "-l", "-I", "-F", "-w", "-f", "-", tree];
  const fields = await gitFields(dir, args, { input: `${words.join("\n")}\n`, allowExit: [1] });
  return fields.map((field) => field.slice(tree.length + 1));
}

/** For each of these whole words, the text files of a tree that hold it. */
export async function filesByWord(dir: GitDir, tree: string, words: string[]): Promise<Map<string, Set<string>>> {
  const files = new Map(words.map((word) => [word, new Set<string>()]));
  if (words.length === 0) return files;
  const args = ["grep", "-z", "-o", "-I", "-F", "-w", "-f", "-", tree];
  const { stdout } = await git(dir, args, { input: `${words.join("\n")}\n`, allowExit: [1] });
  for (const [, file = "", word = ""] of stdout.toString().matchAll(/([^\0]*)\0(.*)\n/g)) {
    files.get(word)?.add(file.slice(tree.length + 1));
  }
  return files;
}

/** Those of `paths` in which one of the first `lines` lines matches `pattern`, a POSIX extended expression. */
export async function filesHeadedBy(
  dir: GitDir,
  tree: string,
  paths: string[],
  { pattern, lines }: { pattern: string; lines: number },
): Promise<string[]> {
  if (paths.length === 0) return [];
  const args = ["grep", "-z", "-n", "-o", "-I", "-E", "--max-count=1", "-e", pattern, tree, "--", ...paths];
  const { stdout } = await git(dir, args, { allowExit: [1] });
  return [...stdout.toString().matchAll(/([^\0]*)\0(\d+)\0.*\n/g)].flatMap(([, file = "", line]) =>
    Number(line) <= lines ? file.slice(tree.length + 1) : [],
  );
}

/** Those of `paths` that the attributes of `commit` mark as generated. */
export async function markedGenerated(dir: GitDir, commit: string, paths: string[]): Promise<string[]> {
  const values = await attributeValues(dir, commit, paths, "linguist-generated");
  return paths.filter((path) => ["set", "true"].includes(values.get(path) ?? ""));
}

/** `set`, `unset` or a value, for each of `paths` that the attribute files of `commit` speak of. */
export async function attributeValues(
  dir: GitDir,
  commit: string,
  paths: string[],
  name: string,
): Promise<Map<string, string>> {
  if (paths.length === 0) return new Map();
  const cwd = await attributesFolder(dir, commit);
  if (cwd === (await folderWithoutAttributes(dir))) return new Map();
  const options = { cwd, env: { GIT_WORK_TREE: cwd }, input: `${paths.join("\0")}\0` };
  const fields = await gitFields(dir, ["check-attr", "-z", "--stdin", name], options);
  const values = paths.map((path, index) => [path, fields[index * 3 + 2] ?? ""] as const);
  return new Map(values.filter(([, value]) => value !== "unspecified"));
}

/** The changed text files in which an added or removed line matches `pattern`, a POSIX extended expression. */
export function changesMatching(dir: GitDir, before: string, after: string, pattern: string): Promise<Change[]> {
  return diffTree(dir, before, after, ["--find-renames", `-G${pattern}`]);
}

/** The landings that changed how often `text` occurs in a file. */
export async function landingsOfText(dir: GitDir, range: Range, path: string, text: string): Promise<CommitSummary[]> {
  return logCommits(dir, [`-S${text}`, ...(await firstParentLine(dir, range)), "--", path]);
}

/** The paths that a tree's `.gitmodules` lists. A file that is missing, or that git cannot read, lists none. */
export async function submodulePaths(dir: GitDir, tree: string): Promise<string[]> {
  const query = ["--no-includes", "-z", "--get-regexp", "^submodule\\..*\\.path$"];
  const fields = await gitFields(dir, ["config", "--blob", `${tree}:.gitmodules`, ...query], { allowExit: [1, 128] });
  return fields.map((field) => posix.normalize(field.slice(field.indexOf("\n") + 1)).replace(/\/$/, ""));
}

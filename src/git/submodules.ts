import { posix } from "node:path";
import { type GitDir, gitFields } from "./git-dir.js";

/** The paths that a tree's `.gitmodules` lists. A file that is missing, or that git cannot read, lists none. */
export async function submodulePaths(dir: GitDir, tree: string): Promise<string[]> {
  const query = ["--no-includes", "-z", "--get-regexp", "^submodule\\..*\\.path$"];
  const fields = await gitFields(dir, ["config", "--blob", `${tree}:.gitmodules`, ...query], { allowExit: [1, 128] });
  return fields.map((field) => posix.normalize(field.slice(field.indexOf("\n") + 1)).replace(/\/$/, ""));
}

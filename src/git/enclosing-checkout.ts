// Finds a file's repository without starting git, for the hook that runs before each edit.
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";

export interface EnclosingCheckout {
  root: string;
  gitDir: string;
  commonDir: string;
  /** From the root. */
  path: string;
}

/** The file need not exist yet. */
export function enclosingCheckout(file: string): EnclosingCheckout | undefined {
  let folder = file;
  while (!existsSync(join(folder, ".git"))) {
    if (folder === dirname(folder)) return undefined;
    folder = dirname(folder);
  }
  const root = realpathSync(folder);
  const dotGit = join(root, ".git");
  const gitDir = statSync(dotGit).isFile() ? pathIn(dotGit) : dotGit;
  const commonDir = existsSync(join(gitDir, "commondir")) ? pathIn(join(gitDir, "commondir")) : gitDir;
  return { root, gitDir, commonDir: realpathSync(commonDir), path: relative(folder, file) };
}

function pathIn(pointer: string): string {
  const text = readFileSync(pointer, "utf8").trim();
  return resolve(dirname(pointer), text.replace(/^gitdir: /, ""));
}

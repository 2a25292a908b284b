import { exec } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { type GitDir, git } from "../../src/git/git-dir.js";
import { diffTree, pathsOf } from "../../src/git/trees.js";

/** `path:12: message`, `path:12:3: message` or `path(12,3): message`. */
const DIAGNOSTIC = /^(\S+?)(?::\d+(?::\d+)?|\(\d+,\d+\)):? +(.+)$/;
const NOT_RUNNABLE = [126, 127];

export const COMPILE_HELP =
  "a shell command, run in a checkout, that prints each error as `path:line: message`; $CHANGED lists the files in which the sides differ";

export interface Sides {
  tree: string;
  target: string;
  head: string;
}

/**
 * The lines that the compiler prints for the merge, and whose message it prints for neither side. Undefined where the
 * merge is worse than the head only in ways that the target was already: that is no conflict, and no sound merge.
 */
export async function newErrors(dir: GitDir, command: string, sides: Sides): Promise<string[] | undefined> {
  const changed = (await diffTree(dir, sides.target, sides.head)).flatMap(pathsOf);
  async function beyond(side: string, errors: string[]): Promise<string[]> {
    const known = new Set(errors.length > 0 ? (await errorsIn(dir, command, side, changed)).map(messageOf) : []);
    return [...new Set(errors)].filter((error) => !known.has(messageOf(error)));
  }
  const beyondHead = await beyond(sides.head, await errorsIn(dir, command, sides.tree, changed));
  const beyondBoth = await beyond(sides.target, beyondHead);
  return beyondHead.length > 0 && beyondBoth.length === 0 ? undefined : beyondBoth;
}

async function errorsIn(dir: GitDir, command: string, tree: string, changed: string[]): Promise<string[]> {
  const cwd = await checkOut(dir, tree);
  const env = { ...process.env, CHANGED: changed.filter((path) => existsSync(join(cwd, path))).join("\n") };
  const output = await new Promise<string>((resolve, reject) => {
    exec(command, { cwd, env, maxBuffer: 2 ** 28 }, (error, stdout, stderr) =>
      error && (error.signal || NOT_RUNNABLE.includes(error.code ?? 0)) ? reject(error) : resolve(stdout + stderr),
    );
  });
  return output.split(/\r?\n/).filter((line) => DIAGNOSTIC.test(line));
}

/** One folder serves every tree, and keeps what git ignores: a compiler's cache. */
async function checkOut(dir: GitDir, tree: string): Promise<string> {
  const cwd = join(dir.path, "checkout");
  const inFolder = { cwd, env: { GIT_WORK_TREE: cwd } };
  await mkdir(cwd, { recursive: true });
  await git(dir, ["read-tree", "--reset", tree], inFolder);
  await git(dir, ["clean", "--force", "-d", "--quiet"], inFolder);
  // It writes what it can and exits 1, where a partial clone lacks a large file.
  await git(dir, ["checkout-index", "--all", "--force", "--index"], { ...inFolder, allowExit: [1] });
  return cwd;
}

function messageOf(error: string): string | undefined {
  return DIAGNOSTIC.exec(error)?.[2];
}

import { type Dirent, existsSync } from "node:fs";
import { lstat, readdir, readlink, realpath } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { foldersAbove } from "../analysis/symbols/folders.js";
import type { UserDir } from "../git/as-user.js";
import { strippedByFilter } from "../git/worktree/as-checked-out.js";
import type { Contents } from "../git/worktree/contents.js";
import { haveSameBytes } from "../git/worktree/same-bytes.js";
import { isWithin } from "../model/worktree/names.js";
import { isReproducibleFile, madeByTool } from "../model/worktree/reproducible.js";

/** The ignored files and folders of a worktree that may exist nowhere else. `primary` is the primary checkout. */
export async function irreplaceableIn(root: string, contents: Contents, primary?: string): Promise<string[]> {
  const source = new Set(contents.tracked.flatMap(foldersAbove).filter(Boolean));
  const found: string[] = [];
  for (const path of contents.ignored.map((listed) => listed.replace(/\/$/, ""))) {
    const stats = await lstat(join(root, path));
    const paths = await withoutToolFiles(root, path, stats.isDirectory(), await isInToolFolder(root, path, source));
    // If one file is irreplaceable, its whole folder is kept: half of a database is of no use.
    if (await someOf(paths, (kept) => holdsOnlyCopy(root, kept, primary))) found.push(...paths);
  }
  return found;
}

/** What `git status` never lists: a repository that was started in a tracked folder, and what a filter strips from a file. */
export async function unlistedIn(dir: UserDir, { tracked }: Contents): Promise<string[]> {
  const folders = new Set(tracked.flatMap(foldersAbove).filter(Boolean));
  // Only a submodule is both tracked itself and above tracked files.
  for (const path of tracked) folders.delete(path);
  const paths = [...[...folders].map((folder) => `${folder}/.git`), ...(await strippedByFilter(dir))];
  return paths.filter((path) => existsSync(join(dir.path, path)));
}

/** git lists the entries of a folder one by one where it holds its own `.gitignore`, as many tools' folders do. */
async function isInToolFolder(root: string, path: string, source: Set<string>): Promise<boolean> {
  const folder = dirname(path);
  if (folder === "." || source.has(folder)) return false;
  const entry = { name: basename(path), isFile: (await lstat(join(root, path))).isFile() };
  return madeByTool(folder, await readdir(join(root, folder)))(entry) || isInToolFolder(root, folder, source);
}

/** `path` itself, or the parts of it that no tool would make again. A repository, or what cannot be read, stays whole. */
async function withoutToolFiles(root: string, path: string, isFolder: boolean, isToolMade: boolean): Promise<string[]> {
  if (!isFolder) return isReproducibleFile(path, isToolMade) ? [] : [path];
  const entries: Dirent[] | undefined = await readdir(join(root, path), { withFileTypes: true }).catch(() => undefined);
  const names = entries?.map(({ name }) => name) ?? [];
  // A name that is not UTF-8 cannot be given back to the system, so only its folder can be moved.
  const hasOddName = !isToolMade && names.some((name) => name.includes("\ufffd"));
  if (!entries || hasOddName || names.includes(".git")) return [path];

  const isMade = madeByTool(path, names);
  const parts: string[][] = [];
  for (const entry of entries) {
    const isEntryMade = isToolMade || isMade({ name: entry.name, isFile: entry.isFile() });
    parts.push(await withoutToolFiles(root, `${path}/${entry.name}`, entry.isDirectory(), isEntryMade));
  }
  const isWhole = !isToolMade && parts.every(([first], at) => first === `${path}/${names[at]}`);
  return isWhole ? [path] : parts.flat();
}

async function holdsOnlyCopy(root: string, path: string, primary: string | undefined): Promise<boolean> {
  const own = join(root, path);
  try {
    const stats = await lstat(own);
    if (stats.isDirectory()) {
      return await someOf(await readdir(own), (name) => holdsOnlyCopy(root, `${path}/${name}`, primary));
    }
    if (!stats.isFile() && !stats.isSymbolicLink()) return false;
    if (primary === undefined) return true;
    if (stats.isSymbolicLink()) return !isWithin(primary, resolve(dirname(own), await readlink(own)));
    // SQLite's newest writes lie beside the file, and mean nothing without it.
    if (existsSync(`${own}-wal`) && (await holdsOnlyCopy(root, `${path}-wal`, primary))) return true;
    const theirs = await realpath(join(primary, path));
    return isWithin(root, theirs) || !(await haveSameBytes(own, theirs));
  } catch {
    return true;
  }
}

async function someOf(items: string[], test: (item: string) => Promise<boolean>): Promise<boolean> {
  for (const item of items) if (await test(item)) return true;
  return false;
}

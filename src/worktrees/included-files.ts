import { constants, lstatSync } from "node:fs";
import { copyFile, lstat, mkdir, readFile, readlink, rm, symlink } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { foldersAbove } from "../analysis/symbols/folders.js";
import { userFields } from "../git/as-user.js";
import { checkoutFolders } from "../git/user-repository.js";
import { isWithin } from "../model/worktree/names.js";
import { exists } from "./placement.js";
import type { Workspace } from "./workspace.js";

const LIST = ".worktreeinclude";
/** A pattern such as `.env` also matches files of packages, and an installer may trust a folder that holds only those. */
const INSTALLED = ["node_modules", ".venv", "venv", "vendor", ".next"];

/**
 * Copies what the primary checkout's `.worktreeinclude` names into another checkout, and answers with the paths. A file
 * that is there already stays, unless `replace` is set.
 */
export async function copyIncluded(workspace: Workspace, folder: string, replace = false): Promise<string[]> {
  const source = checkoutFolders(workspace.repository).at(-1);
  if (source === undefined || source === folder || !exists(join(source, LIST))) return [];
  const gitIn = (path: string) => ({ ...workspace.home, path, gitDir: join(path, ".git") });

  const patterns = await readFile(join(source, LIST), "utf8");
  const unnamed = INSTALLED.filter((name) => !patterns.includes(name));
  const isOpen = (above: string) => !unnamed.includes(basename(above)) && isFolderOrVacant(join(folder, above));
  const matches = await userFields(gitIn(source), ["ls-files", "-z", "-o", "-i", `--exclude-from=${LIST}`]);
  // A nested repository is listed as a folder.
  const wanted = matches.filter((path) => !path.endsWith("/") && foldersAbove(path).sort().every(isOpen));

  // What the new checkout does not ignore could be committed there, secrets included.
  const input = wanted.map((path) => `./${path}\0`).join("");
  const ignored = await userFields(gitIn(folder), ["check-ignore", "-z", "--stdin"], { input, allowExit: [1] });
  const paths = ignored.map((path) => path.slice("./".length)).filter((path) => replace || !exists(join(folder, path)));
  for (const path of paths) await copy(source, join(source, path), join(folder, path));
  return paths;
}

/** A branch may have a link where the primary checkout has a folder, and a copy must not follow it. */
function isFolderOrVacant(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isDirectory() ?? true;
}

async function copy(source: string, from: string, to: string): Promise<void> {
  await mkdir(dirname(to), { recursive: true });
  await rm(to, { force: true });
  if (!(await lstat(from)).isSymbolicLink()) return copyFile(from, to, constants.COPYFILE_FICLONE);
  // A relative link out of the checkout would lead elsewhere from the new one.
  const link = await readlink(from);
  const destination = resolve(dirname(from), link);
  await symlink(isWithin(source, destination) ? link : destination, to);
}

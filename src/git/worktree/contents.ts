import { existsSync, lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { UserDir } from "../as-user.js";
import { countUnpushed } from "../user-remotes.js";
import { readIndex, readStatus, type Status, unwatchedEdits } from "./status.js";

/** What a folder holds, and which of it its HEAD does not. Submodules are included. */
export interface Contents extends Status {
  tracked: string[];
  /** The submodules and nested repositories that hold changes, which no ref of the outer repository can save. */
  nestedWork: string[];
  /** The git directories of submodules, present or not, with commits that no remote has. */
  unpushedModules: string[];
}

export async function readContents(dir: UserDir): Promise<Contents> {
  // One after the other: if one failed, the other git would still be running, and would look like someone who uses the
  // folder.
  const status = await readStatus(dir);
  const index = await readIndex(dir);
  const contents: Contents = {
    ...status,
    changed: [...new Set([...status.changed, ...(await unwatchedEdits(dir, index))])],
    tracked: index.map(({ path }) => path),
    nestedWork: status.untracked.filter((path) => path.endsWith("/")),
    unpushedModules: dir.gitDir ? await withUnpushedCommits(moduleDirs(dir.gitDir)) : [],
  };
  for (const { path } of index.filter((entry) => entry.isSubmodule)) await addSubmodule(contents, dir, path);
  return contents;
}

async function addSubmodule(contents: Contents, outer: UserDir, name: string): Promise<void> {
  const path = join(outer.path, name);
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory() || readdirSync(path).length === 0) return;
  const link = lstatSync(join(path, ".git"), { throwIfNoEntry: false });
  if (!link) {
    // git does not look inside a submodule that was never initialised.
    contents.untracked.push(`${name}/`);
    contents.nestedWork.push(`${name}/`);
    return;
  }
  const inner = await readContents({ path });
  for (const kind of ["changed", "untracked", "ignored", "tracked"] as const) {
    contents[kind] = contents[kind].concat(inner[kind].map((file) => `${name}/${file}`));
  }
  if (inner.changed.length + inner.untracked.length > 0) contents.nestedWork.push(`${name}/`);
  const ownDirs = link.isDirectory() ? [join(path, ".git"), ...moduleDirs(join(path, ".git"))] : [];
  contents.unpushedModules.push(...inner.unpushedModules, ...(await withUnpushedCommits(ownDirs)));
}

/** A linked worktree keeps its submodules' repositories in its own git directory, so they go when it goes. */
export function moduleDirs(gitDir: string): string[] {
  const under = (folder: string): string[] =>
    readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isDirectory())
      .map((entry) => join(folder, entry.name))
      .flatMap((dir) => (existsSync(join(dir, "HEAD")) ? [dir, ...moduleDirs(dir)] : under(dir)));
  return existsSync(join(gitDir, "modules")) ? under(join(gitDir, "modules")) : [];
}

async function withUnpushedCommits(gitDirs: string[]): Promise<string[]> {
  const found: string[] = [];
  for (const gitDir of gitDirs) {
    if ((await countUnpushed({ path: gitDir, gitDir }, ["--exclude=refs/tags/*", "--all"])) > 0) found.push(gitDir);
  }
  return found;
}

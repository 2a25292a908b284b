// What commits point at but do not hold, and a push therefore does not carry: LFS files and submodules' commits.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { gitAsUser, type UserDir } from "./as-user.js";
import { listCheckouts } from "./checkouts.js";
import { type GitDir, gitFields } from "./git-dir.js";
import type { Swap } from "./push.js";
import { transferOptions } from "./remote.js";
import { type Entry, GITLINK_MODE, parseChanges } from "./trees.js";
import { countUnpushed } from "./user-remotes.js";
import type { UserRepository } from "./user-repository.js";

export interface Pointers {
  hasLfsFiles: boolean;
  gitlinks: Entry[];
}

const LFS_POINTER = "^oid sha256:[0-9a-f]{64}$";
const POINTER = `${LFS_POINTER}|^Subproject commit `;

/** The pointers in all commits that the swap adds, since each of them can be checked out later. */
export async function pointersIn(home: UserDir, dir: GitDir, { from, to }: Swap): Promise<Pointers> {
  const args = ["log", "--format=", "--raw", "-z", "--no-abbrev", "--no-renames", "--diff-merges=first-parent"];
  const changes = parseChanges(await gitFields(dir, [...args, "--diff-filter=d", `-G${POINTER}`, `${from}..${to}`]));
  const entries = changes.flatMap(({ after }) => after ?? []);
  const gitlinks = entries.filter(({ mode }) => mode === GITLINK_MODE);
  return { gitlinks, hasLfsFiles: entries.length > gitlinks.length && (await usesLfs(home, to)) };
}

export async function usesLfs(home: UserDir, commit: string): Promise<boolean> {
  const args = ["grep", "--quiet", "filter=lfs", commit, "--", ":(glob)**/.gitattributes"];
  return (await gitAsUser(home, args, { allowExit: [1] })).code === 0;
}

/** Does what the pre-push hook of LFS would have done. Returns git's output if that fails. */
export async function uploadLfsFiles(home: UserDir, remote: string, commit: string): Promise<string | undefined> {
  const options = { ...transferOptions({ url: remote }), allowExit: [1, 2, 128] };
  const { code, stdout, stderr } = await gitAsUser(home, ["lfs", "push", remote, commit], options);
  return code === 0 ? undefined : `${stdout}${stderr}`.trim();
}

/** A submodule's commit that exists on this machine, and that none of its remotes is known to have. */
export async function unpushedGitlink(repository: UserRepository, gitlinks: Entry[]): Promise<Entry | undefined> {
  if (gitlinks.length === 0) return undefined;
  const checkouts = await listCheckouts(repository);
  for (const gitlink of gitlinks) {
    const copies = checkouts
      .map(({ path }) => join(path, gitlink.path))
      .filter((path) => existsSync(join(path, ".git")));
    const counts: number[] = [];
    for (const path of copies) {
      const { code } = await gitAsUser({ path }, ["cat-file", "-e", gitlink.oid], { allowExit: [1, 128] });
      if (code === 0) counts.push(await countUnpushed({ path }, [gitlink.oid]));
    }
    if (counts.length > 0 && !counts.includes(0)) return gitlink;
  }
  return undefined;
}

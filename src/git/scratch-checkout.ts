import { existsSync } from "node:fs";
import { copyFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gitAsUser, type UserDir } from "./as-user.js";
import { TRANSFER_DEADLINE_MS } from "./remote.js";
import { createFolderAtomically } from "./temporary-folders.js";
import type { UserRepository } from "./user-repository.js";

const INSTALLED = ["node_modules", ".venv", "venv"];

/**
 * Makes the folder hold exactly `commit`, and the packages that an earlier use installed. Old build output could hide a fault.
 * It is a repository of its own that borrows the user's objects and configuration, so no list of worktrees shows it.
 */
export async function checkOutInScratch(repository: UserRepository, dir: UserDir, commit: string): Promise<void> {
  // One that is missing, damaged or from an earlier clone in the same place is made anew.
  await reuse(repository, dir, commit).catch(() => create(repository, dir).then(() => reuse(repository, dir, commit)));
}

async function reuse(repository: UserRepository, dir: UserDir, commit: string): Promise<void> {
  const gitDir = join(dir.path, ".git");
  const shallow = join(repository.commonDir, "shallow");
  await (existsSync(shallow)
    ? copyFile(shallow, join(gitDir, "shallow"))
    : rm(join(gitDir, "shallow"), { force: true }));
  // Only the holder of the scratch lock comes here, so this lock is one that a killed process left.
  await rm(join(gitDir, "index.lock"), { force: true });
  await gitAsUser({ ...dir, gitDir }, ["checkout", "--quiet", "--force", "--detach", commit], {
    deadlineMs: TRANSFER_DEADLINE_MS,
  });
  await gitAsUser({ ...dir, gitDir }, ["clean", "--quiet", "-ffdx", ...INSTALLED.map((name) => `--exclude=${name}/`)]);
}

async function create({ commonDir, objects, objectFormat }: UserRepository, { path, env }: UserDir): Promise<void> {
  await rm(path, { recursive: true, force: true });
  await createFolderAtomically(path, async (draft) => {
    const git = (...args: string[]) => gitAsUser({ path: draft, env }, args);
    await git("init", "--quiet", "--template=", `--object-format=${objectFormat}`);
    await git("config", "include.path", join(commonDir, "config"));
    await git("config", "lfs.storage", join(commonDir, "lfs"));
    await writeFile(join(draft, ".git/objects/info/alternates"), `${objects}\n`);
  });
}

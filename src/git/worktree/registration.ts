import { existsSync } from "node:fs";
import { mkdir, readdir, readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { gitAsUser, userLines } from "../as-user.js";
import { TRANSFER_DEADLINE_MS } from "../remote.js";

/** Starts `branch` at `start`, or with no `start` checks out the one that exists. */
export async function addWorktree(commonDir: string, path: string, branch: string, start?: string): Promise<void> {
  const what = start === undefined ? ["--", path, branch] : ["--no-track", "-b", branch, "--", path, start];
  await mkdir(path, { recursive: true });
  // git runs inside the new folder, so that one which outlives us can be found there. LFS may download.
  await gitAsUser({ path }, ["worktree", "add", "--quiet", ...what], {
    env: { GIT_DIR: commonDir },
    deadlineMs: TRANSFER_DEADLINE_MS,
  });
}

/** The git directory that the folder's own `.git` leads to. */
export async function linkedGitDir(path: string): Promise<string | undefined> {
  const args = ["rev-parse", "--absolute-git-dir"];
  const [gitDir] = await userLines({ path }, args, { env: { GIT_DIR: join(path, ".git") }, allowExit: [128] });
  return gitDir;
}

/** The git directory that the repository has registered for a folder, whether or not the folder exists. */
export async function registeredGitDir(commonDir: string, path: string): Promise<string | undefined> {
  const all = join(commonDir, "worktrees");
  for (const name of existsSync(all) ? await readdir(all) : []) {
    const link = await textOf(join(all, name, "gitdir"));
    if (resolve(all, name, link) === join(path, ".git")) return join(all, name);
  }
  return undefined;
}

/** git holds this lock from the start of `worktree add` until every file is checked out. */
export async function isHalfAdded(gitDir: string): Promise<boolean> {
  return (await textOf(join(gitDir, "locked"))) === "initializing" || !existsSync(join(gitDir, "index"));
}

async function textOf(file: string): Promise<string> {
  return (await readFile(file, "utf8").catch(() => "")).trim();
}

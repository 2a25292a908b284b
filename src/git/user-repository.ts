import { existsSync, readdirSync } from "node:fs";
import { copyFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { UserError } from "../model/user-error.js";
import { type GitDir, initGitDir } from "./git-dir.js";
import { runGit } from "./run.js";
import { withTemporaryFolder } from "./temporary-folders.js";

/** A repository that belongs to someone else. We ask it for names, and do all other work in a directory of our own. */
export interface UserRepository {
  path: string;
  /** The git directory that all of its worktrees share. */
  commonDir: string;
  objects: string;
  objectFormat: string;
  /** Present in a shallow clone. */
  shallowFile?: string;
}

export async function openUserRepository(path: string): Promise<UserRepository> {
  const paths = ["--path-format=absolute", "--git-common-dir", "--git-path", "objects", "--git-path", "shallow"];
  const query = ["--show-object-format", ...paths];
  const { code, stdout, stderr } = await runGit(["-C", path, "rev-parse", ...query], { allowExit: [128] });
  const advice = "Run this inside one, or pass --repo.";
  if (code !== 0) throw new UserError(`Cannot open a git repository at ${path}. ${advice}\n${stderr.trim()}`);
  const [objectFormat = "", commonDir = "", objects = "", shallow = ""] = stdout.toString().split("\n");
  return { path, commonDir, objects, objectFormat, shallowFile: existsSync(shallow) ? shallow : undefined };
}

/** A branch wins over a tag of the same name; git would choose the tag. */
export async function resolveCommit(repository: UserRepository, name: string): Promise<string | undefined> {
  const isCommitId = /^[0-9a-f]{40,}$/.test(name);
  const branches = isCommitId || name === "HEAD" ? [] : [`refs/heads/${name}`, `refs/remotes/${name}`];
  for (const ref of [...branches, name]) {
    const commit = await ask(repository, ["rev-parse", "--quiet", "--verify", "--end-of-options", `${ref}^{commit}`]);
    if (commit) return commit;
  }
  return undefined;
}

/** The remote's default branch as last fetched, or else a local branch by the usual names. */
export async function defaultTarget(repository: UserRepository): Promise<string | undefined> {
  const remoteHead = await ask(repository, ["symbolic-ref", "--quiet", "refs/remotes/origin/HEAD"]);
  const names = ["origin/main", "origin/master", "main", "master"];
  for (const name of remoteHead ? [remoteHead.replace("refs/remotes/", ""), ...names] : names) {
    if (await resolveCommit(repository, name)) return name;
  }
  return undefined;
}

/**
 * Runs `work` in a git directory that shares the repository's objects and none of its configuration,
 * so the owner's merge drivers and hooks never run, and no ref or index can change.
 */
export function withBorrowedObjects<T>(repository: UserRepository, work: (dir: GitDir) => Promise<T>): Promise<T> {
  return withTemporaryFolder(async (path) => {
    await initGitDir(path, repository.objectFormat);
    if (repository.shallowFile) await copyFile(repository.shallowFile, join(path, "shallow"));
    return work({ path, objects: repository.objects });
  });
}

async function ask(repository: UserRepository, args: string[]): Promise<string> {
  // A partial clone would otherwise go to the network for an object that it lacks.
  const env = { ...process.env, GIT_ALLOW_PROTOCOL: "none" };
  const { stdout } = await runGit(args, { cwd: repository.path, env, allowExit: [1, 128] });
  return stdout.toString().trim();
}

/** Whether it was cloned with `--filter`. Its owner's git fetches what it lacks as it goes; ours cannot. */
export function isPartialClone({ objects }: UserRepository): boolean {
  const packs = join(objects, "pack");
  return existsSync(packs) && readdirSync(packs).some((name) => name.endsWith(".promisor"));
}

/** The top of the checkout that a command was given in, and that of the primary one. A bare repository has neither. */
export function checkoutFolders({ path, commonDir }: UserRepository): string[] {
  let own = resolve(path);
  while (!existsSync(join(own, ".git")) && own !== commonDir && own !== dirname(own)) own = dirname(own);
  const primary = basename(commonDir) === ".git" ? [dirname(commonDir)] : [];
  return [...new Set([...(existsSync(join(own, ".git")) ? [own] : []), ...primary])];
}

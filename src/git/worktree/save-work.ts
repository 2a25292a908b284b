import { randomUUID } from "node:crypto";
import { cp, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import { gitAsUser, type UserDir, userFields, userLines, type WorktreeDir } from "../as-user.js";
import { commitCommand } from "../commits.js";
import { withTemporaryFolder } from "../temporary-folders.js";
import { readIndex, unwatchedEdits } from "./status.js";

const GUARD = { name: "Integration Guard", email: "integration-guard@localhost" };

/** A commit on HEAD that holds the folder's files, less the ignored ones and `skipped`. Its second parent holds the index. */
export async function snapshotFiles(dir: WorktreeDir, skipped: string[]): Promise<string> {
  const unwatched = await unwatchedEdits(dir, await readIndex(dir));
  return withIndexCopy(dir.gitDir, async (env) => {
    const staged = await commitIndex(dir, env);
    for (const flag of unwatched.length > 0 ? ["--no-assume-unchanged", "--no-skip-worktree"] : []) {
      await gitAsUser(dir, ["update-index", flag, "--", ...unwatched], { env });
    }
    const exclusions = skipped.map((path) => `:(exclude,literal)${path}`);
    await gitAsUser(dir, ["add", "--all", "--sparse", "--", ".", ...exclusions], { env });
    const [tree = ""] = await userLines(dir, ["write-tree"], { env });
    return commitTree(dir, tree, ["HEAD", ...staged], "Uncommitted and untracked work");
  });
}

/** What was staged in a worktree whose folder is gone. */
export function snapshotIndex(gitDir: string): Promise<string[]> {
  return withIndexCopy(gitDir, (env) => commitIndex({ path: gitDir, gitDir }, env));
}

/** The commits made on a detached HEAD that only this worktree's own HEAD, reflog and refs still reach. */
export async function detachedCommits(gitDir: string, branch: string): Promise<string[]> {
  const dir = { path: gitDir, gitDir };
  const log = ["log", "--walk-reflogs", "-z", "--no-show-signature", "--format=%H %gs"];
  const reflog = (ref: string) => userFields(dir, [...log, ref, "--"], { allowExit: [128] });
  const commitOf = (entry: string) => entry.slice(0, entry.indexOf(" "));
  const [ofHead, ofBranch] = await Promise.all([reflog("HEAD"), reflog(`refs/heads/${branch}`)]);
  // A rebase also works on a detached HEAD, but only copies commits.
  const made = ofHead.filter((entry) => !/^\w+ (rebase|pull)\b[^:]*\(/.test(entry)).map(commitOf);
  const input = `${["HEAD", ...made, ...ofBranch.map((entry) => `^${commitOf(entry)}`)].join("\n")}\n`;
  const kept = ["--not", "--branches", "--tags", "--remotes"];
  const args = ["rev-list", "--parents", "--ignore-missing", "--stdin", "--glob=refs/worktree", ...kept];
  const graph = (await userLines(dir, args, { input })).map((line) => line.split(" "));
  const parents = new Set(graph.flatMap((line) => line.slice(1)));
  return graph.map(([commit = ""]) => commit).filter((commit) => !parents.has(commit));
}

/** Gives each commit a new ref, and returns the refs' names. */
export async function saveCommits(dir: UserDir, name: string, commits: string[]): Promise<string[]> {
  const refs: string[] = [];
  for (const commit of commits) {
    const ref = `refs/integration-guard/saved/${name.replaceAll(".", "-")}-${randomUUID().slice(0, 8)}`;
    await gitAsUser(dir, ["update-ref", ref, commit, ""]);
    refs.push(ref);
  }
  return refs;
}

/** Whether the folder holds nothing but files of `commit`, some perhaps missing. */
export function holdsOnlyFilesOf(dir: WorktreeDir, commit: string): Promise<boolean> {
  return withIndexFile(async (env) => {
    await gitAsUser(dir, ["read-tree", commit], { env });
    const listed = (...kinds: string[]) => userFields(dir, ["ls-files", "-z", ...kinds], { env });
    const [differing, deleted] = await Promise.all([listed("--modified", "--others"), listed("--deleted")]);
    return differing.length === deleted.length;
  });
}

/** An index with conflicts has no tree, and gives no commit. */
async function commitIndex(dir: UserDir, env: NodeJS.ProcessEnv): Promise<string[]> {
  const [tree] = await userLines(dir, ["write-tree"], { env, allowExit: [128] });
  return tree === undefined ? [] : [await commitTree(dir, tree, ["HEAD"], "Staged work")];
}

async function commitTree(dir: UserDir, tree: string, parents: string[], message: string): Promise<string> {
  const { args, ...options } = commitCommand({ tree, parents, message: `${message}\n`, author: GUARD });
  const [commit = ""] = await userLines(dir, [...args, "--no-gpg-sign"], options);
  return commit;
}

function withIndexCopy<T>(gitDir: string, work: (env: NodeJS.ProcessEnv) => Promise<T>): Promise<T> {
  return withIndexFile(async (env) => {
    const original = join(gitDir, "index");
    // git trusts the recorded size and time of any file that is older than the index, so the copy must not be newer.
    const seconds = Math.floor((await stat(original)).mtimeMs / 1000);
    await cp(original, env.GIT_INDEX_FILE);
    await utimes(env.GIT_INDEX_FILE, seconds, seconds);
    return work(env);
  });
}

function withIndexFile<T>(work: (env: { GIT_INDEX_FILE: string }) => Promise<T>): Promise<T> {
  return withTemporaryFolder((folder) => work({ GIT_INDEX_FILE: join(folder, "index") }));
}

import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { GitDir } from "./git-dir.js";
import { type LoggedCommit, logCommits } from "./history.js";
import { runGit } from "./run.js";
import { type UserRepository, withBorrowedObjects } from "./user-repository.js";

const PAGE = 10_000;
const PULL_HEAD = /^(\w+) refs\/(?:remotes\/(?:[^/]+\/)?)?(?:pull|pr)\/(\d+)(?:\/head)?$/;

/** Every commit that `tip` holds, newest first and children before their parents. It reads one page at a time. */
export async function* commitsBehind(dir: GitDir, tip: string): AsyncGenerator<LoggedCommit> {
  for (let skip = 0; ; skip += PAGE) {
    const page = await logCommits(dir, ["--date-order", `--skip=${skip}`, `--max-count=${PAGE}`, tip]);
    yield* page;
    if (page.length < PAGE) return;
  }
}

/** The newest commits with exactly two parents that any of `tips` holds. */
export async function mergeCommitsBehind(dir: GitDir, tips: string[], count: number): Promise<LoggedCommit[]> {
  if (tips.length === 0) return [];
  return logCommits(dir, ["--merges", "--max-parents=2", `--max-count=${count}`, "--stdin"], `${tips.join("\n")}\n`);
}

/** By number: under `refs/pull/`, or under a remote as `pull/12/head` or `pr/12`, as the usual recipes fetch them. */
export async function fetchedPullHeads({ path }: UserRepository): Promise<Map<number, string>> {
  const args = ["for-each-ref", "--format=%(objectname) %(refname)", "refs/pull", "refs/remotes"];
  const { stdout } = await runGit(args, { cwd: path });
  const heads = new Map<number, string>();
  for (const line of stdout.toString().split("\n")) {
    const [, commit, pull] = PULL_HEAD.exec(line) ?? [];
    if (commit !== undefined && !heads.has(Number(pull))) heads.set(Number(pull), commit);
  }
  return heads;
}

/** Like `withBorrowedObjects`, but new objects stay in our own directory, and go with it. */
export function withReadOnlyObjects<T>(repository: UserRepository, work: (dir: GitDir) => Promise<T>): Promise<T> {
  return withBorrowedObjects(repository, async ({ path }) => {
    await writeFile(join(path, "objects/info/alternates"), `${repository.objects}\n`);
    return work({ path });
  });
}

import { causeOf } from "../src/analysis/causes.js";
import { isScript } from "../src/analysis/typescript/file-kinds.js";
import { type GitDir, gitLines } from "../src/git/git-dir.js";
import { mergeBases } from "../src/git/history.js";
import { diffTree, pathsOf } from "../src/git/trees.js";
import { resolveCommit, type UserRepository } from "../src/git/user-repository.js";

export interface PastMerge {
  name: string;
  target: string;
  head: string;
  /** Whether both sides changed TypeScript or JavaScript. */
  isTwoSided: boolean;
}

/** Newest first: merge commits, and squashed pull requests whose heads were fetched. */
export async function* pastMerges(repository: UserRepository, git: GitDir, tip: string): AsyncGenerator<PastMerge> {
  for (const line of await gitLines(git, ["log", "--first-parent", "--format=%H %P%x00%s", tip])) {
    const [commits = "", subject = ""] = line.split("\0");
    const [commit = "", target, secondParent] = commits.split(" ");
    const { pull } = causeOf({ commit, subject, body: "" });
    const head = secondParent ?? (pull && (await resolveCommit(repository, `refs/pull/${pull}/head`)));
    const [base] = target && head ? await mergeBases(git, target, head) : [];
    if (!target || !head || !base) continue;
    const sides = await Promise.all([target, head].map((side) => diffTree(git, [base, side])));
    const isTwoSided = sides.every((changes) => changes.flatMap(pathsOf).some(isScript));
    yield { name: pull ? `#${pull}` : commit.slice(0, 10), target, head, isTwoSided };
  }
}

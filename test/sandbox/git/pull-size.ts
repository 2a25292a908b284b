import type { Pull } from "../state/model.js";
import { git } from "./run-git.js";

type Size = Record<"commits" | "changed_files" | "additions" | "deletions", number>;

const sizes = new Map<string, Promise<Size>>();

/** Measured from the pull request's own snapshot of its base, once for each head. */
export function pullSize({ repository, base, head }: Pull): Promise<Size> {
  const key = `${repository.id} ${base.sha} ${head.sha}`;
  const size = sizes.get(key) ?? measure(repository.gitDir, base.sha, head.sha);
  sizes.set(key, size);
  return size;
}

async function measure(gitDir: string, base: string, head: string): Promise<Size> {
  const [commits, stat] = await Promise.all([
    git(gitDir, ["rev-list", "--count", `${base}..${head}`]),
    // A head that was forced to an unrelated history has no diff.
    git(gitDir, ["diff", "--shortstat", `${base}...${head}`]).catch(() => ""),
  ]);
  const count = (noun: string) => Number(new RegExp(`(\\d+) ${noun}`).exec(stat)?.[1] ?? 0);
  return {
    commits: Number(commits),
    changed_files: count("file"),
    additions: count("insertion"),
    deletions: count("deletion"),
  };
}

import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { branchNameOf } from "../model/ref-names.js";
import { homeOf } from "./as-user.js";
import { retryOnWorktreeRace, runGit } from "./run.js";
import { checkedOutBranch, commitAt } from "./user-refs.js";
import type { UserRepository } from "./user-repository.js";

/** A worktree as git has it registered. */
export interface Checkout {
  path: string;
  /** Null before the first commit. */
  head: string | null;
  /** Null on a detached HEAD. */
  branch: string | null;
  isPrimary: boolean;
  isLocked: boolean;
  /** Its folder, or the link from there to the repository, is gone. */
  isMissing: boolean;
  /** `core.bare` is set, so git neither lists this checkout nor protects its branch. */
  isMarkedBare?: boolean;
}

/** The primary one comes first, unless the repository is bare. */
export async function listCheckouts(repository: UserRepository): Promise<Checkout[]> {
  // Its error is recognised by its words.
  const options = { cwd: repository.commonDir, env: { ...process.env, LANGUAGE: "en" } };
  const { stdout } = await retryOnWorktreeRace(() => runGit(["worktree", "list", "--porcelain", "-z"], options));
  const records = stdout.toString().split("\0\0").filter(Boolean);
  const listed = records.flatMap((record, index) => {
    const fields = new Map(record.split("\0").map((field) => [field.split(" ")[0], field.replace(/^\S+ ?/, "")]));
    if (fields.has("bare")) return [];
    const head = fields.get("HEAD") ?? "";
    return {
      path: fields.get("worktree") ?? "",
      head: /[^0]/.test(head) ? head : null,
      branch: branchNameOf(fields.get("branch") ?? "") || null,
      isPrimary: index === 0,
      isLocked: fields.has("locked"),
      isMissing: fields.has("prunable"),
    };
  });
  return listed[0]?.isPrimary ? listed : [...(await markedBare(repository)), ...listed];
}

/** Tools set `core.bare` by mistake. A repository that was made bare has no index. */
async function markedBare(repository: UserRepository): Promise<Checkout[]> {
  const { commonDir } = repository;
  if (basename(commonDir) !== ".git" || !existsSync(join(commonDir, "index"))) return [];
  const home = { path: homeOf(repository) };
  const head = (await commitAt(home, "HEAD")) ?? null;
  const branch = (await checkedOutBranch(home)) ?? null;
  return [{ ...home, head, branch, isPrimary: true, isLocked: false, isMissing: false, isMarkedBare: true }];
}

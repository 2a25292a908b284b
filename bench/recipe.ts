import { join } from "node:path";
import { type Cost, costOf, sum } from "./cost.js";
import { type Ground, gitIn } from "./landing-ground.js";

/** The usual way to land. Its merge step is all that exists only to merge: adding the worktree, merging, removing it. */
export async function landByRecipe({ clone, folder }: Ground, branch: string): Promise<{ merge: Cost; whole: Cost }> {
  const scratch = join(folder, "scratch");
  const fetch = await costOf(gitIn, clone, "fetch", "origin");
  const add = await costOf(gitIn, clone, "worktree", "add", "--detach", scratch, "origin/main");
  const merge = await costOf(gitIn, scratch, "merge", "--no-ff", "--no-edit", branch);
  const push = await costOf(gitIn, scratch, "push", "origin", "HEAD:main");
  const verify = await costOf(gitIn, clone, "fetch", "origin");
  const remove = await costOf(gitIn, clone, "worktree", "remove", scratch);
  return { merge: sum([add, merge, remove]), whole: sum([fetch, add, merge, push, verify, remove]) };
}

import { type CheckRequest, check } from "../../src/guard/observe/check.js";
import { judge } from "./judge.js";
import { type Edits, WorkTree } from "./work-tree.js";

export type Divergence = Record<"base" | "target" | "head", Edits>;

/** The verdict on landing the branch `task` on `main`. It is judged on this thread, which spares starting a worker. */
export function verdictIn(tree: WorkTree, request: Partial<CheckRequest> = {}) {
  return check({ repo: tree.path, head: "task", target: "main", ...request }, judge);
}

/**
 * Edits `base` on two sides: `head` on the branch `task`, and `target` on `main` as pull request #41, the `cause`.
 * An unrelated commit follows it, so that blaming the tip is wrong.
 */
export async function branched({ base, target, head }: Divergence) {
  const tree = await WorkTree.create();
  await tree.commit(base, "Start");
  await tree.startBranch("task");
  await tree.commit(head, "Do the task");
  await tree.switchTo("main");
  const cause = await tree.commit(target, "Land other work (#41)");
  await tree.commit({ "UNRELATED.txt": "Unrelated.\n" }, "Add a note (#42)");
  return { tree, cause };
}

/** The same, judged. */
export async function diverge(edits: Divergence) {
  const { tree, cause } = await branched(edits);
  return { tree, cause, verdict: await verdictIn(tree) };
}

// Adds the Guard's merge of the target to a local branch, as a fast-forward.
import { commitAt } from "../git/user-refs.js";
import { check } from "../guard/observe/check.js";
import { updateMessage } from "../messages/branch-update.js";
import { noSuchBranch } from "../messages/land.js";
import type { UpdateReport } from "../model/update-report.js";
import { UserError } from "../model/user-error.js";
import { squashedHeads } from "../store/cards.js";
import { advanceOwnBranch } from "./advance.js";
import { commitMaker, requireIdentity } from "./commit.js";
import type { LocalGuard } from "./guard.js";

export async function updateLocally(guard: LocalGuard, branch: string): Promise<UpdateReport> {
  const { workspace, clone, remote, target, context } = guard;
  const ref = `refs/heads/${branch}`;
  const head = await commitAt(workspace.home, ref);
  const tip = await clone.fetchTip(target);
  if (head === undefined || tip === null) throw new UserError(noSuchBranch(head === undefined ? branch : target));
  const request = { repo: workspace.repository.path, head: ref, target: tip, targetName: { branch: target, remote } };
  const squashed = await squashedHeads(context.store.db, context.repository.id, target);
  const verdict = await check({ ...request, squashedHeads: squashed }, context.analyst.judge);
  const report = { branch, target, head: verdict.head, verdict };
  if (verdict.base === tip) return { ...report, outcome: "current" };
  if (verdict.tree === null) return { ...report, outcome: "conflict" };

  const merge = { tree: verdict.tree, parents: [verdict.head, tip], message: updateMessage(target, branch) };
  // A branch with no commits of its own needs no merge.
  const commit =
    verdict.base === verdict.head
      ? tip
      : await commitMaker(guard)(branch, { ...merge, author: await requireIdentity(workspace) });
  const result = await advanceOwnBranch(guard, { branch, from: verdict.head, to: commit });
  return result.kind === "accepted"
    ? { ...report, outcome: "updated", head: commit }
    : { ...report, outcome: "refused", reason: result.reason };
}

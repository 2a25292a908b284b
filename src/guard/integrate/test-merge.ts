// The repository's own CI tests the end of the chain, on a branch of ours, before the target moves there.
import { creationOf, failedPush } from "../../git/push.js";
import { type Attempt, endOf, type Outcome, TEST_BRANCH_FOLDER, testBranchOf } from "../../model/attempt.js";
import type { OpenAttempt } from "../../model/plan/queue.js";
import { markTestStarted } from "../../store/attempts.js";
import type { RepositoryContext } from "../context.js";
import { confirm } from "./confirm.js";
import { settle } from "./settle.js";
import type { Turn } from "./turn.js";

/** Pushing the same commit again changes nothing, so a crash here costs no second run. */
export async function startTest(turn: Turn, attempt: OpenAttempt): Promise<void> {
  if (attempt.stage === "built" && !(await confirm(turn, attempt, "testing"))) return;
  // With no forge, a waiting `land` finds the attempt and runs the test itself.
  const failure = turn.context.host.forge && (await pushTestBranch(turn.context, attempt));
  if (failure) return settle(turn, attempt, failure);
  await turn.lease.write((tx) => markTestStarted(tx, attempt.id));
  turn.built = undefined;
  // The cards are read again before the target moves, however quick CI is.
  turn.confirmed.clear();
}

async function pushTestBranch({ host, clone }: RepositoryContext, attempt: Attempt): Promise<Outcome | undefined> {
  const branch = testBranchOf(attempt);
  const push = await host.advance(clone.dir, creationOf(branch, endOf(attempt))).catch(failedPush);
  if (push.kind === "accepted") return undefined;
  // Hosts word this refusal in many ways, and no retry would end it.
  if (await clone.fetchBranch(await host.remote(), TEST_BRANCH_FOLDER).catch(() => null))
    return { kind: "refused", reason: push.reason, cause: "name-taken", branch };
  return push.kind === "refused" ? { ...push, branch } : push;
}

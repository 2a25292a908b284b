// The repository's own CI tests the end of the chain, on a branch of ours, before the target moves there.
import { creationOf, type PushResult } from "../../git/push.js";
import { checkRunOnCommit } from "../../messages/check-run.js";
import { testMergeLead } from "../../messages/merge-commits.js";
import { type Attempt, endOf, type Outcome, TEST_BRANCH_FOLDER, testBranchOf } from "../../model/attempt.js";
import { distinct, outstandingOf, requiredChecks } from "../../model/ci/required.js";
import type { OpenAttempt, TestResult } from "../../model/plan.js";
import { errorText } from "../../model/redact.js";
import type { Settings } from "../../model/settings.js";
import { withAcceptances } from "../../model/verdict.js";
import { markTestStarted } from "../../store/attempts.js";
import type { RepositoryContext } from "../context.js";
import { expectedOnTestMerge } from "../observe/ci/on-test-merge.js";
import { confirm } from "./confirm.js";
import { settle } from "./settle.js";
import type { Turn } from "./turn.js";

/** Pushing the same commit again changes nothing, so a crash here costs no second run. */
export async function startTest(turn: Turn, attempt: OpenAttempt): Promise<void> {
  if (attempt.stage === "built" && !(await confirm(turn, attempt, "testing"))) return;
  const failure = await pushTestBranch(turn.context, attempt);
  if (failure) return settle(turn, attempt, failure);
  await turn.lease.write((tx) => markTestStarted(tx, attempt.id));
  turn.built = undefined;
  // The cards are read again before the target moves, however quick CI is.
  turn.confirmed.clear();
  await postOwnCheck(turn, attempt);
}

/** Branch rules may require the Guard's own check on the commit. It writes nothing that is there already. */
export async function postOwnCheck(turn: Turn, { links, cards, target }: OpenAttempt): Promise<boolean> {
  const [link, card] = [links.at(-1), cards.at(-1)];
  if (!link || !card) return false;
  const run = checkRunOnCommit(withAcceptances(link.verdict, card.acceptances), testMergeLead(cards, target));
  try {
    await turn.context.host.forge?.reportOnCommit(link.commit, run);
    return true;
  } catch (error) {
    await turn.setAside(card, error);
    return false;
  }
}

/** Looks once, and never waits: the lease is free while CI runs, and each of its reports wakes the next turn. */
export function readTestResult(turn: Turn, attempt: Attempt, settings: Settings): Promise<TestResult> {
  return resultOf(turn.context, attempt, settings).catch((error: unknown) => {
    turn.noteFault(error);
    return { kind: "unreadable", reason: errorText(error) };
  });
}

async function pushTestBranch({ host, clone }: RepositoryContext, attempt: Attempt): Promise<Outcome | undefined> {
  const branch = testBranchOf(attempt);
  const push = await host
    .advance(clone.dir, creationOf(branch, endOf(attempt)))
    .catch((error: unknown): PushResult => ({ kind: "failed", reason: errorText(error) }));
  if (push.kind === "accepted") return undefined;
  // Hosts word this refusal in many ways, and no retry would end it.
  if (await clone.fetchBranch(await host.remote(), TEST_BRANCH_FOLDER).catch(() => null))
    return { kind: "refused", reason: push.reason, cause: "name-taken", branch };
  return push.kind === "refused" ? { ...push, branch } : push;
}

async function resultOf(context: RepositoryContext, attempt: Attempt, settings: Settings): Promise<TestResult> {
  const { forge } = context.host;
  if (!forge) throw new Error("This host has no CI to test a merge with.");
  const named = requiredChecks(settings, await forge.readRules(attempt.target));
  // The test is what was asked for, so an empty list cannot waive it, and neither can CI that skips every job.
  const required = named.length > 0 ? named : "every";
  const checks = await forge.readChecks(endOf(attempt), "every");
  const { failed, running, missing } = outstandingOf(checks, required, Date.now());
  if (failed.length > 0) return { kind: "failed", checks: failed.map(({ name, url }) => ({ name, url })) };

  const expected =
    required === "every" && running.length === 0
      ? await expectedOnTestMerge(context, forge, attempt, checks.reported)
      : { missing, isExempt: false };
  const names = distinct([...running.map(({ name }) => name), ...expected.missing]);
  const isAny = (wanted: string): boolean => checks.reported.some(({ state }) => state === wanted);
  if (names.length === 0 && (expected.isExempt || isAny("passed"))) return { kind: "passed" };
  return { kind: "pending", names, hasStarted: isAny("pending") };
}

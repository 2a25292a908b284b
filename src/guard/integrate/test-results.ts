// What CI says of a test merge, and of the commits under it. None of this waits: CI's next report wakes another turn.
import { type Attempt, endOf, type PastAttempt, testFailureOf } from "../../model/attempt.js";
import { distinct, outstandingOf, requiredChecks } from "../../model/ci/required.js";
import type { Checks } from "../../model/facts.js";
import { violationsOf } from "../../model/landing-method.js";
import type { TestResult } from "../../model/plan/queue.js";
import type { BaseQuery } from "../../model/plan/test-record.js";
import { errorText } from "../../model/redact.js";
import type { Settings } from "../../model/settings.js";
import type { RepositoryContext } from "../context.js";
import type { Forge } from "../forge.js";
import { expectedOnTestMerge } from "../observe/ci/on-test-merge.js";
import type { Turn } from "./turn.js";

/** A local run has no command once its request is withdrawn, and the plan then drops it. */
const NOT_RUN: TestResult = { kind: "pending", names: [], hasStarted: false };

export async function readTestResult(
  turn: Turn,
  attempt: Attempt,
  settings: Settings,
  test?: string,
): Promise<TestResult> {
  const { readTestRun } = turn.context.host;
  if (readTestRun) return test ? readTestRun(endOf(attempt), test, attempt.testedSince ?? 0) : NOT_RUN;
  return readOnce(turn, endOf(attempt), async (forge) =>
    resultOn(turn.context, forge, attempt, settings, await forge.readChecks(endOf(attempt), "every")),
  );
}

export async function readBase(turn: Turn, query: BaseQuery, test?: string): Promise<TestResult> {
  const { commit, names, passedSince, firstRedAt } = query;
  const { readTestRun } = turn.context.host;
  if (readTestRun) return test ? readTestRun(commit, test, Math.max(passedSince, firstRedAt)) : NOT_RUN;
  return readOnce(turn, JSON.stringify(query), async (forge) => {
    // A job that was skipped on the target may be one that runs on test merges alone.
    const reported = (await forge.readChecks(commit, "named")).reported.filter(
      ({ state, at = 0 }) => state !== "skipped" && (state !== "passed" || at >= passedSince),
    );
    const required = names.map((name) => ({ name }));
    const { failed, running, missing } = outstandingOf({ reported, unfinishedSuites: [] }, required, Date.now());
    if (failed.length > 0) return { kind: "failed", checks: failed.map(({ name, url }) => ({ name, url })) };
    const pending = distinct([...running.map(({ name }) => name), ...missing]);
    return pending.length > 0
      ? { kind: "pending", names: pending, hasStarted: running.length > 0 }
      : { kind: "passed" };
  });
}

/**
 * Whether CI has passed this very tree before, in an earlier run or on a lone card's head that holds the tip. That
 * spares a run only where the branch rules let in a commit with no checks of its own.
 */
export async function isTestedAlready(
  { context }: Turn,
  attempt: Attempt,
  settings: Settings,
  history: PastAttempt[],
): Promise<boolean> {
  const { forge } = context.host;
  const last = attempt.links.at(-1);
  if (!forge || !last) return false;
  const isUpToDate = attempt.links.length === 1 && last.verdict.base === attempt.tip;
  const hasPassed = history.some(({ hasPassed, links }) => hasPassed && links.at(-1)?.tree === last.tree);
  if (!isUpToDate && !hasPassed) return false;
  const shape = { isBehind: !isUpToDate, isUnsigned: false };
  if (violationsOf(await forge.readRules(attempt.target), { ...attempt.method, test_merge: false }, shape).length > 0)
    return false;
  if (hasPassed) return true;

  // Where a run has failed with this head, it tests more than the head's own checks do.
  if (history.some(({ outcome, links }) => testFailureOf(outcome) && links.some(({ head }) => head === last.head)))
    return false;
  const checks = await forge.readChecks(last.head, "every");
  // A job that was skipped on the pull request may be one that runs on test merges alone.
  if (checks.reported.some(({ state }) => state === "skipped")) return false;
  return (await resultOn(context, forge, attempt, settings, checks)).kind === "passed";
}

async function readOnce(turn: Turn, key: string, read: (forge: Forge) => Promise<TestResult>): Promise<TestResult> {
  const { forge } = turn.context.host;
  let result = turn.results.get(key);
  if (result) return result;
  try {
    if (!forge) throw new Error("This host has no CI to test a merge with.");
    result = await read(forge);
  } catch (error) {
    turn.noteFault(error);
    result = { kind: "unreadable", reason: errorText(error) };
  }
  turn.results.set(key, result);
  return result;
}

async function resultOn(
  context: RepositoryContext,
  forge: Forge,
  attempt: Attempt,
  settings: Settings,
  checks: Checks,
): Promise<TestResult> {
  const named = requiredChecks(settings, await forge.readRules(attempt.target));
  // The test is what was asked for, so an empty list cannot waive it, and neither can CI that skips every job.
  const required = named.length > 0 ? named : "every";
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

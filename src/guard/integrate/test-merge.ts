// The repository's own CI tests the end of the chain, on a branch of ours, before the target moves there.
import { creationOf, type PushResult } from "../../git/push.js";
import { checkRunOnCommit } from "../../messages/check-run.js";
import { testMergeLead } from "../../messages/merge-commits.js";
import {
  type Attempt,
  blamesEveryCard,
  endOf,
  type Outcome,
  TEST_BRANCH_FOLDER,
  testBranchOf,
} from "../../model/attempt.js";
import type { Card } from "../../model/card.js";
import { distinct, outstandingOf, requiredChecks } from "../../model/ci/required.js";
import { errorText } from "../../model/redact.js";
import { withAcceptances } from "../../model/verdict.js";
import { lastFailedTest, markTestStarted } from "../../store/attempts.js";
import { getCard } from "../../store/cards.js";
import { LeaseLost } from "../../store/lease.js";
import { expectedOnTestMerge } from "../observe/ci/on-test-merge.js";
import { readSettings } from "../observe/settings.js";
import { knownTip } from "../observe/targets.js";
import { confirm, stillStands } from "./confirm.js";
import type { Turn } from "./turn.js";

type Result = "passed" | "waiting" | Outcome;

/** Looks once, and never waits: the lease is free while CI runs, and each of its reports wakes the next turn. */
export async function testResult(turn: Turn, attempt: Attempt): Promise<Result> {
  const { context } = turn;
  if (attempt.stage === "built" && (await confirm(turn, attempt, "testing")) !== "entered")
    return { kind: "withdrawn" };
  turn.confirmed.clear();
  const cards = await Promise.all(attempt.links.map(({ cardId }) => getCard(context.store.db, cardId)));
  if (!attempt.links.every((link, index) => stillStands(cards[index], link, attempt))) return { kind: "withdrawn" };
  if ((await knownTip(context, attempt.target)) !== attempt.tip) return { kind: "raced" };
  const setback = attempt.testedSince === null ? await startTest(turn, attempt, cards) : undefined;
  if (setback) return setback;

  try {
    return await readResult(turn, attempt, cards);
  } catch (error) {
    if (error instanceof LeaseLost) throw error;
    if (await isOverdue(turn, attempt)) return { kind: "failed", reason: errorText(error) };
    turn.noteFault(error);
    return "waiting";
  }
}

export async function isOverdue(turn: Turn, attempt: Attempt): Promise<boolean> {
  return (await timeLeft(turn, attempt)) <= 0;
}

/** After a failure, the next chain is half of those cards that have not landed since. So the culprit ends up alone. */
export async function longestChainToTest({ context }: Turn, target: string, ready: Card[]): Promise<number> {
  const failed = await lastFailedTest(context.store.db, context.repository.id, target);
  const links = failed && !blamesEveryCard(failed.attempt, failed.outcome) ? failed.attempt.links : [];
  const suspects = ready.filter(({ id, head }) => links.some((link) => link.cardId === id && link.head === head));
  return suspects.length > 0 ? Math.ceil(suspects.length / 2) : Number.POSITIVE_INFINITY;
}

/** Pushing the same commit again changes nothing, so a crash here costs no second run. */
async function startTest({ context, lease }: Turn, attempt: Attempt, cards: Card[]): Promise<Outcome | undefined> {
  const branch = testBranchOf(attempt);
  const push = await context.host
    .advance(context.clone.dir, creationOf(branch, endOf(attempt)))
    .catch((error: unknown): PushResult => ({ kind: "failed", reason: errorText(error) }));
  if (push.kind !== "accepted") {
    // Hosts word this refusal in many ways, and no retry would end it.
    if (await context.clone.fetchBranch(await context.host.remote(), TEST_BRANCH_FOLDER).catch(() => null))
      return { kind: "refused", reason: push.reason, cause: "name-taken", branch };
    return push.kind === "refused" ? { ...push, branch } : push;
  }
  await lease.write((tx) => markTestStarted(tx, attempt.id));
  for (const { repositoryId, subject } of cards) {
    context.jobs.wake({ kind: "preview", repositoryId, subject });
    context.jobs.wake({ kind: "report", repositoryId, subject });
  }
  return undefined;
}

async function readResult(turn: Turn, attempt: Attempt, cards: Card[]): Promise<Result> {
  const { context } = turn;
  const commit = endOf(attempt);
  await vouchFor(turn, attempt, cards);
  const settings = await readSettings(context, knownTip);
  const { forge } = context.host;
  if (!forge) throw new Error("This host has no CI to test a merge with.");
  const named = requiredChecks(settings, await forge.readRules(attempt.target));
  // The test is what was asked for, so an empty list cannot waive it, and neither can CI that skips every job.
  const required = named.length > 0 ? named : "every";
  const checks = await forge.readChecks(commit, "every");
  const { failed, running, missing } = outstandingOf(checks, required, Date.now());
  if (failed.length > 0)
    return { kind: "tests-failed", commit, checks: failed.map(({ name, url }) => ({ name, url })) };

  const expected =
    required === "every" && running.length === 0
      ? await expectedOnTestMerge(context, forge, attempt, checks.reported)
      : { missing, isExempt: false };
  const pending = distinct([...running.map(({ name }) => name), ...expected.missing]);
  if (pending.length === 0 && (expected.isExempt || checks.reported.some(({ state }) => state === "passed")))
    return "passed";

  const left = await timeLeft(turn, attempt);
  if (left <= 0) {
    const hasStarted = checks.reported.some(({ state }) => state === "pending");
    return { kind: "tests-timed-out", commit, minutes: settings.checks.timeout_minutes, pending, hasStarted };
  }
  context.jobs.wake({ kind: "integrate", repositoryId: context.repository.id }, left);
  return "waiting";
}

/** Branch rules may require our own check too. */
async function vouchFor({ context }: Turn, attempt: Attempt, cards: Card[]): Promise<void> {
  const last = attempt.links.at(-1);
  if (!last) return;
  const verdict = withAcceptances(last.verdict, cards.at(-1)?.acceptances ?? []);
  await context.host.forge?.reportOnCommit(
    last.commit,
    checkRunOnCommit(verdict, testMergeLead(cards, attempt.target)),
  );
}

async function timeLeft({ context }: Turn, { testedSince }: Attempt): Promise<number> {
  const { checks } = await readSettings(context, knownTip);
  return checks.timeout_minutes * 60_000 - (testedSince === null ? 0 : Date.now() - testedSince);
}

import { PackagesPending } from "../../analysis/with-packages.js";
import { cardIdsOf } from "../../model/attempt.js";
import { isReady } from "../../model/card.js";
import { plan } from "../../model/plan/plan.js";
import type { Step } from "../../model/plan/queue.js";
import { openAttempts } from "../../store/attempts.js";
import { getCards, queuedCards } from "../../store/cards.js";
import { announce } from "../../store/changes.js";
import { withLease } from "../../store/lease.js";
import type { RepositoryContext } from "../context.js";
import { build } from "./build.js";
import { recordLanding, withdraw } from "./lineage.js";
import { push, verify } from "./push.js";
import { type Reading, readQueue } from "./read-queue.js";
import { settle } from "./settle.js";
import { startTest } from "./test-merge.js";
import { Turn } from "./turn.js";

const LEASE_POLL_MS = 500;

/** Lands a repository's ready cards. Where it cannot finish now, it answers with how long to wait before trying again. */
export async function integrate(context: RepositoryContext, stopping: AbortSignal): Promise<number | undefined> {
  try {
    const result = await takeTurn(context, async () => stopping.aborted);
    return result ? result.againInMs : LEASE_POLL_MS;
  } catch (error) {
    if (!(error instanceof PackagesPending)) throw error;
    const fetched = { kind: "packages-fetched", repositoryId: context.repository.id } as const;
    void error.ended.then(() => stopping.aborted || announce(context.store.db, fetched));
    return undefined;
  }
}

/** Undefined while someone else holds the lease. `isEnough` can end the turn between two attempts. */
export async function takeTurn(
  context: RepositoryContext,
  isEnough?: () => Promise<boolean>,
): Promise<{ againInMs?: number } | undefined> {
  const { store, repository, leaseMs } = context;
  const hasWork =
    (await openAttempts(store.db, repository.id)).length > 0 ||
    (await queuedCards(store.db, repository.id)).some(isReady);
  if (!hasWork) return {};

  return withLease(store, repository.id, leaseMs, async (lease) => {
    const turn = new Turn(context, lease);
    do {
      const reading = await readQueue(turn);
      if (!reading) return turn.finish();
      for (const step of plan(reading.queue, Date.now())) await carryOut(turn, reading, step);
    } while (turn.built !== undefined || !(turn.isOver || (await isEnough?.())));
    return turn.giveWay();
  });
}

/** Ends the attempts that hold a withdrawn card, and lands nothing. It does nothing while someone holds the lease. */
export async function endWithdrawnAttempts(context: RepositoryContext): Promise<void> {
  const { store, repository, leaseMs } = context;
  await withLease(store, repository.id, leaseMs, async (lease) => {
    const turn = new Turn(context, lease);
    const attempts = await openAttempts(store.db, repository.id);
    const pushing = attempts.find(({ stage }) => stage === "pushing");
    if (pushing) return verify(turn, pushing);
    for (const attempt of attempts) {
      const cards = await getCards(store.db, cardIdsOf(attempt));
      if (cards.some(({ request }) => request === null)) await settle(turn, attempt, { kind: "withdrawn" });
    }
  });
}

async function carryOut(turn: Turn, reading: Reading, step: Step): Promise<void> {
  const { snapshot, queue } = reading;
  switch (step.kind) {
    case "build":
    case "test-target":
      return snapshot ? build(turn, snapshot, step) : turn.leave(reading, true);
    case "test":
      return startTest(turn, step.attempt);
    case "push":
      return push(turn, step.attempt);
    case "verify":
      return verify(turn, step.attempt);
    case "drop":
      return settle(turn, step.attempt, step.outcome);
    case "record":
      return recordLanding(turn, step.card, step.landing);
    case "withdraw":
      return withdraw(turn, step.card, step.lostParent);
    case "block":
      return turn.change(step.card, { kind: "refused", head: step.card.head, refusal: step.refusal });
    case "tell":
      return turn.change(step.card, { kind: "target-tested", redTarget: step.redTarget });
    case "wait":
      return turn.leave(reading, queue.attempts.length > 0, step.until);
  }
}

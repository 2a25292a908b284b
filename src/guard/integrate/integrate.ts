import { PackagesPending } from "../../analysis/with-packages.js";
import { presentCommits } from "../../git/history.js";
import { type Attempt, endOf, type Outcome } from "../../model/attempt.js";
import { isReady } from "../../model/card.js";
import { openAttempts } from "../../store/attempts.js";
import { queuedCards } from "../../store/cards.js";
import { withLease } from "../../store/lease.js";
import type { RepositoryContext } from "../context.js";
import { knownTip } from "../observe/targets.js";
import { advanceAttempt } from "./advance-attempt.js";
import { buildAttempt } from "./build-attempt.js";
import { settle } from "./settle.js";
import { Turn } from "./turn.js";

const LEASE_POLL_MS = 500;

/** Lands a repository's ready cards, now or as soon as the lease is free. */
export async function integrate(context: RepositoryContext, stopping: AbortSignal): Promise<void> {
  const again = (delayMs?: number) =>
    context.jobs.wake({ kind: "integrate", repositoryId: context.repository.id }, delayMs);
  try {
    if (!(await takeTurn(context, async () => stopping.aborted))) again(LEASE_POLL_MS);
  } catch (error) {
    if (!(error instanceof PackagesPending)) throw error;
    void error.ended.then(() => stopping.aborted || again());
  }
}

/**
 * Answers false while someone else holds the lease. `isEnough` can end the turn between two attempts.
 * Recovery is this same path: an attempt that was left open is advanced first.
 */
export async function takeTurn(context: RepositoryContext, isEnough?: () => Promise<boolean>): Promise<boolean> {
  const { store, jobs, repository, leaseMs } = context;
  const hasWork =
    (await openAttempts(store.db, repository.id)).length > 0 ||
    (await queuedCards(store.db, repository.id)).some(isReady);
  if (!hasWork) return true;

  return withLease(store, repository.id, leaseMs, async (lease) => {
    const turn = new Turn(context, lease);
    while (!turn.isOver) {
      const start = performance.now();
      const open = (await openAttempts(store.db, repository.id)).find(({ target }) => !turn.busyTargets.has(target));
      const attempt = open ?? (await buildAttempt(turn));
      if (!attempt) return turn.throwFirstFault();
      const outcome = await advance(turn, attempt, open !== undefined).catch((err: unknown) => {
        context.log.warn({ attempt: attempt.id, err }, "Attempt left for the next turn");
        throw err;
      });
      if (outcome !== "waiting") context.meter?.attemptEnded(outcome.kind, performance.now() - start);
      turn.learnFrom(attempt, outcome);
      if (await isEnough?.()) break;
    }
    turn.throwIfInVain();
    jobs.wake({ kind: "integrate", repositoryId: repository.id });
  });
}

async function advance(turn: Turn, attempt: Attempt, wasFound: boolean): Promise<Outcome | "waiting"> {
  const isLost = wasFound && (await isOutOfReach(turn.context, attempt));
  return isLost ? settle(turn, attempt, { kind: "interrupted" }) : advanceAttempt(turn, attempt);
}

/** Until a chain is pushed, only the clone that built it has its commits, and that may have been another worker's. */
async function isOutOfReach(context: RepositoryContext, attempt: Attempt): Promise<boolean> {
  if (attempt.stage === "pushing" || attempt.testedSince !== null) return false;
  await knownTip(context, attempt.target);
  return (await presentCommits(context.clone.dir, [endOf(attempt)])).length === 0;
}

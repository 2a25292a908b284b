// Runs a request's test command on the merged tree, in place of CI. The lease is free meanwhile.
import { hash } from "node:crypto";
import { join } from "node:path";
import { checkOutInScratch } from "../git/scratch-checkout.js";
import { testOutput } from "../messages/test-runs.js";
import { type Attempt, cardIdsOf, endOf } from "../model/attempt.js";
import type { TestResult } from "../model/plan/queue.js";
import { cacheFolder, DiskCache } from "../packages/disk-cache.js";
import { openAttempts } from "../store/attempts.js";
import { getCards } from "../store/cards.js";
import { tryLock } from "../store/file-lock.js";
import { runInFolder, setUpFolder } from "../worktrees/set-up.js";
import type { LocalRepository } from "./local-repository.js";

const WATCH_MS = 1000;
const RESULTS_BYTES = 16 * 2 ** 20;

interface StoredResult {
  at: number;
  hasPassed: boolean;
  output: string;
}

export interface TestRun {
  command: string;
  timeoutMs: number;
  signal?: AbortSignal;
  onStart(): void;
}

export async function readTestRun(
  local: LocalRepository,
  commit: string,
  command: string,
  since: number,
): Promise<TestResult> {
  const result = resultsOf(local).get(`${commit} ${command}`);
  if (!result || result.at < since) return { kind: "pending", names: [command], hasStarted: false };
  return result.hasPassed ? { kind: "passed" } : { kind: "failed", checks: [{ name: command, output: result.output }] };
}

/** Runs the attempt's test, unless it is another command's, has a result, or another process is at it. */
export async function runTestIfDue(local: LocalRepository, attempt: Attempt, run: TestRun): Promise<boolean> {
  const { store, folder } = local.workspace;
  const { testedSince } = attempt;
  const cards = await getCards(store.db, cardIdsOf(attempt));
  if (testedSince === null || cards.some(({ request }) => request?.test !== run.command)) return false;
  const unlock = await tryLock(folder, "scratch.lock");
  if (!unlock) return false;

  const dropped = new AbortController();
  const watch = setInterval(async () => {
    const open = await openAttempts(store.db, local.repositoryId).catch(() => [attempt]);
    if (!open.some(({ id }) => id === attempt.id)) dropped.abort();
  }, WATCH_MS);
  try {
    if ((await readTestRun(local, endOf(attempt), run.command, testedSince)).kind !== "pending") return false;
    run.onStart();
    const signal = AbortSignal.any([dropped.signal, ...(run.signal ? [run.signal] : [])]);
    // It ends just before the plan would give the run up, so that its output is not lost.
    await test(local, endOf(attempt), run.command, testedSince + run.timeoutMs - 5 * WATCH_MS, signal);
    return true;
  } finally {
    clearInterval(watch);
    await unlock();
  }
}

async function test(
  local: LocalRepository,
  commit: string,
  command: string,
  deadline: number,
  signal: AbortSignal,
): Promise<void> {
  const { workspace } = local;
  const { repository, home } = workspace;
  // Inside the repository, tools would find the primary checkout's packages and configuration above it.
  const path = join(cacheFolder(home.env), "checkouts", hash("sha256", repository.commonDir).slice(0, 16));
  await checkOutInScratch(repository, { path, env: home.env }, commit);
  const limits = () => ({ signal, timeoutMs: Math.max(1, deadline - Date.now()) });
  const { result: setUp } = await setUpFolder(workspace, path, { ...limits(), replace: true });
  const isSetUp = !setUp || setUp.outcome === "passed";
  const result = isSetUp ? await runInFolder(workspace, path, command, limits()) : setUp;
  if (result.outcome === "cancelled") return;
  const output = testOutput(isSetUp ? "test" : "set-up", result);
  resultsOf(local).set(`${commit} ${command}`, { at: Date.now(), hasPassed: result.outcome === "passed", output });
}

/** A result that has gone counts as a test that has yet to run. */
function resultsOf({ workspace }: LocalRepository): DiskCache<StoredResult> {
  return new DiskCache(join(workspace.folder, "test-results"), RESULTS_BYTES);
}

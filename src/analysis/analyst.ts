import { createHash } from "node:crypto";
import { availableParallelism, totalmem } from "node:os";
import { LRUCache } from "lru-cache";
import PQueue from "p-queue";
import type { GitDir } from "../git/git-dir.js";
import type { SymbolAt } from "../model/declarations/references.js";
import type { Meter } from "../model/meter.js";
import type { Verdict } from "../model/verdict.js";
import type { Footprint } from "../model/work.js";
import { Fetcher, type FetcherOptions } from "../packages/fetcher.js";
import type { Question } from "./question.js";
import { salvage } from "./salvage.js";
import { type FetchOptions, type MissingPackages, withPackages } from "./with-packages.js";
import { type PoolLimits, startWorkerPool } from "./worker-pool.js";

export interface AskOptions extends Pick<FetchOptions, "cannotWait"> {
  /** A landing goes ahead of previews. */
  urgent?: boolean;
  /** Judge again even if the answer is remembered. */
  afresh?: boolean;
}

/** Answers questions, each one once. */
export interface Analyst {
  judge(question: Question, options?: AskOptions): Promise<Verdict>;
  /** Empty where a limit stops the parsing: the files alone then show overlap. */
  touchedSymbols(git: GitDir, footprint: Footprint, options?: Pick<AskOptions, "urgent">): Promise<SymbolAt[]>;
  /** Drops what it remembers, for when a clone is rebuilt and the merged trees are gone. */
  forget(): void;
  close(): Promise<void>;
}

export interface Limits extends PoolLimits {
  /** For all remembered verdicts, as JSON. */
  cacheBytes: number;
  /** How long an incomplete verdict is remembered: a busy machine passes, yet each new try may hold a worker. */
  retryAfterMs: number;
}

export interface AnalystOptions extends Partial<Limits>, Pick<FetchOptions, "throwsOutage"> {
  packages?: FetcherOptions;
}

/** A question that is waiting or being answered. */
interface Run {
  verdict: Promise<Verdict | MissingPackages>;
  /** Queues it. It may be queued twice, as a preview and then as a landing, and runs at its first turn. */
  lineUp(urgent: boolean): void;
}

const MB = 1024 ** 2;
const MEMORY_MB = 2048;
const MOST_WORKERS = 4;

/** The same in every clone. */
export function questionKey({ git: _, supply: __, packageAccess, ...question }: Question): string {
  const access = { ...packageAccess, checkouts: undefined };
  return createHash("sha256")
    .update(JSON.stringify([question, access]))
    .digest("hex");
}

export function startAnalyst({ packages, throwsOutage, ...overrides }: AnalystOptions = {}, meter?: Meter): Analyst {
  const fetcher = new Fetcher(packages);
  const limits = { ...defaultLimits(), ...overrides };
  // One more worker is for landings alone, since previews may hold theirs for minutes.
  const workers = limits.workers + 1;
  const pool = startWorkerPool({ ...limits, workers }, fetcher.cacheFolder);
  // Questions wait here and not in the pool, so that waiting costs none of their time.
  const queue = new PQueue({ concurrency: workers });
  const previews = new PQueue({ concurrency: limits.workers });
  const runs = new Map<string, Run>();
  const verdicts = new LRUCache<string, Verdict>({
    maxSize: limits.cacheBytes,
    perf: Date,
    ttlResolution: 0,
    sizeCalculation: (verdict) => JSON.stringify(verdict).length,
  });

  function inTurn<Result>(task: () => Promise<Result>, urgent: boolean): Promise<Result> {
    return urgent ? queue.add(task, { priority: 1 }) : previews.add(() => queue.add(task));
  }

  function startRun(key: string, question: Question): Run {
    // After `forget`, an answer that was under way may name a tree that is gone.
    const isCurrent = (): boolean => runs.get(key) === run;
    async function answer(): Promise<Verdict | MissingPackages> {
      const ending = await pool.run("analyse", question);
      const result = "result" in ending ? ending.result : await salvage(question, ending.setback, ending.progress);
      if ("wanted" in result) return result;
      const { verdict, isComplete, times } = result;
      for (const [rule, ms] of times ?? []) meter?.ruleRan(rule, ms);
      if (isCurrent() && question.supply?.outage === undefined) {
        verdicts.set(key, verdict, isComplete ? {} : { ttl: limits.retryAfterMs });
      }
      return verdict;
    }
    let start: (() => void) | undefined;
    const verdict = new Promise<void>((resolve) => (start = resolve))
      .then(answer)
      .finally(() => isCurrent() && runs.delete(key));
    async function takeWorker(): Promise<void> {
      if (!start) return;
      start();
      start = undefined;
      await Promise.allSettled([verdict]);
    }
    const run: Run = { verdict, lineUp: (urgent) => void inTurn(takeWorker, urgent) };
    return run;
  }

  function forget(): void {
    verdicts.clear();
    runs.clear();
  }

  // A verdict's tree exists only where it was merged.
  const keyOf = (question: Question) => JSON.stringify([question.git, questionKey(question), question.supply?.outage]);

  /** One round of analysis. Packages are fetched between rounds, while no worker is held. */
  async function analyse(question: Question, urgent: boolean): Promise<Verdict | MissingPackages> {
    const key = keyOf(question);
    const remembered = verdicts.get(key);
    if (remembered) return remembered;

    const run = runs.get(key) ?? startRun(key, question);
    runs.set(key, run);
    run.lineUp(urgent);
    return run.verdict;
  }

  return {
    judge(question, { urgent = false, afresh = false, cannotWait } = {}) {
      if (afresh) verdicts.delete(keyOf(question));
      if (afresh && !cannotWait) fetcher.forgetRefusals();
      return withPackages(question, (asked) => analyse(asked, urgent), { fetcher, throwsOutage, cannotWait });
    },
    async touchedSymbols(git, footprint, { urgent = false } = {}) {
      const ending = await inTurn(() => pool.run("touchedSymbols", git, footprint), urgent);
      return "result" in ending ? ending.result : [];
    },
    forget,
    async close() {
      forget();
      fetcher.close();
      await pool.close();
      await previews.onIdle();
      await queue.onIdle();
    },
  };
}

/** One verdict under the usual limits, for a process that asks nothing more. */
export async function judgeOnce(question: Question): Promise<Verdict> {
  const analyst = startAnalyst();
  try {
    return await analyst.judge(question);
  } finally {
    await analyst.close();
  }
}

function defaultLimits(): Limits {
  // A container's share, where there is one. A quarter stays free for the service and for git.
  const memoryMb = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY) / MB;
  const affordable = Math.floor((memoryMb * 0.75) / MEMORY_MB);
  return {
    workers: Math.max(1, Math.min(availableParallelism(), affordable - 1, MOST_WORKERS)),
    timeMs: 120_000,
    memoryMb: MEMORY_MB,
    cacheBytes: 32 * MB,
    retryAfterMs: 5 * 60_000,
  };
}

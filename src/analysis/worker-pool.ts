import { MessageChannel, type MessagePort, receiveMessageOnPort } from "node:worker_threads";
import { Piscina } from "piscina";
import type { Setback } from "../messages/findings/analysis.js";
import { errorText } from "../model/redact.js";
import { isFixed } from "../model/rules.js";
import { type Analysis, applyRules, type Progress, withSetback } from "./apply-rules.js";
import type { Question } from "./question.js";
import { badSettings } from "./rules/bad-settings.js";
import { textConflict } from "./rules/text-conflict.js";
import type { Task } from "./worker.js";

// A worker runs built JavaScript. This path reaches it from src/analysis/ and from dist/analysis/ alike.
const WORKER_FILE = new URL("../../dist/analysis/worker.js", import.meta.url).href;

// A worker's caches take many merges to fill, so it sits through a quiet hour.
const IDLE_MS = 60 * 60_000;

// V8 lets garbage fill whatever heap it has. So a long-lived worker gets only this share of the limit, and a question
// that needs more is asked again in a short-lived one.
const WARM_SHARE = 0.55;
const YOUNG_MB = 192;

type Threads = Piscina<Task, Analysis>;

export interface PoolLimits {
  workers: number;
  /** For one analysis. */
  timeMs: number;
  /** For one worker's heap. */
  memoryMb: number;
}

export interface WorkerPool {
  /** The clock starts at once, so ask no more questions at a time than there are workers. */
  analyse(question: Question): Promise<Analysis>;
  close(): Promise<void>;
}

/** No worker starts until there is a question for it. */
export function startWorkerPool(limits: PoolLimits): WorkerPool {
  const warm = startThreads(limits.workers, Math.round(limits.memoryMb * WARM_SHARE), IDLE_MS);
  const spare = startThreads(limits.workers, limits.memoryMb, 0);
  const closing = new AbortController();

  async function analyseOn(threads: Threads, question: Question, signal: AbortSignal): Promise<Analysis> {
    closing.signal.throwIfAborted();
    const { port1: reports, port2: progress } = new MessageChannel();
    try {
      return await threads.run({ question, progress }, { signal, transferList: [progress] });
    } catch (error) {
      closing.signal.throwIfAborted();
      const setback = setbackOf(error, signal, limits);
      // The caches may have filled that heap, and not this question.
      if (setback.kind === "memory" && threads === warm) return await analyseOn(spare, question, signal);
      return await salvage(question, lastReport(reports), setback);
    } finally {
      reports.close();
    }
  }

  return {
    analyse: (question) => analyseOn(warm, question, AbortSignal.timeout(limits.timeMs)),
    async close() {
      closing.abort(new Error("The analysis was stopped: the Guard is shutting down."));
      await Promise.all([warm.destroy(), spare.destroy()]);
    },
  };
}

function startThreads(maxThreads: number, maxOldGenerationSizeMb: number, idleTimeout: number): Threads {
  const threads: Threads = new Piscina({
    filename: WORKER_FILE,
    name: "analyse",
    minThreads: 0,
    maxThreads,
    idleTimeout,
    // The compiler makes much short-lived garbage, which a larger young generation collects more cheaply.
    resourceLimits: { maxOldGenerationSizeMb, maxYoungGenerationSizeMb: YOUNG_MB },
    // The parent's loaders and debugger flags are not for its workers.
    execArgv: [],
    // An idle worker would otherwise block its event loop, and with it the reaping of its git processes.
    atomics: "disabled",
  });
  // A worker that dies while idle has lost no answer, and the next question starts another.
  threads.on("error", () => {});
  return threads;
}

/**
 * No setting lifts a fixed rule, so those must finish whatever became of the worker. They mostly wait for git, which
 * this thread can afford. If it was the merge itself that failed, it fails here again and is thrown.
 */
async function salvage(question: Question, progress: Progress | undefined, setback: Setback): Promise<Analysis> {
  const { verdict, pending } =
    progress && !progress.pending.some(isFixed)
      ? progress
      : { ...(await applyRules([textConflict, badSettings], question)), pending: [] };
  return { verdict: withSetback(verdict, question, setback, pending), isComplete: false };
}

function lastReport(port: MessagePort): Progress | undefined {
  let last: Progress | undefined;
  for (let next = receiveMessageOnPort(port); next; next = receiveMessageOnPort(port)) last = next.message;
  return last;
}

function setbackOf(error: unknown, deadline: AbortSignal, { timeMs, memoryMb }: PoolLimits): Setback {
  if (deadline.aborted) return { kind: "time", detail: `${timeMs / 1000} s` };
  const isOutOfMemory = error instanceof Error && "code" in error && error.code === "ERR_WORKER_OUT_OF_MEMORY";
  return isOutOfMemory ? { kind: "memory", detail: `${memoryMb} MB` } : { kind: "crash", detail: errorText(error) };
}

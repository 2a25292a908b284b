// Workers are processes. A thread that outgrows its heap can abort the whole service, and every git process would have
// to be forked from its gigabyte.
import { tmpdir } from "node:os";
import { fileURLToPath } from "node:url";
import workerpool, { type Pool } from "workerpool";
import type { Setback } from "../messages/findings/analysis.js";
import { errorText } from "../model/redact.js";
import type { Progress } from "./apply-rules.js";
import type { Tasks } from "./worker.js";

// A worker runs built JavaScript. This path reaches it from src/analysis/ and from dist/analysis/ alike.
const WORKER_FILE = fileURLToPath(new URL("../../dist/analysis/worker.js", import.meta.url));

// V8 lets garbage fill whatever heap it has. So a long-lived worker gets only this share of the limit, and a task
// that needs more is run again in a short-lived one.
const WARM_SHARE = 0.55;
// The compiler makes much short-lived garbage, which a larger young generation collects more cheaply.
const SEMI_SPACE_MB = 64;
const GRACE_MS = 200;
const STOP_WITHIN_MS = 1000;

export interface PoolLimits {
  workers: number;
  /** For one task. */
  timeMs: number;
  /** For one worker's heap. */
  memoryMb: number;
}

export type TaskOutcome<Result> = { result: Result } | { setback: Setback; progress?: Progress };

type ResultOf<Name extends keyof Tasks> = Awaited<ReturnType<Tasks[Name]>>;

export interface WorkerPool {
  /** The clock starts at once, so run no more tasks at a time than there are workers. */
  run<Name extends keyof Tasks>(name: Name, ...input: Parameters<Tasks[Name]>): Promise<TaskOutcome<ResultOf<Name>>>;
  close(): Promise<void>;
}

/** No worker starts until there is a task for it. */
export function startWorkerPool(limits: PoolLimits, cacheFolder: string): WorkerPool {
  const warm = startProcesses(limits.workers, Math.round(limits.memoryMb * WARM_SHARE), cacheFolder);
  const pools = new Set([warm]);
  const closing = new AbortController();

  async function runOn<Result>(pool: Pool, name: string, input: unknown[], due: number): Promise<TaskOutcome<Result>> {
    closing.signal.throwIfAborted();
    let progress: Progress | undefined;
    const on = (event: { progress?: Progress }): void => {
      progress = event.progress ?? progress;
    };
    try {
      return { result: await pool.exec(name, input, { on }).timeout(Math.max(1, due - performance.now())) };
    } catch (error) {
      closing.signal.throwIfAborted();
      const isLate = performance.now() >= due || error instanceof workerpool.Promise.TimeoutError;
      // The caches may have filled that heap, and not this task.
      if (!isLate && pool === warm && error instanceof workerpool.TerminateError) return runAlone(name, input, due);
      return { setback: setbackOf(error, isLate, limits), progress };
    }
  }

  async function runAlone<Result>(name: string, input: unknown[], due: number): Promise<TaskOutcome<Result>> {
    const pool = startProcesses(1, limits.memoryMb, cacheFolder);
    pools.add(pool);
    try {
      return await runOn(pool, name, input, due);
    } finally {
      if (pools.delete(pool)) await stop(pool);
    }
  }

  return {
    run: (name, ...input) => runOn(warm, name, input, performance.now() + limits.timeMs),
    async close() {
      closing.abort(new Error("The analysis was stopped: the Guard is shutting down."));
      const open = [...pools];
      pools.clear();
      await Promise.all(open.map(stop));
    },
  };
}

function startProcesses(maxWorkers: number, heapMb: number, cacheFolder: string): Pool {
  return workerpool.pool(WORKER_FILE, {
    workerType: "process",
    maxWorkers,
    workerTerminateTimeout: GRACE_MS,
    // Otherwise what a crashing worker prints would end up inside a command's JSON.
    emitStdStreams: true,
    forkOpts: {
      // The command's own folder may be a worktree that is about to be removed.
      cwd: tmpdir(),
      execArgv: [`--max-old-space-size=${heapMb}`, `--max-semi-space-size=${SEMI_SPACE_MB}`],
      env: {
        ...process.env,
        // A worker uses no network, and Node would parse these certificates before it starts.
        NODE_EXTRA_CA_CERTS: undefined,
        GUARD_CACHE_DIR: cacheFolder,
        // Prisma's generator touches a file there, which makes an editor restart its TypeScript server.
        XDG_CACHE_HOME: cacheFolder,
      },
    },
  });
}

/** The pool would wait for ever for an idle worker that has died already, as each does on Ctrl-C. */
async function stop(pool: Pool): Promise<void> {
  await pool.terminate(true, STOP_WITHIN_MS).catch(() => {});
}

function setbackOf(error: unknown, isLate: boolean, { timeMs, memoryMb }: PoolLimits): Setback {
  if (isLate) return { kind: "time", detail: `${timeMs / 1000} s` };
  if (!(error instanceof workerpool.TerminateError))
    return { kind: "crash", detail: errorText(error), isGitError: (error as Error).name === "GitError" };
  // Node aborts when its heap is full.
  return error.message.includes("SIGABRT")
    ? { kind: "memory", detail: `${memoryMb} MB` }
    : { kind: "crash", detail: "its worker was killed" };
}

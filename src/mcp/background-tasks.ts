import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { CANCELLED } from "../client/guard-client.js";
import type { ToolCall } from "./tool-registry.js";

/** Some clients give up on a call after a minute. */
export const LONGEST_WAIT_SECONDS = 45;

interface WaitStatus {
  waitsFor?: string;
  pull?: number | null;
}

interface Task<Result> {
  result: Promise<Result>;
  status: WaitStatus;
  /** Those that are waiting for it now. */
  calls: Set<ToolCall>;
  cancelling: AbortController;
}

type Start<Result> = (
  signal: AbortSignal,
  onWait: (waitsFor: string, pull?: WaitStatus["pull"]) => void,
) => Promise<Result>;

interface TaskOptions {
  /** A task is cancelled with the last call that waits for it. */
  isCancellable?: boolean;
  /** For work that cannot be repeated: a result that no call was waiting for goes to the next. */
  keepsResults?: boolean;
}

export type Progress<Result> = { result: Result } | WaitStatus;

/** Work that may outlast one tool call. A second call waits for the same task. */
export class BackgroundTasks<Result> {
  readonly #tasks = new Map<string, Task<Result>>();

  constructor(private readonly options: TaskOptions = {}) {}

  async join(key: string, waitMs: number, call: ToolCall, start: Start<Result>): Promise<Progress<Result>> {
    call.signal.throwIfAborted();
    const known = this.#tasks.get(key);
    const task = known && !known.cancelling.signal.aborted ? known : this.#begin(key, start, known);
    const answered = new AbortController();
    task.calls.add(call);
    try {
      return await Promise.race([
        task.result.then((result) => ({ result })).finally(() => task.calls.has(call) && this.#forget(key, task)),
        sleep(waitMs, task.status, { signal: answered.signal }),
        once(call.signal, "abort", { signal: answered.signal }).then(() => Promise.reject(CANCELLED)),
      ]);
    } finally {
      answered.abort();
      task.calls.delete(call);
      if (this.options.isCancellable && call.signal.aborted && task.calls.size === 0) task.cancelling.abort(CANCELLED);
    }
  }

  async close(): Promise<void> {
    const tasks = [...this.#tasks.values()];
    for (const { cancelling } of tasks) cancelling.abort();
    await Promise.allSettled(tasks.map(({ result }) => result));
  }

  /** A `cancelled` task has to end first, or it would withdraw what the new one asks for. */
  #begin(key: string, start: Start<Result>, cancelled?: Task<Result>): Task<Result> {
    const [status, calls, cancelling] = [{}, new Set<ToolCall>(), new AbortController()];
    const run = (): Promise<Result> =>
      start(cancelling.signal, (waitsFor, pull) => {
        Object.assign(status, { waitsFor, pull });
        for (const call of calls) call.report(waitsFor);
      });
    const result = (cancelled?.result.then(run, run) ?? run()).finally(() => {
      if (!this.options.keepsResults) this.#forget(key, task);
    });
    const task: Task<Result> = { result, status, calls, cancelling };
    this.#tasks.set(key, task);
    return task;
  }

  #forget(key: string, task: Task<Result>): void {
    if (this.#tasks.get(key) === task) this.#tasks.delete(key);
  }
}

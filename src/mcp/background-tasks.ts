import { setTimeout as sleep } from "node:timers/promises";

interface WaitStatus {
  waitsFor?: string;
  pull?: number | null;
}

interface Task<Result> {
  result: Promise<Result>;
  status: WaitStatus;
}

export type Progress<Result> = { result: Result } | WaitStatus;

/**
 * Work that may outlast one tool call, since some clients give up after a minute. A second call waits for the same
 * task.
 */
export class BackgroundTasks<Result> {
  readonly #running = new Map<string, Task<Result>>();
  readonly #closing = new AbortController();

  async join(
    key: string,
    waitMs: number,
    start: (signal: AbortSignal, onWait: (waitsFor: string, pull?: WaitStatus["pull"]) => void) => Promise<Result>,
  ): Promise<Progress<Result>> {
    const task = this.#running.get(key) ?? this.#begin(key, start);
    const answered = new AbortController();
    const timeUp = sleep(waitMs, task.status, { signal: answered.signal });
    return Promise.race([task.result.then((result) => ({ result })), timeUp]).finally(() => answered.abort());
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.allSettled([...this.#running.values()].map(({ result }) => result));
  }

  #begin(key: string, start: Parameters<BackgroundTasks<Result>["join"]>[2]): Task<Result> {
    const status: WaitStatus = {};
    const result = start(this.#closing.signal, (waitsFor, pull) => Object.assign(status, { waitsFor, pull }));
    const task = { result: result.finally(() => this.#running.delete(key)), status };
    this.#running.set(key, task);
    return task;
  }
}

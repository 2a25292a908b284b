/**
 * Runs one task at a time for each key. All who ask while it runs share the next run, so each caller gets a result
 * that was started after it asked, and a burst of callers costs two runs.
 */
export class SharedRuns<T> {
  readonly #running = new Map<string, Promise<T>>();
  readonly #next = new Map<string, Promise<T>>();

  run(key: string, task: () => Promise<T>): Promise<T> {
    const running = this.#running.get(key);
    const next = this.#next.get(key);
    if (next) return next;
    if (!running) return this.#start(key, task);

    const startNext = (): Promise<T> => {
      this.#next.delete(key);
      return this.#start(key, task);
    };
    const queued = running.then(startNext, startNext);
    this.#next.set(key, queued);
    return queued;
  }

  #start(key: string, task: () => Promise<T>): Promise<T> {
    const run = task().finally(() => this.#running.delete(key));
    this.#running.set(key, run);
    return run;
  }
}

import { setTimeout as sleep } from "node:timers/promises";

interface News {
  waitsFor?: string;
  pull?: number | null;
}

interface Errand<Result> {
  result: Promise<Result>;
  news: News;
}

export type Progress<Result> = { result: Result } | News;

/** Work that may outlast one call, since some clients give up after a minute. Calling again joins it. */
export class Errands<Result> {
  readonly #running = new Map<string, Errand<Result>>();
  readonly #closing = new AbortController();

  async join(
    key: string,
    waitMs: number,
    start: (signal: AbortSignal, onWait: (waitsFor: string, pull?: News["pull"]) => void) => Promise<Result>,
  ): Promise<Progress<Result>> {
    const errand = this.#running.get(key) ?? this.#begin(key, start);
    const answered = new AbortController();
    const timeUp = sleep(waitMs, errand.news, { signal: answered.signal });
    return Promise.race([errand.result.then((result) => ({ result })), timeUp]).finally(() => answered.abort());
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.allSettled([...this.#running.values()].map(({ result }) => result));
  }

  #begin(key: string, start: Parameters<Errands<Result>["join"]>[2]): Errand<Result> {
    const news: News = {};
    const result = start(this.#closing.signal, (waitsFor, pull) => Object.assign(news, { waitsFor, pull }));
    const errand = { result: result.finally(() => this.#running.delete(key)), news };
    this.#running.set(key, errand);
    return errand;
  }
}

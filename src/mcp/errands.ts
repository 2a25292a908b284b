import { setTimeout as sleep } from "node:timers/promises";

interface Errand<Result> {
  result: Promise<Result>;
  news: { waitsFor?: string };
}

export type Progress<Result> = { result: Result } | { waitsFor?: string };

/** Work that may outlast one call, since some clients give up after a minute. Calling again joins it. */
export class Errands<Result> {
  readonly #running = new Map<string, Errand<Result>>();
  readonly #closing = new AbortController();

  async join(
    key: string,
    waitMs: number,
    start: (signal: AbortSignal, onWait: (waitsFor: string) => void) => Promise<Result>,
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
    const news: Errand<Result>["news"] = {};
    const result = start(this.#closing.signal, (waitsFor) => Object.assign(news, { waitsFor }));
    const errand = { result: result.finally(() => this.#running.delete(key)), news };
    this.#running.set(key, errand);
    return errand;
  }
}

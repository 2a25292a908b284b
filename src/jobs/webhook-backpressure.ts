import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";

const LOOK_AGAIN_MS = 100;

/**
 * Node takes one connection with each turn of its event loop, and every running job takes a step as well. So in a
 * burst, jobs would get most of the time, while GitHub gives up on a webhook after ten seconds and never repeats it.
 */
export class WebhookBackpressure {
  #arrivals = 0;

  constructor(private readonly longestWaitMs = 5000) {}

  noteArrival(): void {
    this.#arrivals++;
  }

  /** Waits while each turn of the event loop brings another webhook. */
  async giveWay(): Promise<void> {
    const until = performance.now() + this.longestWaitMs;
    while ((await this.#isOn()) && performance.now() < until) await sleep(LOOK_AGAIN_MS);
  }

  async #isOn(): Promise<boolean> {
    for (let turns = 0; turns < 3; turns++) {
      const before = this.#arrivals;
      // The first only ends the turn that is under way.
      await nextTurn();
      await nextTurn();
      if (this.#arrivals === before) return false;
    }
    return true;
  }
}

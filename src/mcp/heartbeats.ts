import { HEARTBEAT_MS } from "../model/declarations/declaration.js";
import { Rejection } from "../model/rejection.js";

/** Keeps this process's declarations alive for as long as it runs. */
export class Heartbeats {
  readonly #timers = new Map<string, NodeJS.Timeout>();

  constructor(private readonly beat: (branch: string) => Promise<unknown>) {}

  start(branch: string): void {
    this.stop(branch);
    const timer = setInterval(() => {
      this.beat(branch).catch((error: unknown) => {
        // It has landed or was released. Any other trouble may pass.
        if (error instanceof Rejection && error.kind === "missing" && this.#timers.get(branch) === timer)
          this.stop(branch);
      });
    }, HEARTBEAT_MS);
    this.#timers.set(branch, timer);
  }

  stop(branch: string): void {
    clearInterval(this.#timers.get(branch));
    this.#timers.delete(branch);
  }

  stopAll(): void {
    for (const branch of this.#timers.keys()) this.stop(branch);
  }
}

import { vi } from "vitest";
import type { Clock } from "../../src/jobs/scheduler.js";

/** Moves the date. No timer goes off, as if the process that set it had died. */
export function passTime(seconds: number) {
  vi.setSystemTime(Date.now() + seconds * 1000);
}

/** Reads the date, and its timers go off only when a test says so. */
export class TestClock implements Clock {
  readonly #timers = new Set<{ due: number; call: () => void }>();

  now() {
    return Date.now();
  }

  after(delayMs: number, call: () => void) {
    const timer = { due: this.now() + delayMs, call };
    this.#timers.add(timer);
    return () => void this.#timers.delete(timer);
  }

  fireDue() {
    const due = [...this.#timers].filter((timer) => timer.due <= this.now()).sort((a, b) => a.due - b.due);
    for (const timer of due) if (this.#timers.delete(timer)) timer.call();
  }
}

import { setTimeout as delay } from "node:timers/promises";

const POLL_MS = 250;

/** Answers whether the condition came true in time. */
export async function until(condition: () => boolean | Promise<boolean>, withinMs: number): Promise<boolean> {
  for (const deadline = performance.now() + withinMs; !(await condition()); await delay(POLL_MS)) {
    if (performance.now() > deadline) return false;
  }
  return true;
}

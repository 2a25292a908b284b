// What the Guard has spent of GitHub's hourly budgets, for each card that landed.
import type { Sandbox } from "../sandbox/sandbox.js";
import { isGuard, readsBy, writesBy } from "../support/requests.js";

/** The pace that the budgets are shared out for. */
const CARDS_AN_HOUR = 100;

export interface Spending {
  what: string;
  perCard: number;
  budget: number;
}

/** Faster cards get a larger hourly budget. Short of it, the Guard would put off its writes, and they would go uncounted. */
export function scaleRateLimit(sandbox: Sandbox, perHour: number): void {
  sandbox.limitRate({ requestsPerHour: (5000 * perHour) / CARDS_AN_HOUR });
}

/** Each of the Guard's writes, by its route. */
export function writesIn(sandbox: Sandbox): string[] {
  return writesBy(sandbox).map(({ method, path }) => `${method} ${path.replace(/^(\/[^/]+){3}|\/\d+/g, "")}`);
}

export function spendingIn(sandbox: Sandbox, landed: number): Spending[] {
  const reads = readsBy(sandbox).filter(({ status }) => status !== 304).length;
  const writes = writesBy(sandbox).length;
  const pushes = sandbox.requests.filter((one) => isGuard(one) && one.path.endsWith("/git-receive-pack")).length;
  return [
    { what: "charged requests", perCard: (reads + writes) / landed, budget: 5000 / CARDS_AN_HOUR },
    { what: "writes", perCard: writes / landed, budget: 500 / CARDS_AN_HOUR },
    // One push of each card is its agent's.
    { what: "pushes", perCard: pushes / landed, budget: (360 - CARDS_AN_HOUR) / CARDS_AN_HOUR },
  ];
}

import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { WebhookBackpressure } from "../../src/jobs/webhook-backpressure.js";

/** Sends a webhook with each turn of the event loop until the job starts, and answers how many that were. */
async function arrivalsBeforeJob(rush: WebhookBackpressure, most: number) {
  let hasStarted = false;
  const job = rush.giveWay().then(() => (hasStarted = true));
  let arrivals = 0;
  for (; !hasStarted && arrivals < most; arrivals++) {
    rush.noteArrival();
    await nextTurn();
  }
  await job;
  return arrivals;
}

test("a job waits until a burst of webhooks is over", async () => {
  expect(await arrivalsBeforeJob(new WebhookBackpressure(Number.POSITIVE_INFINITY), 1000)).toBe(1000);
});

test("a burst that goes on does not keep it waiting for ever", async () => {
  expect(await arrivalsBeforeJob(new WebhookBackpressure(0), 1000)).toBeLessThan(1000);
});

// Scripted agents. Each has an account of its own, and works on one card at a time.
import { setTimeout as delay } from "node:timers/promises";
import { seeded } from "../sandbox/http/seeded.js";
import type { Account } from "../sandbox/sandbox.js";
import type { Offer } from "./checker/history.js";
import type { Lane } from "./lane.js";
import { until } from "./until.js";

const BROKEN_SHARE = 0.05;
const ENDS_WITHIN_MS = 300_000;

export interface Workload {
  seed: number;
  agents: number;
  cards: number;
  /** Cards come at random times, so many in an hour. Without it, each comes as soon as its agent is free. */
  perHour?: number;
}

export async function runAgents(
  lane: Lane,
  { seed, agents, cards, perHour }: Workload,
  deadline: number,
): Promise<void> {
  const { project } = lane;
  const random = seeded(seed);
  const work: { agent: Account; offer: Offer }[] = [];
  for (let due = performance.now(); work.length < cards && performance.now() < deadline && !lane.isStopped; ) {
    await delay(Math.max(0, due - performance.now()));
    due += perHour ? (-Math.log(1 - random()) * 3_600_000) / perHour : 0;
    const last = work[work.length - agents];
    if (last) await finish(lane, last.offer);
    const agent = last?.agent ?? (await project.addWriter());
    const isBroken = project.way === "test-merge" && random() < BROKEN_SHARE;
    work.push({ agent, offer: await project.offer(isBroken ? "broken" : undefined, agent) });
  }
}

/** An agent waits for its card, and gives up one that is rightly blocked. */
async function finish(lane: Lane, offer: Offer): Promise<void> {
  const hasEnded = async () => lane.isStopped || (await lane.hasStopped(offer));
  if (!(await until(hasEnded, ENDS_WITHIN_MS))) throw new Error(`#${offer.pull} neither landed nor was blocked.`);
  if (offer.isBroken) await lane.project.close(offer);
}

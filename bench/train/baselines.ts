// The usual merge queues. Each blocks a card as soon as it fails by itself.
import type { Policy, Run } from "../../test/support/simulated-ci.js";

/**
 * Each card is tested on top of those ahead of it, and lands when it is first in line and green. When its run is red,
 * those behind it start again without it at once. It is blocked if all those ahead of it then land.
 */
function speculative(depth: number): Policy {
  return (world) => {
    const runs = new Map<number, Run>();
    const isRed = (run: Run | undefined) => run !== undefined && world.hasEnded(run) && !run.passes;
    return () => {
      const ahead: number[] = [];
      for (const card of [...world.waiting]) {
        const run = runs.get(card);
        const assumed = run?.cards.filter((other) => other !== card && !world.hasLanded(other));
        if (run && String(assumed) !== String(ahead)) {
          world.cancel(run);
          runs.delete(card);
        } else if (run && ahead.length === 0 && world.hasEnded(run)) {
          runs.delete(card);
          if (run.passes) world.land(run);
          else world.block(card);
          continue;
        }
        if (!isRed(runs.get(card))) ahead.push(card);
      }
      ahead.length = 0;
      for (const card of world.waiting) {
        if (world.running.size >= Math.min(depth, world.load.parallelRuns)) break;
        if (!runs.has(card)) runs.set(card, world.start([...ahead, card]));
        if (!isRed(runs.get(card))) ahead.push(card);
      }
    };
  };
}

/** All waiting cards are tested as one batch. A red batch is split in two, and the halves go first. */
const batches: Policy = (world) => {
  const halves: number[][] = [];
  let run: Run | undefined;
  return () => {
    if (run && !world.hasEnded(run)) return;
    if (run?.passes) world.land(run);
    else if (run?.cards.length === 1) world.block(run.cards[0]);
    else if (run) {
      const middle = Math.ceil(run.cards.length / 2);
      halves.unshift(run.cards.slice(0, middle), run.cards.slice(middle));
    }
    const cards = halves.shift() ?? [...world.waiting];
    run = cards.length > 0 ? world.start(cards) : undefined;
  };
};

export const BASELINES: Record<string, Policy> = {
  "one at a time": speculative(1),
  "a run for each card": speculative(Number.POSITIVE_INFINITY),
  "split batches": batches,
};

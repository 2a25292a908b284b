import type { Actor } from "./actor.js";
import type { Push } from "./facts.js";

export interface Trail {
  pushers: (Actor | null)[];
  /** Whether the pushes lead all the way back. If not, someone unknown may have pushed too. */
  isWhole: boolean;
}

/** Who moved a branch from one head to another. `pushes` are newest first. */
export function trailBetween(pushes: Push[], from: string, to: string): Trail {
  const unused = [...pushes];
  const pushers: Trail["pushers"] = [];
  for (let head = to; head !== from; ) {
    const index = unused.findIndex((push) => push.after === head);
    const [push] = index < 0 ? [] : unused.splice(index, 1);
    if (!push) return { pushers, isWhole: false };
    pushers.push(push.actor);
    head = push.before;
  }
  return { pushers, isWhole: true };
}

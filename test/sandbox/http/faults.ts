import type { InterceptHandler, InterceptMatch, RequestFacts } from "./interceptors.js";
import { seeded } from "./seeded.js";

export interface FaultPlan {
  seed: number;
  /** The share of matching requests that get a 502. */
  share: number;
  /** The share of those that take effect first. Half, unless given. */
  afterEffect?: number;
  /** By default the App's REST and GraphQL requests, so that the test's own get through. */
  match?: InterceptMatch;
}

/** Turns a seeded share of replies into 502s. */
export class Faults {
  #plan: (Required<FaultPlan> & { random: () => number }) | undefined;

  constructor(readonly defaultMatch: InterceptMatch) {}

  /** Returns what ends the faults. */
  start(plan: FaultPlan): () => void {
    this.#plan = { afterEffect: 0.5, match: this.defaultMatch, ...plan, random: seeded(plan.seed) };
    return () => {
      this.#plan = undefined;
    };
  }

  take(request: RequestFacts): InterceptHandler | undefined {
    const plan = this.#plan;
    if (!plan?.match(request) || plan.random() >= plan.share) return undefined;
    const takesEffect = plan.random() < plan.afterEffect;
    return async (proceed) => {
      if (takesEffect) await proceed();
      return Response.json({ message: "Server Error" }, { status: 502 });
    };
  }
}

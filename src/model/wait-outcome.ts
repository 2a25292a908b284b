import { z } from "zod";
import type { CardView } from "./views.js";
import type { Wait } from "./waits.js";

export const waitOutcomeSchema = z.enum(["done", "blocked", "needs-agent", "waiting"]);

export type WaitOutcome = z.infer<typeof waitOutcomeSchema>;

/** These block nothing, but neither time nor a reviewer will clear them. */
const AGENTS_OWN = new Set<string>([
  "branch-rules",
  "changes-requested",
  "check-only",
  "cycle",
  "draft",
  "needs-forge",
  "open-threads",
] satisfies Wait["kind"][]);

/** Whether waiting can bring a card any further. CI, a review, a hold and other cards are all worth waiting for. */
export function waitOutcomeOf({ state, obstacles, isRequested }: CardView): WaitOutcome {
  if (state === "done" || state === "blocked") return state;
  const isAgents = obstacles.some(({ kind, next }) => AGENTS_OWN.has(kind) || (kind === "after" && next !== null));
  const lacksOnlyRequest = !isRequested && obstacles.every(({ kind }) => kind === "own-check");
  return state === "closed" || isAgents || lacksOnlyRequest ? "needs-agent" : "waiting";
}

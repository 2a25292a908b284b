// What other work means for one card.
import { z } from "zod";
import { cardNameSchema } from "./notice.js";
import { findingSchema } from "./verdict.js";

/** The longest that a card waits for those who rely on what it changes. */
export const PATIENCE_MS = 30 * 60_000;

/** Work that depends on something that this card changes. */
const dependentSchema = cardNameSchema.extend({
  subject: z.string().nullable(),
  isReady: z.boolean(),
  /** The id of the finding that says so. Accepting it ends the wait. */
  finding: z.string(),
});

export const overlappingWorkSchema = z.object({
  /** They are kept apart from the verdict, since they depend on no commit of the target. */
  findings: z.array(findingSchema),
  /** The ids of those that earn the label and the comment. */
  collisions: z.array(z.string()),
  dependents: z.array(dependentSchema),
});

/** A pull request's number, or a branch's name. */
const predecessorName = z.union([z.int(), z.string()]);

export const orderSchema = z.object({
  /** What was last learnt of each pull request in `after`. */
  predecessors: z.array(z.object({ pull: predecessorName, standing: z.enum(["landed", "open", "closed", "unknown"]) })),
  /** Pull requests of which each must follow the next, and the last the first. */
  cycle: z.array(predecessorName),
  /** Since when, by our own clock, the present request has waited for dependents. */
  waitingSince: z.number().nullable(),
  isOutOfPatience: z.boolean(),
});

export type Dependent = z.infer<typeof dependentSchema>;
export type OverlappingWork = z.infer<typeof overlappingWorkSchema>;
export type Order = z.infer<typeof orderSchema>;
export type Predecessor = Order["predecessors"][number];
export type PullState = Predecessor["standing"];

export const NO_OVERLAPS: OverlappingWork = { findings: [], collisions: [], dependents: [] };
export const NO_ORDER: Order = { predecessors: [], cycle: [], waitingSince: null, isOutOfPatience: false };

export type OrderWait =
  | { kind: "cycle"; pulls: Order["cycle"] }
  | { kind: "after"; predecessors: Predecessor[] }
  | { kind: "dependents"; dependents: Dependent[] };

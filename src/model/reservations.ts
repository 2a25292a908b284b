// What other work means for one card.
import type { CardName } from "./notice.js";
import type { Finding } from "./verdict.js";

/** The longest that a card waits for those who rely on what it changes. */
export const PATIENCE_MS = 30 * 60_000;

/** Work that depends on something that this card changes. */
export interface Relier extends Omit<CardName, "subject"> {
  subject: string | null;
  isReady: boolean;
  /** The id of the finding that says so. Accepting it ends the wait. */
  finding: string;
}

export interface Company {
  /** They join the verdict afresh, since they depend on no commit of the target. */
  findings: Finding[];
  /** The ids of those that earn the label and the comment. */
  collisions: string[];
  reliers: Relier[];
}

export type PullState = "landed" | "open" | "closed" | "unknown";

export interface Predecessor {
  pull: number;
  standing: PullState;
}

export interface Order {
  /** What was last learnt of each pull request in `after`. */
  predecessors: Predecessor[];
  /** Pull requests of which each must follow the next, and the last the first. */
  cycle: number[];
  /** Since when, by our own clock, the present request has waited for reliers. */
  waitingSince: number | null;
  isOutOfPatience: boolean;
}

export const NO_COMPANY: Company = { findings: [], collisions: [], reliers: [] };
export const NO_ORDER: Order = { predecessors: [], cycle: [], waitingSince: null, isOutOfPatience: false };

export type OrderWait =
  | { kind: "cycle"; pulls: number[] }
  | { kind: "after"; predecessors: Predecessor[] }
  | { kind: "reliers"; reliers: Relier[] };

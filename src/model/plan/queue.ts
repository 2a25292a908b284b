// What `plan` is given, and what it answers.
import type { Attempt, Outcome, PastAttempt } from "../attempt.js";
import type { Card, Landing } from "../card.js";
import type { CardName } from "../notice.js";
import type { FailedCheck, RedTarget, Refusal } from "../refusal.js";
import { DEFAULT_SETTINGS, type Settings } from "../settings.js";

export const LONGEST_CHAIN = 64;

/** All that is known of one target and the cards on their way to it. */
export interface Queue {
  tip: string | null;
  settings: Settings;
  /** Oldest first. */
  attempts: OpenAttempt[];
  /** In the order of `inLine`. The cards of open attempts are among them. */
  waiting: WaitingCard[];
  /** By subject: the open cards whose commits each one holds. */
  parents: ReadonlyMap<string, string[]>;
  /** The last attempts that were settled, newest first. */
  history: PastAttempt[];
  /** By commit: what CI says of those that `basesToRead` names. */
  bases: ReadonlyMap<string, TestResult>;
  /** Whether the branch rules let in only one card at a time. */
  landsSingly: boolean;
}

export const EMPTY_QUEUE: Queue = {
  ...{ tip: null, settings: DEFAULT_SETTINGS, attempts: [], waiting: [] },
  ...{ parents: new Map(), history: [], bases: new Map(), landsSingly: false },
};

export interface OpenAttempt extends Attempt {
  cards: Card[];
  /** Its commits were never pushed, and this clone does not have them. */
  isLost?: boolean;
  /** An error has kept one of its cards from being read. */
  isUnconfirmed?: boolean;
  /** Before its test has begun, this can be a pass of the same tree elsewhere. */
  ci?: TestResult;
}

/** What CI says of a commit. */
export type TestResult =
  | { kind: "passed" }
  | { kind: "failed"; checks: FailedCheck[] }
  | { kind: "pending"; names: string[]; hasStarted: boolean }
  | { kind: "unreadable"; reason: string };

export interface WaitingCard {
  card: Card;
  /** It turns out to be on the target already. */
  landing?: Landing;
  /** A card that it was to follow, and that has left without landing. */
  lostParent?: CardName;
}

/** Merge the groups in this order, each whole or not at all, until `limit` cards are clear or the time is up. */
export interface BuildStep {
  kind: "build";
  /** The attempt whose chain this one carries on. Without one it starts at the tip. */
  onto?: OpenAttempt;
  groups: Card[][];
  limit: number;
  budgetMs: number;
}

export type Step =
  | BuildStep
  /** Hand the chain to CI; move the target to its end; or find out what became of a push that was begun. */
  | { kind: "test" | "push" | "verify"; attempt: OpenAttempt }
  | { kind: "drop"; attempt: OpenAttempt; outcome: Outcome }
  /** Hand the bare tip to CI, to learn whether the target itself is red. */
  | { kind: "test-target" }
  | { kind: "record"; card: Card; landing: Landing }
  | { kind: "withdraw"; card: Card; lostParent: CardName }
  | { kind: "block"; card: Card; refusal: Refusal }
  | { kind: "tell"; card: Card; redTarget: RedTarget | null }
  /** Nothing more can be done for this target before there is news, or before `until`. */
  | { kind: "wait"; until?: number };

// What the checker goes by: one repository's past, from the remote, the database and the run's own notes.

export const GUARD = "integration-guard[bot]";

/** One entry in the reflog of the remote's `main`. Null stands for no branch. */
export interface Move {
  from: string | null;
  to: string | null;
  by: string;
  /** In milliseconds, rounded down to the second. */
  at: number;
}

export interface Commit {
  parents: string[];
  tree: string;
  /** Where it differs from its first parent. */
  paths: string[];
}

export interface Link {
  pull: number;
  head: string;
  commit: string;
  verdict: { outcome: string; target: string; head: string; tree: string | null };
}

export interface Attempt {
  id: string;
  tip: string;
  stage: string;
  outcome: string | null;
  builtAt: number;
  links: Link[];
}

export interface CardEvent {
  kind: string;
  why: string;
  at: number;
}

export interface Card {
  pull: number;
  state: string;
  /** The commit that it is said to have landed as. */
  landing: string | null;
  events: CardEvent[];
}

/** A pull request that the run opened and asked to land. */
export interface Offer {
  pull: number;
  /** The one file that it changes. */
  path: string;
  /** Its heads that hold a conflict or a conflict marker. */
  badHeads: string[];
  /** CI passes its head, and fails every merge of it. */
  isBroken?: boolean;
  withdrawal?: Withdrawal;
}

export interface Withdrawal {
  how: string;
  /** The attempts that had reached `pushing` once the Guard was bound to know. Null if that moment is not known. */
  tooLateFor: string[] | null;
}

/** An attempt that was seen settled while the run went on. */
export interface Settlement {
  id: string;
  outcome: string | null;
}

/** A process's word that it settled an attempt, once for each of its cards. */
export interface LoggedSettlement {
  attempt: string;
  card: string;
}

export interface CiRun {
  tree: string;
  result: "passed" | "failed" | "flaked" | "cancelled";
  /** Otherwise it ran on a card's head. */
  isTestMerge: boolean;
  /** Whether the webhooks for its result were sent. */
  isAnnounced: boolean;
  at: number;
}

/** What only the run can tell. */
export interface Notes {
  offers: Offer[];
  settlements: Settlement[];
  /** The commits whose push was answered with success and thrown away. */
  falselyAccepted: string[];
  /** Null without `test_merge`. */
  ciRuns: CiRun[] | null;
}

export interface History extends Notes {
  logged: LoggedSettlement[];
  /** Oldest first. */
  moves: Move[];
  /** Every commit that `main` has ever held. */
  commits: Record<string, Commit>;
  attempts: Attempt[];
  cards: Card[];
  /** The reason for each pause. */
  pauses: string[];
}

import type { Actor } from "./actor.js";

/** Milliseconds by the host's clock, which may count whole seconds only. Never compare one with our own clock. */
export type HostTime = number;

/** What a listing of open work tells about one card. */
export interface Sighting {
  /** The host's own name for what backs the card. The core stores it and hands it back, and never reads it. */
  subject: string;
  pull: number | null;
  branch: string;
  target: string;
  head: string;
  /** Whether it bears the label that asks to land. */
  labelled: boolean;
  updatedAt: HostTime;
  /** Where the host knows how the branch came by its commits. */
  moves?: Move[];
}

/** A head that a branch has had. */
export interface Move {
  commit: string;
  /** Whether it was made on that branch, and not taken over from another. */
  isOwn: boolean;
}

/** A card's present state on its host. */
export interface Facts extends Sighting {
  title: string;
  description: string;
  author: Actor | null;
  fork: boolean;
  draft: boolean;
  held: boolean;
  hasComments: boolean;
  hasPriority?: boolean;
  openedAt?: HostTime;
  /** The card whose branch the host has as this one's base. `target` is then where that card is bound. */
  stackedOn?: Pick<Sighting, "subject" | "pull" | "branch">;
  /** Whether a `land` in some terminal is waiting for this head. */
  awaited?: boolean;
  /** A branch that was pushed and is not offered for landing. */
  isPushedBranch?: boolean;
  closedAt: HostTime | null;
  /** The commit by which the host says that it was merged. */
  mergedAs: string | null;
  readAt: HostTime;
}

export interface Check {
  name: string;
  state: "pending" | "passed" | "skipped" | "failed";
  /** The App that reported it, where that is known. */
  app?: number;
  url?: string;
}

export interface Checks {
  reported: Check[];
  /** CI systems that have started on the commit and may still add checks. */
  unfinishedSuites: string[];
}

export interface Push {
  before: string;
  after: string;
  actor: Actor | null;
}

export interface BranchPush {
  branch: string;
  head: string;
  at: HostTime;
}

export interface Happening {
  actor: Actor | null;
  at: HostTime;
}

/** The latest of each thing in a card's past that decides what a request means and when CI is due. */
export interface Timeline {
  labelled?: Happening;
  retargetedOrReopened?: Happening;
  /** Retargeted by the Guard or the host, because the branch that it was stacked on had landed. */
  unstacked?: Happening;
  forcePushed?: Happening;
  undrafted?: Happening;
}

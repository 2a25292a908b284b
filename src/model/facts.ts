import type { Actor } from "./actor.js";

/** Milliseconds by the host's clock, which may count whole seconds only. Never compare one with our own clock. */
export type HostTime = number;

/** What a listing of open work tells about one card. */
export interface PullSnapshot {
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
export interface Facts extends PullSnapshot {
  title: string;
  description: string;
  author: Actor | null;
  fork: boolean;
  draft: boolean;
  held: boolean;
  hasComments: boolean;
  hasPriority?: boolean;
  openedAt?: HostTime;
  /** The host's own merge conflicts. It then starts no workflow for the pull request. */
  isConflicted?: boolean;
  /** The card whose branch the host has as this one's base. `target` is then where that card is bound. */
  stackedOn?: Pick<PullSnapshot, "subject" | "pull" | "branch">;
  /** That card has landed, and the host would not give this one a new base. */
  isStranded?: boolean;
  /** It belongs to a stack that the host itself manages. */
  isInNativeStack?: boolean;
  /** Whether a `land` in some terminal is waiting for this head. */
  awaited?: boolean;
  /** A branch that was pushed and is not offered for landing. */
  isPushedBranch?: boolean;
  closedAt: HostTime | null;
  /** The commit by which the host says that it was merged. */
  mergedAs: string | null;
  mergedBy?: string;
  readAt: HostTime;
}

export interface Check {
  name: string;
  state: "pending" | "passed" | "skipped" | "failed";
  /** A job of the host's own workflows, another App's check run, or a commit status. */
  source: "workflow" | "run" | "status";
  /** The path of that workflow, where the host shows it. */
  workflow?: string;
  /** The App that reported it. The host may not show which one stands behind a status. */
  app?: number | "hidden";
  url?: string;
  /** When it ended, or else when it began. */
  at?: HostTime;
}

/** A CI system that has started on a commit, and may still add checks. */
export interface Suite extends Pick<Check, "name" | "url" | "at"> {
  /** An `idle` one is queued, with no check under way. */
  state: "running" | "idle" | "unapproved";
}

export interface Checks {
  reported: Check[];
  unfinishedSuites: Suite[];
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

export interface TimelineEvent {
  actor: Actor | null;
  at: HostTime;
}

/** The latest of each thing in a card's past that decides what a request means and when CI is due. */
export interface Timeline {
  labelled?: TimelineEvent;
  /** By anyone but the Guard. */
  unlabelled?: TimelineEvent;
  /** Only the later of these two is given. */
  held?: TimelineEvent;
  unheld?: TimelineEvent;
  retargetedOrReopened?: TimelineEvent;
  /** Retargeted by the Guard or the host, because the branch that it was stacked on had landed. */
  unstacked?: TimelineEvent;
  /** By anyone, unless it was reopened afterwards. */
  baseChanged?: TimelineEvent;
  forcePushed?: TimelineEvent;
  undrafted?: TimelineEvent;
}

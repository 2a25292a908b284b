import type { Identity, NewCommit } from "../git/commits.js";
import type { GitDir } from "../git/git-dir.js";
import type { PushResult, Swap } from "../git/push.js";
import type { Remote } from "../git/remote.js";
import type { Actor } from "../model/actor.js";
import type { Card } from "../model/card.js";
import type { Command } from "../model/command.js";
import type { BranchPush, Facts, HostTime, PullSnapshot, Push, Timeline } from "../model/facts.js";
import type { TestResult } from "../model/plan/queue.js";
import type { Repository, RepositorySnapshot } from "../model/repository.js";
import type { PullState } from "../model/reservations.js";
import type { QueuePlace } from "../model/views.js";
import type { Forge } from "./forge.js";

/** All that the pipeline needs from the place where one repository lives. */
export interface Host {
  /** Plain git has none. */
  forge?: Forge;
  remote(): Promise<Remote>;
  /** One-time set-up for a repository that is new to the Guard. */
  prepare(): Promise<void>;

  /** The work that is offered for landing, oldest first. `ask` is how much of it to ask for, and not just remember. */
  listOpen(ask?: "all" | "changes" | "nothing"): Promise<PullSnapshot[]>;
  /** The last push to each branch that has had one lately. */
  listLatestPushes(): Promise<BranchPush[]>;
  /** Undefined when the host has no such thing. `known` is the subject's latest card. */
  readFacts(subject: string, known?: Card): Promise<Facts | undefined>;
  readPullState(pull: number): Promise<PullState>;

  /** The commands that can be read back, for when their events were lost. */
  readCommands(subject: string): Promise<Command[]>;
  readTimeline(subject: string): Promise<Timeline>;
  /** The pushes to one of the repository's own branches, newest first. */
  readPushes(branch: string): Promise<(Push & { at: HostTime })[]>;
  /** The heads that a branch has had, oldest first, where the host knows more of them than the Guard has seen. */
  readEarlierHeads?(card: Card): Promise<string[]>;
  canWrite(user: Actor): Promise<boolean>;

  /** What the card's author calls the remote that holds the target, if one does. */
  remoteName(card: Card): string | undefined;
  committer(card: Card): Promise<Identity>;
  /** For a host that may have to sign the card's landing commit. */
  createCommit?(card: Card, commit: NewCommit): Promise<string>;
  /** For a host that runs the test commands of requests: the result that one has had on `commit` since then. */
  readTestRun?(commit: string, command: string, since: number): Promise<TestResult>;
  advance(git: GitDir, swap: Swap): Promise<PushResult>;
  /** Makes the host show the card as it is, writing only what has changed. Some news is not worth a write until it lasts. */
  report(card: Card, readPlace: PlaceReader): Promise<"shown" | "put-off">;
}

/** Reads a card's place in its queue. A change of place is never worth a write, so it is asked only for one. */
export type PlaceReader = () => Promise<QueuePlace | undefined>;

/** A family of repositories, such as those that one GitHub App is installed on. */
export interface HostDirectory {
  name: string;
  listRepositories(): Promise<RepositoryListing>;
  hostOf(repository: Repository): Host;
}

export interface RepositoryListing {
  repositories: RepositorySnapshot[];
  /** The errors that kept part of the list from being read. With any, a missing repository proves nothing. */
  errors: unknown[];
}

/** The host will not show something until the Guard is granted `permission`. Asking again cannot help. */
export class NotPermitted extends Error {
  constructor(readonly permission: string) {
    super(`The App may not read ${permission}.`);
  }
}

/** The host's budget of requests is spent, or the rest of it is kept for landing. */
export class RateLimited extends Error {}

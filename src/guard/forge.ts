import type { GitDir } from "../git/git-dir.js";
import type { PushResult } from "../git/push.js";
import type { CheckRun } from "../messages/check-run.js";
import type { BranchRule } from "../model/branch-rules.js";
import type { Checks } from "../model/facts.js";
import type { LandingMethod } from "../model/landing-method.js";
import type { CodeOwner, Reviews } from "../model/reviews.js";

/** What a host has beyond plain git: branch rules, reviews, and merges of its own. */
export interface Forge {
  /** An answer may be a minute old, unless it is asked for `afresh`. */
  readRules(branch: string, options?: { afresh: boolean }): Promise<BranchRule[]>;
  readReviews(subject: string): Promise<Reviews>;
  /** For each of `paths` that has owners by the file at `tip`, those owners. */
  readCodeOwners(git: GitDir, tip: string, paths: string[]): Promise<CodeOwner[][]>;
  /** True too where the host does not show them all. */
  hasUnsignedCommits(subject: string): Promise<boolean>;
  /** Never the Guard's own. Where only `named` ones are wanted, it may leave out the suites. */
  readChecks(commit: string, wanted: "every" | "named"): Promise<Checks>;
  /** By path. */
  readDisabledWorkflows(): Promise<string[]>;
  /** Of the last few pull requests that reached the target, by whatever means. The newest comes first. */
  listLandedHeads(target: string): Promise<string[]>;
  /** Of the oldest few that are open. */
  listOpenHeads(target: string): Promise<string[]>;
  /** Whether the Guard's own check is there, and green. */
  showsOwnPass(commit: string): Promise<boolean>;

  /** It pins the head. Nothing can pin the target. */
  merge(subject: string, merge: HostMerge): Promise<PushResult>;
  /** False when the host will not have it. */
  retarget(subject: string, target: string): Promise<boolean>;
  close(subject: string): Promise<void>;

  /** The branches on which its merge queue awaits checks. */
  listQueueBranches(): Promise<string[]>;
  /** Undefined once the group has gone, or has had its answer. */
  readQueueGroup(branch: string): Promise<QueueGroup | undefined>;
  /** Writes nothing that the commit already shows. */
  reportOnCommit(commit: string, run: CheckRun): Promise<void>;
}

export interface HostMerge {
  head: string;
  strategy: LandingMethod["strategy"];
  title: string;
  body: string;
}

/** One card in the host's merge queue: `commit` merges it onto `base`, which holds all that is ahead of it. */
export interface QueueGroup {
  subject: string;
  base: string;
  commit: string;
}

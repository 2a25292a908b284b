import type { KeyObject } from "node:crypto";
import type PQueue from "p-queue";
import type { RateLimits } from "../http/rate-limits.js";
import type { Webhooks } from "../http/webhooks.js";
import type { Protection, Ruleset } from "../rules/schemas.js";
import type { RepositorySettings } from "./settings.js";
import type { Unverified } from "./unverified.js";

/** Everything one stand-in knows. */
export interface Hub {
  url: string;
  folder: string;
  admin: Account;
  app: App;
  /** Owns the check runs that are made with a person's token. */
  ci: App;
  /** Every App, those two included. */
  apps: App[];
  queueBot: Account;
  appKey: KeyObject;
  signingSecret: Buffer;
  /** Keyed in lower case, like `repositories`, since GitHub ignores the case of names. */
  accounts: Map<string, Account>;
  repositories: Map<string, Repository>;
  /** The names that repositories had before a rename or a transfer. */
  formerNames: Map<string, Repository>;
  teams: Team[];
  installations: Installation[];
  installationTokens: Map<string, InstallationToken>;
  oauth: OAuth;
  webhooks: Webhooks;
  rateLimits: RateLimits;
  unverified: Unverified;
}

/** What the App's browser flows need. Each map is keyed by its code or token. */
export interface OAuth {
  clientId: string;
  clientSecret: string;
  callbackUrls: string[];
  setupUrl?: string;
  codes: Map<string, { account: Account; redirectUri: string; expiresAt: number }>;
  manifests: Map<string, { hasWebhook: boolean; expiresAt: number }>;
  userTokens: Map<string, { account: Account; expiresAt: number }>;
}

export interface Account {
  login: string;
  id: number;
  type: "User" | "Bot" | "Organization";
  token: string;
  email?: string | undefined;
}

export interface Team {
  id: number;
  organization: Account;
  name: string;
  slug: string;
  members: Set<Account>;
  roles: Map<Repository, Role>;
}

export type Level = "read" | "write";
export type Permissions = Record<string, Level>;

export interface App {
  id: number;
  slug: string;
  name: string;
  bot: Account;
  permissions: Permissions;
  events: string[];
  /** Another owner's private App, which cannot be looked up. */
  isPrivate?: boolean;
}

export interface Installation {
  id: number;
  account: Account;
  repositories: Set<Repository>;
  /** What the owner has accepted, which may differ from what the App asks for. */
  permissions: Permissions;
  suspendedAt: string | null;
  createdAt: string;
}

export interface InstallationToken {
  installation: Installation;
  permissions: Permissions;
  /** Set when the token was asked for with fewer repositories than the installation has. */
  only?: Repository[];
  expiresAt: string;
}

/** Who did something, and through which App. */
export interface Actor {
  account: Account;
  app?: App;
  token?: InstallationToken;
}

export const ROLES = ["pull", "triage", "push", "maintain", "admin"] as const;
export type Role = (typeof ROLES)[number];

export interface Repository {
  id: number;
  owner: Account;
  name: string;
  fullName: string;
  gitDir: string;
  defaultBranch: string;
  createdAt: string;
  pushedAt: string;
  parent?: Repository;
  /** Runs ref changes one at a time. Forks share it, since a push to a fork moves its parent's pull refs. */
  refQueue: PQueue;
  /** Branches and tags by full name, as of the last push. */
  refs: Map<string, string>;
  /** Commits already read from git, so that most requests start no process. */
  commits: Map<string, Commit>;
  collaborators: Map<Account, Role>;
  settings: RepositorySettings;
  rulesets: Ruleset[];
  /** Classic protection, by branch. */
  protections: Map<string, Protection>;
  mergeQueue: QueueEntry[];
  refusals: Set<Refusal>;
  activity: Activity[];
  labels: Label[];
  pulls: Pull[];
  comments: Comment[];
  checkSuites: CheckSuite[];
  checkRuns: CheckRun[];
  statuses: Status[];
  /** By path. */
  disabledWorkflows: Set<string>;
}

export interface Signature {
  name: string;
  email: string;
  date: string;
}

export interface Commit {
  sha: string;
  tree: string;
  parents: string[];
  author: Signature;
  committer: Signature;
  message: string;
}

export interface RefUpdate {
  ref: string;
  before: string;
  after: string;
  forced: boolean;
  /** What the ref gained, newest first. */
  commits: Commit[];
  headCommit: Commit | undefined;
}

export interface Refusal {
  ref: string;
  reason: string;
  holdingPath?: string;
}

export interface Activity {
  id: number;
  ref: string;
  before: string;
  after: string;
  type: "push" | "force_push" | "branch_creation" | "branch_deletion" | "pr_merge";
  actor: Account;
  timestamp: string;
}

export interface Label {
  id: number;
  name: string;
  color: string;
  description: string | null;
}

export interface Pull {
  id: number;
  number: number;
  repository: Repository;
  author: Account;
  title: string;
  body: string | null;
  draft: boolean;
  state: "open" | "closed";
  head: { repository: Repository | null; owner: Account; ref: string; sha: string };
  base: { ref: string; sha: string };
  labels: Label[];
  events: IssueEvent[];
  reviews: Review[];
  threads: Thread[];
  lastPusher: Account;
  /** Shared by the pull requests of one native stack, which it lists from the bottom. */
  stack?: { id: number; number: number; pulls: Pull[] } | undefined;
  merge?: { sha: string; by: Account };
  createdAt: string;
  updatedAt: string;
  closedAt: string | null;
}

export interface Review {
  id: number;
  author: Account;
  state: "PENDING" | "APPROVED" | "CHANGES_REQUESTED" | "COMMENTED" | "DISMISSED";
  body: string;
  sha: string;
  /** The merge base and the tree that were reviewed. */
  diff: string;
  submittedAt?: string;
}

/** A conversation that a review has started on a line. */
export interface Thread {
  id: number;
  isResolved: boolean;
}

export interface QueueEntry {
  pull: Pull;
  head: string;
  actor: Actor;
  group?: { ref: string; sha: string; base: string };
}

export interface IssueEvent {
  id: number;
  event: string;
  actor: Actor;
  createdAt: string;
  label?: Label;
  commit?: string;
}

export interface Comment {
  id: number;
  pull: Pull;
  author: Actor;
  body: string;
  createdAt: string;
  updatedAt: string;
}

export type CheckStatus = "queued" | "in_progress" | "completed";

export interface CheckSuite {
  id: number;
  repository: Repository;
  app: App;
  sha: string;
  /** The path of the workflow that it runs. */
  workflow?: string;
  status: CheckStatus;
  conclusion: string | null;
  createdAt: string;
  updatedAt: string;
}

export interface Annotation {
  path: string;
  start_line: number;
  end_line: number;
  start_column?: number | undefined;
  end_column?: number | undefined;
  annotation_level: string;
  message: string;
  title?: string | undefined;
  raw_details?: string | undefined;
}

export interface CheckRun {
  id: number;
  suite: CheckSuite;
  name: string;
  status: CheckStatus;
  conclusion: string | null;
  externalId: string;
  detailsUrl: string | null;
  startedAt: string;
  completedAt: string | null;
  output: { title: string | null; summary: string | null; text: string | null };
  annotations: Annotation[];
  actions: { label: string; description: string; identifier: string }[];
}

export interface Status {
  id: number;
  sha: string;
  state: "error" | "failure" | "pending" | "success";
  context: string;
  description: string | null;
  targetUrl: string | null;
  creator: Account;
  createdAt: string;
}

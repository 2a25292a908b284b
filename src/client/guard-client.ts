import type { Declaration } from "../model/declarations/declaration.js";
import type { LandReport } from "../model/land-report.js";
import type { Settings } from "../model/settings.js";
import type { CardDetail, CardView, DeclarationView, Declared, Mode, Offer, Targets } from "../model/views.js";

/** The agent's repository and environment, and the names that it gave. */
export interface ClientOptions {
  repo: string;
  env: NodeJS.ProcessEnv;
  remote?: string;
  target?: string;
  branch?: string;
}

/** As the reason for an abort, it withdraws a request that would otherwise outlive the waiting. */
export const CANCELLED = new Error("The call was cancelled.");

export interface LandOptions extends Pick<Offer, "title" | "description" | "accept"> {
  /** Skips the user's pre-push hook. Only a person gives it. */
  noVerify?: boolean;
  /** With no server: the command that has to pass on the merged tree. An empty one overrides the configured one. */
  test?: string;
  /** With no server: awaited once the request is stored. */
  onRequested?(): Promise<void>;
  /** Ends the waiting. */
  signal?: AbortSignal;
  /** Called with each thing that the card waits for. */
  onWait?(waitsFor: string, pull?: number | null): void;
}

export interface ListOptions {
  /** With no server, brings the verdicts up to date first. The service always does. */
  judge?: boolean;
  /** Symbols that nobody has read yet are left unread. */
  filesOnly?: boolean;
  /** Adds what goes on in each branch's worktree on this machine. */
  withActivity?: boolean;
}

/** An agent's operations on one repository, through the service or locally. A refusal is thrown as a `Rejection`. */
export interface GuardClient {
  mode: Mode;
  /** The remote that holds the targets, if there is one. */
  remote: string | undefined;
  targets(): Promise<Targets>;
  /** Only the service has more than the target's file says. */
  settings?(): Promise<Settings>;
  declare(branch: string, declaration: Declaration): Promise<Declared>;
  heartbeat(branch: string): Promise<DeclarationView>;
  /** False when there was none. */
  release(branch: string): Promise<boolean>;
  list(options?: ListOptions): Promise<CardView[]>;
  card(branch: string, options?: Pick<ListOptions, "judge">): Promise<CardDetail | undefined>;
  land(branch: string, request: LandOptions): Promise<LandReport>;
  close(): Promise<void>;
}

export function modeOf(env: NodeJS.ProcessEnv): Mode {
  return env.GUARD_URL?.trim() ? "service" : "local";
}

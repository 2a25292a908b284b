import type { Declaration } from "../model/declarations/declaration.js";
import type { LandReport } from "../model/land-report.js";
import type { Settings } from "../model/settings.js";
import type { CardDetail, CardView, DeclarationView, Declared, Mode, Offer, Targets } from "../model/views.js";

/** Where an agent stands, and what it may have named. */
export interface Directions {
  repo: string;
  env: NodeJS.ProcessEnv;
  remote?: string;
  target?: string;
  branch?: string;
}

export interface LandWish extends Pick<Offer, "title" | "description" | "accept"> {
  /** Skips the user's pre-push hook. Only a person gives it. */
  noVerify?: boolean;
  /** Ends the waiting. */
  signal?: AbortSignal;
  /** Told each new thing that the card waits for. */
  onWait?(waitsFor: string, pull?: number | null): void;
}

/** One repository's Guard as an agent reaches it: the service, or this machine's own. Each throws `Rejection`s. */
export interface Desk {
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
  /** With `filesOnly`, symbols that nobody has read yet are left unread. */
  list(options?: { filesOnly?: boolean }): Promise<CardView[]>;
  card(branch: string): Promise<CardDetail | undefined>;
  land(branch: string, wish: LandWish): Promise<LandReport>;
  close(): Promise<void>;
}

export function modeOf(env: NodeJS.ProcessEnv): Mode {
  return env.GUARD_URL?.trim() ? "service" : "local";
}

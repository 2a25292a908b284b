import type { Moment } from "./command.js";

/** The last word on whether a repository may land anything. */
export interface Pause extends Moment {
  isOn: boolean;
  /** Null for the Guard itself. */
  by: string | null;
  reason: string;
}

import type { App } from "../github/app.js";
import type { CallerDirectory } from "../github/caller.js";
import type { Guard } from "../guard/context.js";
import type { Sessions } from "./sessions.js";

/** What the routes of a running Guard work with. */
export interface Wiring {
  app: App;
  guard: Guard;
  callers: CallerDirectory;
  /** Absent while the App's client ID and secret are not known. */
  sessions: Sessions | undefined;
  /** Where GitHub's own pages are. */
  webUrl: string;
}

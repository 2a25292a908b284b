import type { Workspace } from "../worktrees/workspace.js";
import type { BorrowedClone } from "./borrowed-clone.js";
import type { Destination } from "./destination.js";

/** Someone's own repository, and where its branches land. */
export interface LocalRepository extends Destination {
  workspace: Workspace;
  clone: BorrowedClone;
  /** Each destination has its own cards, and its own lease. */
  repositoryId: string;
}

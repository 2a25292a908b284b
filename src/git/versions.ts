import type { GitDir } from "./git-dir.js";
import { type CommitSummary, firstParentLine, type Range } from "./history.js";
import { logLandings } from "./landings.js";
import type { Entry } from "./trees.js";

export interface Versions {
  /** The file before the first of the landings. */
  first?: Entry;
  /** Oldest first, each with the file as it left it. */
  landings: (CommitSummary & { file?: Entry })[];
}

/** The history of one file along the first-parent line. `paths` are the names that it has had. */
export async function versionsOf(dir: GitDir, range: Range, paths: string[]): Promise<Versions> {
  const revisions = ["--reverse", "--no-min-parents", ...(await firstParentLine(dir, range)), "--", ...paths];
  const landings = await logLandings(dir, revisions);
  return {
    first: landings[0]?.changes.findLast(({ before }) => before)?.before,
    landings: landings.map(({ changes, time: _, ...commit }) => ({
      ...commit,
      file: changes.findLast(({ after }) => after)?.after,
    })),
  };
}

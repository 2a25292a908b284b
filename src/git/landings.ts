import { type GitDir, gitFields } from "./git-dir.js";
import { type CommitSummary, firstParentLine, type Range } from "./history.js";
import { type Change, type Entry, parseChange } from "./trees.js";

/** A commit on a first-parent line, with all that it brought to that line. A rename is a deletion and an addition. */
export interface Landing extends CommitSummary {
  /** Seconds since 1970. */
  time: number;
  changes: Change[];
}

/** Newest first, with one process. `revisions` are for `git log`. A root commit is no landing. */
export async function logLandings(dir: GitDir, revisions: string[]): Promise<Landing[]> {
  const options = ["--first-parent", "--min-parents=1", "--raw", "--no-abbrev", "--no-renames", "-z"];
  const fields = (await gitFields(dir, ["log", ...options, "--format=%H%n%ct%n%s%n%b", ...revisions])).values();
  const landings: Landing[] = [];
  for (const field of fields) {
    if (/^\n?:/.test(field)) landings.at(-1)?.changes.push(parseChange(field, fields));
    else {
      const [commit = "", time, subject = "", ...body] = field.trimStart().split("\n");
      landings.push({ commit, time: Number(time), subject, body: body.join("\n"), changes: [] });
    }
  }
  return landings;
}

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

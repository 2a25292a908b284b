import { type GitDir, gitFields } from "./git-dir.js";
import { type CommitSummary, firstParentLine, type Range } from "./history.js";
import type { Entry } from "./trees.js";

export interface Versions {
  /** The file before the first of the landings. */
  first?: Entry;
  /** Oldest first, each with the file as it left it. */
  landings: (CommitSummary & { file?: Entry })[];
}

/** The history of one file along the first-parent line. `paths` are the names that it has had. */
export async function versionsOf(dir: GitDir, range: Range, paths: string[]): Promise<Versions> {
  const options = ["-z", "--reverse", "--raw", "--no-abbrev", "--no-renames", "--format=%H%n%s%n%b"];
  const fields = (
    await gitFields(dir, ["log", ...options, ...(await firstParentLine(dir, range)), "--", ...paths])
  ).values();
  const versions: Versions = { landings: [] };
  for (const field of fields) {
    const [, oldMode = "", mode = "", oldOid = "", oid = "", status] =
      /^\n?:(\d+) (\d+) (\w+) (\w+) (\w)/.exec(field) ?? [];
    if (status === undefined) {
      const [commit = "", subject = "", ...body] = field.split("\n");
      versions.landings.push({ commit, subject, body: body.join("\n") });
      continue;
    }
    const path = fields.next().value ?? "";
    const landing = versions.landings.at(-1);
    if (status !== "A" && versions.landings.length === 1) versions.first = { path, mode: oldMode, oid: oldOid };
    if (status !== "D" && landing) landing.file = { path, mode, oid };
  }
  return versions;
}

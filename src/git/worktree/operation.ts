import { existsSync } from "node:fs";
import { join } from "node:path";
import { userLines } from "../as-user.js";

const FILES = { "rebase-merge": "rebase", "rebase-apply": "rebase", MERGE_HEAD: "merge", BISECT_LOG: "bisect" };
/** With reftable these are no files, so only git can tell. */
const REFS = { CHERRY_PICK_HEAD: "cherry-pick", REVERT_HEAD: "revert" };

/** The git command that has stopped halfway in a checkout, if one has. */
export async function operationInProgress(gitDir: string): Promise<string | undefined> {
  const marked = Object.entries(FILES).find(([file]) => existsSync(join(gitDir, file)));
  if (marked) return marked[1];
  const input = `${Object.keys(REFS).join("\n")}\n`;
  const types = await userLines({ path: gitDir, gitDir }, ["cat-file", "--batch-check=%(objecttype)"], { input });
  // Between two commits of a series, only the list of the rest is left.
  const series = existsSync(join(gitDir, "sequencer")) ? "cherry-pick or revert" : undefined;
  return Object.values(REFS)[types.indexOf("commit")] ?? series;
}

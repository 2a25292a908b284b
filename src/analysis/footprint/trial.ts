import type { GitDir } from "../../git/git-dir.js";
import { mergeBases } from "../../git/history.js";
import { changesBetween, pathsOf } from "../../git/trees.js";
import type { Trial } from "../../model/overlap.js";
import type { Settings } from "../../model/settings.js";
import type { Footprint } from "../../model/work.js";
import { mergeAndSettle } from "../resolvers/settle.js";

/** Merges two heads under the attributes of the target's `tip`. Conflicts that a resolver settles do not count. */
export async function tryTogether(
  git: GitDir,
  tip: string,
  a: Footprint,
  b: Footprint,
  resolve: Settings["resolve"] = "safe",
): Promise<Trial> {
  const [base] = await mergeBases(git, a.head, b.head);
  if (base === undefined) return { conflicts: [] };
  const theirs = new Set(b.files);
  const mayConflict = a.files.some((path) => theirs.has(path));
  const pair = { target: a.head, head: b.head, attributesOf: tip, only: a.files };
  const merge = mayConflict ? await mergeAndSettle(git, pair, resolve) : undefined;
  const conflicts = merge?.conflicts.flatMap(({ paths }) => paths) ?? [];
  if (base === a.base || base === b.base) return { conflicts };

  const filesOf = async (head: string) => [head, (await changesBetween(git, base, head)).flatMap(pathsOf)];
  return { conflicts, ownFiles: Object.fromEntries(await Promise.all([a.head, b.head].map(filesOf))) };
}

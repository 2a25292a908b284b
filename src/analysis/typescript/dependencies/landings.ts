import { posix } from "node:path";
import { versionsOf } from "../../../git/landings.js";
import type { Entry } from "../../../git/trees.js";
import type { Cause } from "../../../model/verdict.js";
import { labelOf } from "../../../packages/lock.js";
import type { LockFileName } from "../../../packages/lock-files/names.js";
import { causesOfPaths, distinctCauses } from "../../causes.js";
import type { Merge } from "../../merge.js";
import type { Blobs } from "../../symbols/blobs.js";
import { turnsAmong } from "../../symbols/landings.js";
import type { DependencyChange } from "./changes.js";

/** The target's landings that changed a package's version, newest first. Most changes to a lock file are about others. */
export async function causesOfDependency(
  merge: Merge,
  blobs: Blobs,
  { paths, before, after }: DependencyChange,
): Promise<Cause[]> {
  const [path = ""] = paths;
  if (before === undefined && after === undefined) return causesOfPaths(merge, paths);
  // Loaded on use, since the rule is there for every merge.
  const { readLock } = await import("../../../packages/lock-files/all.js");
  const versions = await versionsOf(merge.git, { from: merge.head, to: merge.target }, paths);

  async function stateOf(file?: Entry): Promise<string> {
    await blobs.load(file ? [file.oid] : []);
    const lock = readLock(posix.basename(path) as LockFileName, blobs.text(file?.oid ?? "") ?? "");
    const labels = [...(lock?.packages.values() ?? [])].map(labelOf);
    return [before, after].map((label) => labels.includes(label ?? "")).join();
  }

  const turns = await turnsAmong(versions, stateOf);
  return turns.length > 0 ? distinctCauses(turns).map((cause) => ({ ...cause, path })) : causesOfPaths(merge, paths);
}

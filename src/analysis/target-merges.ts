import type { Merge } from "./merge.js";

const MOST_MERGES = 10;

/** A commit in which the branch merged the target in. */
export interface TargetMerge {
  commit: string;
  /** The parent on the branch. */
  own: string;
  /** The parent on the target. */
  taken: string;
}

/** The newest ones, newest first. */
export function targetMerges({ unlanded }: Merge): TargetMerge[] {
  const merges = [...unlanded].flatMap(([commit, parents]) => {
    const own = parents.find((parent) => unlanded.has(parent));
    const taken = parents.find((parent) => !unlanded.has(parent));
    return own && taken ? { commit, own, taken } : [];
  });
  return merges.slice(0, MOST_MERGES);
}

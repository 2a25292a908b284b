import { scratchCommit } from "../git/commits.js";
import { type CommitGraph, commitsNotOn, mergeBases, newestLandingIn } from "../git/history.js";
import type { MergeResult } from "../git/merge.js";
import { type Change, changesBetween, type Entry, listFiles } from "../git/trees.js";
import { ignoredBy } from "../model/ignore-entry.js";
import type { Resolution } from "../model/verdict.js";
import type { Question } from "./question.js";
import { mergeAndSettle } from "./resolvers/settle.js";

const SQUASHED_IN = "The target, with the heads that were squashed into it";

/** One three-way merge, as every rule sees it. Whatever several rules need is computed once, on first use. */
export interface Merge extends Question, MergeResult {
  base: string;
  /** The conflicts that were settled. `tree` holds the result, and `conflicts` are those that remain. */
  resolved: Resolution[];
  /** The commits that landing would add to the target, less those of a squashed parent. */
  unlanded(): Promise<CommitGraph>;
  /** From the base to the target. */
  targetChanges(): Promise<Change[]>;
  /** From the base to the head. */
  headChanges(): Promise<Change[]>;
  /** From the target to the merged tree: what landing would do. */
  landingChanges(): Promise<Change[]>;
  /** From the head to the merged tree: what the head has not seen. */
  unseenChanges(): Promise<Change[]>;
  /** Every file of the merged tree. */
  mergedFiles(): Promise<Entry[]>;
  /** The newest landing that the head holds. It is the base, unless part of the branch has landed before. */
  lastSeenLanding(): Promise<string | undefined>;
  /** Whether the `ignore` setting covers this path. */
  isIgnored(path: string): boolean;
}

/** Undefined when the two sides share no history. */
export async function mergeOf(question: Question): Promise<Merge | undefined> {
  const { git, target, head } = question;
  const squashed = await squashedAmong(question);
  // As parents of a commit with the target's tree, the squashed heads count for git as landed.
  const side =
    squashed.length > 0 ? await scratchCommit(git, `${target}^{tree}`, [target, ...squashed], SQUASHED_IN) : target;
  // git refuses to merge unrelated histories, so that failure counts only if a base is found.
  const merging = mergeAndSettle(git, { target: side, head }, question.settings.resolve);
  // Always the base that git finds now: merging from an earlier one brings back what the target has reverted.
  const [[base]] = await Promise.all([mergeBases(git, side, head), merging.catch(() => {})]);
  if (base === undefined) return undefined;
  return mergeWith(question, { ...(await merging), base, unlanded: once(() => commitsNotOn(git, side, [head])) });
}

/** The rules' view of a result that is already known. */
export function mergeWith(question: Question, result: MergeResult & Pick<Merge, "base" | "unlanded">): Merge {
  const { git, target, head } = question;
  const { base } = result;
  return {
    ...question,
    resolved: [],
    ...result,
    targetChanges: once(() => changesBetween(git, base, target)),
    headChanges: once(() => changesBetween(git, base, head)),
    landingChanges: once(() => changesBetween(git, target, result.tree)),
    unseenChanges: once(() => changesBetween(git, head, result.tree)),
    mergedFiles: once(() => listFiles(git, result.tree)),
    lastSeenLanding: once(async () => (base === target ? base : newestLandingIn(git, target, head))),
    isIgnored: ignoredBy(question.settings.ignore),
  };
}

/** The newest of the head's commits that have landed in a squash. Its parent may have gone on after the head left it. */
async function squashedAmong({ git, target, head, squashedHeads }: Question): Promise<string[]> {
  if (squashedHeads.length === 0) return [];
  const own = await commitsNotOn(git, target, [head]);
  const unlanded = await commitsNotOn(git, target, [head], squashedHeads);
  const squashed = [...own.keys()].filter((commit) => !unlanded.has(commit));
  const older = new Set(squashed.flatMap((commit) => own.get(commit) ?? []));
  return squashed.filter((commit) => !older.has(commit));
}

function once<T>(compute: () => Promise<T>): () => Promise<T> {
  let result: Promise<T> | undefined;
  return () => {
    result ??= compute();
    return result;
  };
}

import { GitError } from "../git/run.js";
import type { Setback } from "../messages/findings/analysis.js";
import { isFixed } from "../model/rules.js";
import { type Analysis, applyRules, type Progress, withSetback } from "./apply-rules.js";
import { type Question, withoutSettling } from "./question.js";
import { badSettings } from "./rules/bad-settings.js";
import { textConflict } from "./rules/text-conflict.js";

/**
 * Builds a verdict after a worker has failed. The fixed rules cannot be turned off, so any that did not finish run in
 * this process, where they mostly wait for git.
 */
export async function salvage(question: Question, setback: Setback, progress?: Progress): Promise<Analysis> {
  // A merge that git could not make, as on a full disk, says nothing about the card.
  if (setback.isGitError && !progress) throw new GitError(setback.detail);
  // A worker that never got past the merge may have been stopped in a resolver, which must not stop this process too.
  const asked: Question = progress ? question : withoutSettling(question);
  const { verdict, pending } =
    progress && !progress.pending.some(isFixed)
      ? progress
      : { ...(await applyRules([textConflict, badSettings], asked)), pending: [] };
  return { verdict: withSetback(verdict, question, setback, pending), isComplete: false };
}

import type { RuleName } from "../model/rules.js";
import type { Finding, Unchecked } from "../model/verdict.js";
import type { Merge } from "./merge.js";

/** A finding as its rule states it. The settings give its severity. */
export interface Observation extends Omit<Finding, "id" | "rule" | "severity" | "accepted"> {
  /**
   * What makes it this finding, beside its rule, path and symbol. An acceptance lasts while this stays the same,
   * so it holds the offending text and never a line number or the target's tip.
   */
  identity?: string;
  /** It only warns, whatever the rule's level. */
  isGuess?: boolean;
}

export interface RuleResult {
  observations: Observation[];
  unchecked?: Unchecked[];
}

export interface Rule {
  name: RuleName;
  /** Whether it can take a tree that holds conflicts. Any other rule is given each side's lines in their place. */
  runsOnConflicts?: boolean;
  /** `earlier` are the findings of the rules that ran before it. */
  check(merge: Merge, earlier?: Finding[]): Promise<RuleResult>;
}

/**
 * A rule throws this when a merge is too large for it, and the verdict says `analysis-incomplete`.
 * The message names the limit: "more than 256 MB of files to read".
 */
export class SizeLimitError extends Error {}
